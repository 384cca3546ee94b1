"""What counts as a secret, and how it is kept out of everything that is stored or sent on.

A secret is a pydantic secret type, a value whose name says so, or the password in a URL.
"""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

MASK = "••••••"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_KINDS_OF_KEY = (
    "api|access|account|admin|app|auth|client|encryption|license|master|private|secret|service"
    "|signing|ssh|subscription"
)
_SECRET_NAME = re.compile(
    r"(?:pass(?:word|wd|phrase|code)s?|\bpwd?|secrets?|\bcredentials?|\bauthori[sz]ation"
    rf"|\b(?:{_KINDS_OF_KEY}) ?keys?|apikey)\b"
    r"|(?:token|\b(?:api|access|auth|refresh) tokens|\bauth|\bcookies?|\bbearer|\bjwt"
    r"|^pass|\b(?:db|smtp|user|admin) pass|\b(?:openai|anthropic|aws|stripe) key)"
    r"(?: (?:value|str|string|header|prod|dev|test|old|new))?$"
)
# Names that only speak of a secret, such as `password_file`, and a language model's tokens.
_HARMLESS_NAME = re.compile(
    r"\b(?:file|path|dir|name|id|ids|url|uri|type|length|count|env|var|policy|field|column)$"
    r"|\b(?:max|min|num|n|per|pad|padding|bos|eos|unk|sep|cls|mask|stop|start|end|next|page) token$"
)
_MAY_HOLD_ONE = re.compile(r"://|pass|pw|secret|credential|auth|key|token|cookie|bearer|jwt", re.I)
# A password may itself hold "@" or "/", so it runs to the last "@". A port is not a password.
_URL_PASSWORD = re.compile(r"""://[^\s:/?#"']*:(?!\d+[/?#])(?P<secret>(?:(?!://)[^\s"])+)@""")
_NAME = re.compile(
    r"""(?<![\w-])(?P<flag>--)?(?P<name>[A-Za-z_][\w-]{0,80})"""
    r"""(?:\\?["']\]?)?(?P<sign>(?:: ?str)?[ \t]*=(?!=)[ \t]*|[ \t]*:[ \t]*|(?(flag)[ \t]+|(?!)))"""
)
# What a shell would run is never hidden: whoever approves a command has to see it.
_QUOTED = re.compile(
    r"""b?(?P<quote>\\?["'])(?P<secret>(?:(?!(?P=quote)|\$\()(?:\\.|[^\\\n]))+)(?P=quote)"""
)
_BARE = re.compile(
    r"""(?:(?:Bearer|Basic|Token) +)?(?!(?:None|True|False|null|true|false|str)\b)"""
    r"""(?P<secret>[^\s"'`\\&;,|<>()\[\]{}$-][^\s"'`\\&;,|<>()\[\]{}]*)(?![^\s"'`\\&;,|<>)\]}])"""
)
_END_OF_VALUE = re.compile(r"""[ \t]*(?:$|[\r\n"',}\\])""")
# In a list, a command line's flag or an HTTP header's name says what the next item is.
_NAMES_NEXT = re.compile(r"(?:--|x-|proxy-)[\w-]+|authorization|cookie|api-key", re.I)
# A shorter secret is hidden where it is named, but not looked for in other text.
_SHORTEST_SOUGHT = 6


@lru_cache(maxsize=1024)
def is_secret_name(name: str) -> bool:
    """Return whether a value called `name` is a secret: `api_key` is, and `max_tokens` is not."""
    words = " ".join(_WORD.findall(name)).lower()
    return bool(_SECRET_NAME.search(words)) and not _HARMLESS_NAME.search(words)


def is_secret_type(kind: object) -> bool:
    """Return whether `kind` is `SecretStr`, `SecretBytes`, `Secret[...]` or a subclass of one."""
    return hasattr(kind, "get_secret_value")


def masked_text(text: str, known: frozenset[str] = frozenset()) -> str:
    """Return `text` with MASK for URL passwords, `name=value` secrets and the `known` secrets."""
    for secret in sorted(known, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SOUGHT:
            text = text.replace(secret, MASK)
    pieces, done = [], 0
    for start, end in _secret_spans(text):
        pieces += [text[done:start], MASK]
        done = end
    return "".join([*pieces, text[done:]])


def masked(value: Any, name: object = "", known: frozenset[str] = frozenset()) -> Any:
    """Return `value`, which is called `name`, with MASK for each secret at any depth.

    A value without a secret is returned itself. A model or a dataclass with one becomes a dict.
    """
    return _masked(value, name, known, ())


def secrets_in(value: Any, name: object = "") -> frozenset[str]:
    """Return the text of each secret in `value`, so that it can be hidden where it is repeated."""
    return frozenset(_secrets_in(value, name, (), is_inside_one=False))


def _is_secret(value: object, name: object) -> bool:
    if is_secret_type(type(value)):
        return True
    is_blank = value is None or isinstance(value, bool) or (isinstance(value, str) and not value)
    return isinstance(name, str) and not is_blank and is_secret_name(name)


def _members(value: Any) -> list[tuple[Any, Any]]:
    """Return the name and value of each thing that `value` holds. A list's items have no name."""
    if isinstance(value, Mapping):
        # As in Kubernetes and HTTP archives: {"name": "API_KEY", "value": "..."}.
        label = value.get("name", value.get("key"))
        return [(label if key == "value" else key, item) for key, item in value.items()]
    if isinstance(value, BaseModel):
        return list(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [(f.name, getattr(value, f.name, None)) for f in dataclasses.fields(value)]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return list(zip(value._fields, value, strict=True))
    if not isinstance(value, list | tuple | set | frozenset):
        return []
    items = list(value)
    names = [
        item if isinstance(item, str) and _NAMES_NEXT.fullmatch(item) else "" for item in items
    ]
    return list(zip(["", *names], items, strict=False))


def _masked(value: Any, name: object, known: frozenset[str], parents: tuple[int, ...]) -> Any:
    if _is_secret(value, name):
        return MASK
    if isinstance(value, str):
        hidden = masked_text(value, known)
        return value if hidden == value else hidden
    members = [] if id(value) in parents else _members(value)
    items = [_masked(item, key, known, (*parents, id(value))) for key, item in members]
    if all(new is old for new, (_, old) in zip(items, members, strict=True)):
        return value
    if isinstance(value, list | tuple | set | frozenset):
        return tuple(items) if isinstance(value, tuple) else items
    keys = value if isinstance(value, Mapping) else [key for key, _ in members]
    return dict(zip(keys, items, strict=True))


def _secrets_in(
    value: Any, name: object, parents: tuple[int, ...], *, is_inside_one: bool
) -> Iterator[str]:
    is_secret = is_inside_one or _is_secret(value, name)
    if is_secret_type(type(value)):
        value = value.get_secret_value()
    if isinstance(value, str):
        yield from (value[start:end] for start, end in _secret_spans(value))
        if is_secret:
            yield value
    elif id(value) not in parents:
        for key, item in _members(value):
            yield from _secrets_in(item, key, (*parents, id(value)), is_inside_one=is_secret)


def _secret_spans(text: str) -> list[tuple[int, int]]:
    """Return where each secret in `text` starts and ends, in order and without overlaps."""
    if not _MAY_HOLD_ONE.search(text):
        return []
    found = [*_URL_PASSWORD.finditer(text), *filter(None, map(_value_after, _NAME.finditer(text)))]
    spans: list[tuple[int, int]] = []
    for start, end in sorted(match.span("secret") for match in found):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _value_after(name: re.Match[str]) -> re.Match[str] | None:
    """Return the value that follows a name in code, JSON, YAML, a header or a command line."""
    text, sign = name.string, name["sign"]
    is_url_user = text.endswith("://", 0, name.start())
    if is_url_user or not is_secret_name(name["name"]):
        return None
    if quoted := _QUOTED.match(text, name.end()):
        return quoted
    bare = _BARE.match(text, name.end())
    if bare is None or name["flag"] or sign == "=" or bare.start("secret") > bare.start():
        return bare
    # "password: hunter2" is a setting, but "the password: it is too short" is a sentence.
    return bare if _END_OF_VALUE.match(text, bare.end()) else None
