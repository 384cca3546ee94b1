"""What counts as a secret, and how it is kept out of everything that is stored or sent on.

A secret is a pydantic secret type, a value whose name says so, or the password in a URL.
"""

import dataclasses
import itertools
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

MASK = "••••••"

# The patterns are compiled when first needed, since a kernel's first card needs few of them.
_ANY_MASK = r"•••\d*•••"
_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
# Every name of a secret holds one of these, so most text is passed over without a pattern.
_HINTS = ("pass", "pw", "secret", "credential", "auth", "key", "token", "cookie", "bearer", "jwt")
_KINDS_OF_KEY = (
    "api|access|account|admin|app|auth|client|encryption|license|master|private|secret|service"
    "|signing|ssh|subscription"
)
_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|code)s?|\bpwd?|secrets?|\bcredentials?|\bauthori[sz]ation"
    rf"|\b(?:{_KINDS_OF_KEY}) ?keys?|apikey)\b"
    r"|(?:token|\b(?:api|access|auth|refresh) tokens|\bauth|\bcookies?|\bbearer|\bjwt"
    r"|^pass|\b(?:db|smtp|user|admin) pass|\b(?:openai|anthropic|aws|stripe) key)"
    r"(?: (?:value|str|string|header|prod|dev|test|old|new))?$"
)
# Names that only speak of a secret, such as `password_file`, and a language model's tokens.
_HARMLESS_NAME = (
    r"\b(?:file|path|dir|name|id|ids|url|uri|type|length|count|env|var|policy|field|column)$"
    r"|\b(?:max|min|num|n|per|pad|padding|bos|eos|unk|sep|cls|mask|stop|start|end|next|page) token$"
)
# A password may itself hold "@" or "/", so it runs to the last "@". A port is not a password.
_URL_PASSWORD = r"""://[^\s:/?#"']*:(?!\d+[/?#])(?P<secret>(?:(?!://)[^\s"])+)@"""
# A name and what gives it a value: `name=`, `"name":` or `--name `.
_NAME = (
    r"""(?<![\w-])(?P<flag>--)?(?P<name>[A-Za-z_][\w-]{0,80})"""
    r"""(?:\\?["']\]?)?(?P<sign>(?:: ?str)?[ \t]*=(?!=)[ \t]*|[ \t]*:[ \t]*|(?(flag)[ \t]+|(?!)))"""
)
# What a shell would run is never hidden: whoever approves a command has to see it.
_QUOTED = r"""b?(?P<quote>\\?["'])(?P<secret>(?:(?!(?P=quote)|\$\()(?:\\.|[^\\\n]))+)(?P=quote)"""
_BARE = (
    r"""(?:(?:Bearer|Basic|Token) +)?"""
    r"""(?P<secret>[^\s"'`\\&;,|<>()\[\]{}$-][^\s"'`\\&;,|<>()\[\]{}]{0,8192})"""
)
# Masks, and what says how to sign in or whether a secret is needed, as in "auth: oauth".
_NO_SECRET = (
    r"(?i)|•••\d*•••|none|null|true|false|yes|no|on|off|str|required|optional"
    r"|basic|bearer|digest|oauth2?|iam|kerberos|ldap|sso"
)
_END_OF_VALUE = r"""[ \t]*(?:$|[\r\n"',}\\])"""
# In a list, a command line's flag or an HTTP header's name says what the next item is.
_NAMES_NEXT = r"(?i)(?:--|x-|proxy-)[\w-]+|authorization|cookie|api-key"
# "API key?" or "What is your database password?", but not "Should I reset the password?".
_ASKS_FOR = (
    r"(?i)(?:(?:what is|what's|(?:please )?(?:enter|paste|type|provide)) (?:\S+ ){0,3}?)?"
    r"(?!(?:which|how|why|is|are|do|use|keep|reset|rotate)\b)"
    r"((?:\S+ ){0,2}\S+?)(?: (?:for|of) .*)?"
)


@lru_cache(maxsize=1024)
def is_secret_name(name: str) -> bool:
    """Return whether a value called `name` is a secret: `api_key` is, and `max_tokens` is not."""
    if not _has_hint(name):
        return False
    words = " ".join(re.findall(_WORD, name)).lower()
    return bool(re.search(_SECRET_NAME, words)) and not re.search(_HARMLESS_NAME, words)


def asks_for_secret(id: str | None, text: str) -> bool:
    """Return whether a question's `id` names a secret, or its `text` plainly asks for one."""
    asked = _has_hint(text) and re.fullmatch(_ASKS_FOR, text.strip(" ?:.*`"))
    return is_secret_name((id or "").rpartition(".")[2]) or bool(asked and is_secret_name(asked[1]))


def is_secret_type(kind: object) -> bool:
    """Return whether `kind` is `SecretStr`, `SecretBytes`, `Secret[...]` or a subclass of one."""
    return hasattr(kind, "get_secret_value")


class _PlainMasker:
    """Puts the same MASK in the place of every secret."""

    def mask(self, value: Any, name: object = "", parents: tuple[int, ...] = ()) -> Any:
        """Return `value`, which is called `name`, with a mask for each secret at any depth.

        A value without a secret is returned itself. A model or a dataclass with one becomes a dict.
        `parents` are the ids of what holds `value`, which may be `value` itself.
        """
        if _is_secret(value, name):
            return self._mask_for(value)
        if isinstance(value, str):
            hidden = self.mask_text(value)
            return value if hidden == value else hidden
        members = [] if id(value) in parents else _members(value)
        items = [self.mask(item, key, (*parents, id(value))) for key, item in members]
        if all(new is old for new, (_, old) in zip(items, members, strict=True)):
            return value
        if isinstance(value, list | tuple | set | frozenset):
            return tuple(items) if isinstance(value, tuple) else items
        keys = value if isinstance(value, Mapping) else [key for key, _ in members]
        return dict(zip(keys, items, strict=True))

    def mask_text(self, text: str) -> str:
        """Return `text` with a mask for each URL password and each `name=value` secret in it."""
        pieces, done = [], 0
        for start, end in _secret_spans(text):
            if not re.fullmatch(_ANY_MASK, text[start:end]):
                pieces += [text[done:start], self._mask_for(text[start:end])]
                done = end
        return "".join([*pieces, text[done:]])

    def _mask_for(self, secret: Any) -> str:
        return MASK


masked = _PlainMasker().mask
masked_text = _PlainMasker().mask_text


class Masker(_PlainMasker):
    """Masks text that a person may edit, and then puts the secrets back where the masks are.

    Each secret gets a mask of its own, so that an edit may move it. No mask is in `avoid`.
    """

    def __init__(self, avoid: str = "") -> None:
        self.secrets: dict[str, Any] = {}
        numbered = (f"•••{number}•••" for number in itertools.count(2))
        self._unused = (mask for mask in itertools.chain([MASK], numbered) if mask not in avoid)

    def mask_text(self, text: str) -> str:
        """A secret that it has met is also masked where other text repeats it."""
        text = super().mask_text(text)
        for mask, secret in self.secrets.items():
            # A short one would turn up by chance, and one with spaces could hide a command.
            if isinstance(secret, str) and re.fullmatch(r"\S{6,}", secret):
                text = text.replace(secret, mask)
        return text

    def restore(self, value: Any) -> Any:
        """Return a JSON value with its secrets. Raises ValueError for what is left of a mask."""
        if isinstance(value, dict):
            return {key: self.restore(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.restore, value))
        if not (self.secrets and isinstance(value, str)):
            return value
        if value in self.secrets:
            return self.secrets[value]
        if "••" in re.sub(_ANY_MASK, "", value) or "•••••••" in value:
            raise ValueError(
                "A masked secret was partly edited. Keep its dots, or replace them all."
            )
        return re.sub(_ANY_MASK, lambda mask: str(self.secrets.get(mask[0], mask[0])), value)

    def _mask_for(self, secret: Any) -> str:
        known = (mask for mask, other in self.secrets.items() if repr(other) == repr(secret))
        mask = next(known, None) or next(self._unused)
        self.secrets[mask] = secret
        return mask


def _has_hint(text: str) -> bool:
    lowered = text.lower()
    return any(hint in lowered for hint in _HINTS)


def _is_secret(value: object, name: object) -> bool:
    if not (isinstance(name, str) and is_secret_name(name)):
        return is_secret_type(type(value))
    if isinstance(value, str):
        return not re.fullmatch(_NO_SECRET, value)
    return not (value is None or isinstance(value, bool))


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
    names_next = re.compile(_NAMES_NEXT).fullmatch
    names = [item if isinstance(item, str) and names_next(item) else "" for item in value]
    return list(zip(["", *names], value, strict=False))


def _secret_spans(text: str) -> list[tuple[int, int]]:
    """Return where each secret in `text` starts and ends, in order and without overlaps."""
    if not (":" in text or "=" in text or "--" in text):
        return []
    found, read_to = list(re.finditer(_URL_PASSWORD, text)) if "://" in text else [], 0
    for name in re.finditer(_NAME, text) if _has_hint(text) else ():
        if name.start() >= read_to and is_secret_name(name["name"]):
            quoted = re.compile(_QUOTED).match(text, name.end())
            value = quoted or re.compile(_BARE).match(text, name.end())
            read_to = value.end() if value else read_to
            if value and _is_value_of(name, value):
                found.append(value)
    spans: list[tuple[int, int]] = []
    for start, end in sorted(match.span("secret") for match in found):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def _is_value_of(name: re.Match[str], value: re.Match[str]) -> bool:
    """Return whether the text gives `name` a secret, as code, YAML or a command line does."""
    text = name.string
    if text.endswith("://", 0, name.start()) or re.fullmatch(_NO_SECRET, value["secret"]):
        return False
    if value.re.pattern == _QUOTED:
        return True
    if text.startswith(("(", "[", "{"), value.end()):  # code that fetches it
        return False
    has_scheme = value.start("secret") > value.start()
    # "password: hunter2" is a setting, but "the password: it is too short" is a sentence.
    ends_there = re.compile(_END_OF_VALUE).match(text, value.end())
    return bool(has_scheme or name["flag"] or name["sign"] == "=" or ends_there)
