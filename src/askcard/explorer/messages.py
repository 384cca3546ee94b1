"""Reads a JSON Lines file of messages as cases."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from askcard.files import decode_text, errors_naming
from askcard.fixtures import LINE_END, Fixture, FixtureError
from askcard.fixtures.cases import Case
from askcard.plaintext import printable

_TEXT_KEYS = ("message", "text", "content")
# Comments, and the fence of a block that was copied from a chat.
_NOT_RECORDS = ("#", "//", "```")


def read_messages(path: Path) -> list[Case]:
    """A JSON Lines file. A line that holds no message is a broken case, and the others load."""
    cure = "give a folder of fixtures, or a JSON Lines file with one message on each line"
    with errors_naming(path, FixtureError):
        text = decode_text(path.read_bytes())
    seen: Counter[str] = Counter()
    cases = [_read_record(record, unit, number, seen) for unit, number, record in _records(text)]
    if all(case.error for case in cases):
        cause = cases[0].error if cases else "it is empty"
        raise FixtureError(f"{path}: holds no messages ({cause}); {cure}")
    return cases


def _records(text: str) -> list[tuple[str, int, str]]:
    """Each record's JSON, after its place. A file that is one JSON array has items, not lines."""
    with suppress(ValueError, RecursionError):
        if isinstance(whole := json.loads(text, strict=False), list):
            return [("item", number, json.dumps(row)) for number, row in enumerate(whole, 1)]
    # Not splitlines(): JSON allows U+2028 in a string. Joined files keep their byte order marks.
    lines = (line.lstrip("\ufeff").strip() for line in LINE_END.split(text))
    return [
        ("line", number, line)
        for number, line in enumerate(lines, 1)
        if line and not line.startswith(_NOT_RECORDS)
    ]


def _read_record(record: str, unit: str, number: int, seen: Counter[str]) -> Case:
    name = place = f"{unit}-{number}"
    fixture, problem = Fixture(message=""), ""
    try:
        row = json.loads(record, strict=False)
        if isinstance(row, dict) and type(row.get("id")) in (str, int):
            name = printable(str(row["id"])).strip() or place
        message = _text_of(row)
        if message is None:
            raise FixtureError('must be a string, or an object with "message", "text" or "content"')
        fixture = Fixture(message=LINE_END.sub("\n", message))
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON ({error.msg}: column {error.colno})"
    except RecursionError:
        problem = "is not valid JSON (it is nested too deeply)"
    except ValueError as error:
        problem = str(error)
    seen[name] += 1
    unique = name if seen[name] == 1 else f"{name}-{place}"
    return Case(unique, fixture, error=problem and f"{unit} {number}: {problem}")


def _text_of(row: object) -> str | None:
    """Chat logs nest the text, as in {"message": {"content": [{"text": ...}]}}."""
    if isinstance(row, str):
        return row
    if not isinstance(row, dict):
        return None
    for value in map(row.get, _TEXT_KEYS):
        blocks = value if isinstance(value, list) else [value]
        if texts := [text for text in map(_text_of, blocks) if text is not None]:
            return "\n\n".join(texts)
    return None
