"""Lays a call's arguments out for reading. Every character of every argument is in a section."""

import dataclasses
import difflib
import pprint
import re
import unicodedata
from collections.abc import Iterator, Mapping
from inspect import ismodule
from typing import Any, NamedTuple

from askcard.model.call import Call, as_json
from askcard.model.limits import MAX_REQUEST_BYTES
from askcard.model.secrets import is_secret_type, masked
from askcard.text.table_hash import as_table

_BEFORE_AND_AFTER = [
    (f"old{rest}", f"new{rest}")
    for rest in ("_string", "_str", "_text", "_content", "_source", "Text", "String", "")
]
_LANGUAGES = {"command": "bash", "cmd": "bash", "code": "python", "diff": "diff", "patch": "diff"}
_SQL = re.compile(r"\s*(?:select|insert|update|delete|drop|create|alter|with|truncate)\s", re.I)
_PATHS = ("file_path", "path", "filename", "file")
_DEEPEST = 8
_OBJECT_DEPTH = 4
_MOST_ROWS = 10_000
# Letters and marks that draw nothing, and so pass for a space or for nothing at all.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
_MAYBE_UNSEEN = re.compile(r"[^\t\n -~]")


class Section(NamedTuple):
    name: str
    text: str
    language: str = ""


def _is_unseen(character: str) -> bool:
    return unicodedata.category(character)[0] in "CZ" or bool(_BLANK.match(character))


def revealed(text: str, spelling: str = "⟨U+{:04X}⟩") -> str:
    """Return `text` with each invisible or direction-changing character spelt out."""
    return _MAYBE_UNSEEN.sub(
        lambda found: spelling.format(ord(found[0])) if _is_unseen(found[0]) else found[0], text
    )


def count_unseen(text: str) -> int:
    return sum(map(_is_unseen, _MAYBE_UNSEEN.findall(text)))


def sections_of(call: Call) -> list[Section]:
    """The call's `language` is used for its longest text, and for any text of several lines."""
    values = {each.name: each.value for each in call.arguments if each.kind != "object"}
    texts = [name for name, value in values.items() if isinstance(value, str)]
    code = max(
        (name for name in texts if name not in _PATHS), key=lambda n: len(values[n]), default=""
    )
    languages = {name: call.language for name in texts if name == code or "\n" in values[name]}
    objects = [
        Section(f"{each.name} (an object; it may hold more than it prints)", each.text)
        for each in call.arguments
        if each.kind == "object"
    ]
    return [*_sections("", values, languages, 0), *objects]


def in_full(thing: object) -> str:
    """Return the rows and attributes of `thing` that its repr may leave out, secrets masked."""
    text = pprint.pformat(masked(_contents(thing, _OBJECT_DEPTH)), compact=True, sort_dicts=False)
    if len(text) > MAX_REQUEST_BYTES:
        return f"{text[:MAX_REQUEST_BYTES]}\n(and more than can be shown)"
    return text


def _contents(thing: Any, depth: int) -> object:
    """Return `thing` as lists and dicts, down to `depth`."""
    if not depth or callable(thing) or ismodule(thing) or is_secret_type(type(thing)):
        return thing
    if table := as_table(thing):
        rows = f"{min(table.rows, _MOST_ROWS):,} of {table.rows:,} rows"
        columns = [*table.labels, *table.columns]
        return {rows: [{name: column.head(_MOST_ROWS).to_list()} for name, column in columns]}
    if hasattr(type(thing), "tolist"):  # an array
        return thing.tolist()
    if isinstance(thing, list | tuple):
        return [_contents(item, depth - 1) for item in thing]
    if isinstance(thing, Mapping):
        return {key: _contents(item, depth - 1) for key, item in thing.items()}
    attributes = getattr(thing, "__dict__", None)
    if dataclasses.is_dataclass(thing):  # It may have slots.
        attributes = {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    return {type(thing).__name__: _contents(attributes, depth)} if attributes else thing


def _sections(
    lead: str, values: Mapping[str, Any], languages: Mapping[str, str | None], depth: int
) -> Iterator[Section]:
    """Yield a section for each of `values`, named after `lead`. Old and new text make one diff."""
    path = next((values[name] for name in _PATHS if isinstance(values.get(name), str)), "")
    suffix = path.rpartition(".")[2]  # most are also the name of a language
    old, new = _edit_in(values) or (None, None)
    for name, value in values.items():
        if new is not None and name == old:
            yield Section(f"{lead}{old} → {new}", _diff(value, values[new]), "diff")
        elif name == new:
            continue
        elif isinstance(value, str):
            guess = (
                "sql" if name in ("sql", "query") and _SQL.match(value) else _LANGUAGES.get(name)
            )
            language = languages.get(name) or guess or ("\n" in value and suffix)
            if "\n" in value or (language and value.strip()):
                yield Section(lead + name, value, language or "")
            else:  # in quotes, so that a space at its end shows, and "5" is not taken for 5
                yield Section(lead + name, f'"{value}"')
        elif depth < _DEEPEST and _holds_code(value, depth):
            is_list = isinstance(value, list)
            parts = {f"[{at}]": item for at, item in enumerate(value)} if is_list else value
            inside = f"{lead}{name}" if is_list else f"{lead}{name}."
            yield from _sections(inside, parts, {}, depth + 1)
        else:
            yield Section(lead + name, as_json(value), "json")


def _edit_in(values: Mapping[str, Any]) -> tuple[str, str] | None:
    """Return the names of two values that hold a text before and after an edit."""
    pairs = (p for p in _BEFORE_AND_AFTER if all(isinstance(values.get(name), str) for name in p))
    return next(pairs, None)


def _holds_code(value: object, depth: int) -> bool:
    """Whether a list or dict has text in it that JSON would make unreadable."""
    if isinstance(value, str) or depth > _DEEPEST:
        return isinstance(value, str) and "\n" in value
    if isinstance(value, dict):
        return bool(_edit_in(value)) or _holds_code(list(value.values()), depth)
    return isinstance(value, list) and any(_holds_code(item, depth + 1) for item in value)


def _diff(old: str, new: str) -> str:
    """Return a diff with every unchanged line too, so that nothing of either text is hidden."""
    before, after = (text.split("\n") if text else [] for text in (old, new))
    lines = []
    for change, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after
    ).get_opcodes():
        lines += [(" " if change == "equal" else "-") + line for line in before[start:end]]
        lines += [f"+{line}" for line in after[new_start:new_end] if change != "equal"]
    return "\n".join(lines)
