"""What a line that cannot be read may have been about, going by what is left of it."""

import json
import re
from contextlib import suppress

from pydantic import ValidationError

from askcard.log.entry import FORMAT_VERSION
from askcard.log.index import EVERYTHING, LogIndex, Tag

_OPENING = '{"version": '
_LIKE_JSON = re.compile(r'"\s*[:}\]]|\x00|\\x|\ufffd')
_FIELD = re.compile(r'"(key|match|question|replaces)":\s*("(?:[^"\\]|\\.)*"|\[[\w", ]*\])')
_ROW_LINE = re.compile(
    r'\{"version": 3, "review"(?:: ("[0-9a-f]{12}")(?:, "row": ("(?:[^"\\]|\\.)*"), "values")?)?'
)


def newer_version(error: ValidationError) -> int | None:
    """Return the version of a line that a later release wrote; None for any other bad line."""
    first = error.errors()[0]
    version = first["input"].get("version") if first["type"] == "union_tag_invalid" else None
    return version if isinstance(version, int) and version > FORMAT_VERSION else None


def starts_like_an_entry(line: str) -> bool:
    """Return whether `line` may be what is left of a log's first line after a crash."""
    start = re.sub(r"\d+", "0", line.strip("\0 ")[:40], count=1)
    openings = (f'{_OPENING}0, "{name}"' for name in ("key", "match", "time"))
    return any(start.startswith(opening) or opening.startswith(start) for opening in openings)


def why_unusable(error: ValidationError) -> str:
    first = error.errors()[0]
    if version := newer_version(error):
        return f"has format version {version} and needs a newer askcard"
    if first["type"].startswith("union_tag"):
        return f"is damaged (version: must be a number from 1 to {FORMAT_VERSION})"
    field = ".".join(map(str, first["loc"][1:]))
    return f"is damaged ({field}: {first['msg']})" if field else f"is damaged ({first['msg']})"


def may_hide(line: str, index: LogIndex) -> list[Tag]:
    """Return the tags of the entries that the damaged `line` may have replaced."""
    # A lost line break joins two entries.
    pieces = re.split(f"(?={re.escape(_OPENING)})", line)
    return [tag for piece in pieces if piece.strip() for tag in _tags_in(piece.strip(), index)]


def _tags_in(text: str, index: LogIndex) -> list[Tag]:
    if row := _ROW_LINE.match(text):
        with suppress(ValueError):
            return [("rows", *(json.loads(part) for part in row.groups() if part))]
    legible = {}
    for name, value in reversed(_FIELD.findall(text)):  # the first of each name counts
        with suppress(ValueError):
            legible[name] = json.loads(value)
    replaces = legible.pop("replaces", None)
    if "match" in legible and replaces is not None:
        replaced = [index.entries[id] for id in replaces if id in index.entries]
        chains = [("decision", index.decision_of(entry)) for entry in replaced]
        return [("match", str(legible["match"])), *chains]
    if legible:
        return [(name, str(value)) for name, value in legible.items()]
    holds_no_answer = text.startswith("{") and text.endswith("}") and '"status"' not in text
    is_fragment = _OPENING.startswith(text) or _LIKE_JSON.search(text)
    return [EVERYTHING] if is_fragment and not holds_no_answer else []
