"""Reads a file of messages, or a chat log, as cases."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from json import JSONDecodeError
from pathlib import Path
from typing import NamedTuple

from askcard.explorer.chat_logs import Said, is_log_record, turns_in
from askcard.fixtures import LINE_END, TOOLS, Fixture, FixtureError
from askcard.fixtures.cases import Case
from askcard.text.files import decode_text, errors_naming
from askcard.text.plaintext import printable, trimmed
from askcard.text.wording import counted

# Comments, and the fence of a block that was copied from a chat.
_NOT_RECORDS = ("#", "//", "```")
_NOT_SPACE = re.compile(r"\S")
_NO_MESSAGE = 'must be a string, or an object with "message", "text" or "content"'
_TOOL_NAMES = {name: name for name in TOOLS} | {"question": "ask_user"}  # OpenCode's name for it


class Messages(NamedTuple):
    """`left_out` says what else the file holds, such as "3 user turns"."""

    cases: list[Case]
    left_out: str = ""


class _FileRecord(NamedTuple):
    """One line or array item. `place` is such as "line 3"."""

    place: str
    name: str = ""
    turns: Sequence[Said] = ()
    has_type: bool = False
    problem: str = ""


def read_messages(path: Path) -> Messages:
    """The agent's messages and question calls. A line that cannot be read is a broken case."""
    cure = "give a folder of fixtures, a chat log, or a JSON Lines file with a message on each line"
    with errors_naming(path, FixtureError):
        sources = _sources(decode_text(path.read_bytes()))
    records = [_read_record(place, source) for place, source in sources]
    if any(turn.role for record in records for turn in record.turns):
        # In a log with roles, a record with a "type" and no role is the log's own bookkeeping.
        records = [
            record._replace(turns=[t for t in record.turns if t.role or not record.has_type])
            for record in records
        ]
    by_name: dict[str, Case] = {}
    for place, case in _cases(records):
        name = f"{case.name}-{place.replace(' ', '-')}" if case.name in by_name else case.name
        by_name[name] = replace(case, name=name)
    cases = list(by_name.values())
    turns = [turn for record in records for turn in record.turns]
    others = Counter(filter(None, map(_why_left_out, turns)))
    left_out = ", ".join(counted(count, what) for what, count in others.most_common())
    if all(case.error for case in cases):
        cause = "no line has text" if records else "it is empty"
        if left_out or cases:
            cause = f"it has only {left_out}" if left_out else cases[0].error
        raise FixtureError(f"{path}: holds no messages ({cause}); {cure}")
    return Messages(cases, left_out)


def _sources(text: str) -> list[tuple[str, str]]:
    """Each record's place and JSON. A file that is one JSON array has items, not lines."""
    # Not splitlines(): JSON allows U+2028 in a string.
    lines = [trimmed(line) for line in LINE_END.split(text)]
    lines = ["" if line.startswith(_NOT_RECORDS) else line for line in lines]
    sources = [(f"line {number}", line) for number, line in enumerate(lines, 1) if line]
    for whole in (text, "\n".join(lines)):
        with suppress(ValueError, RecursionError):
            if isinstance(rows := json.loads(whole, strict=False), list):
                return [(f"item {number}", json.dumps(row)) for number, row in enumerate(rows, 1)]
            return [(sources[0][0], whole)]
    is_indented = bool(sources) and sources[0][1] in ("{", "[")
    return list(_documents("\n".join(lines))) if is_indented else sources


def _documents(text: str) -> Iterator[tuple[str, str]]:
    """Indented records, one after another. None can be found past one that is damaged."""
    decoder, end, line, counted_to = json.JSONDecoder(strict=False), 0, 1, 0
    while found := _NOT_SPACE.search(text, end):
        start = found.start()
        line, counted_to = line + text.count("\n", counted_to, start), start
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"is not valid JSON ({error}); mend it") from None
        yield f"line {line}", text[start:end]


def _read_record(place: str, source: str) -> _FileRecord:
    try:
        row = json.loads(source, strict=False)
        turns = list(turns_in(row))
    except JSONDecodeError as error:
        return _FileRecord(place, problem=f"is not valid JSON ({error.msg}: column {error.colno})")
    except (ValueError, RecursionError) as error:
        return _FileRecord(place, problem=f"is not valid JSON ({error})")
    fields = row if isinstance(row, dict) else {}
    given = fields.get("custom_id", fields.get("id"))
    name = printable(str(given)).strip() if type(given) in (str, int) else ""
    problem = "" if turns or is_log_record(row) else _NO_MESSAGE
    return _FileRecord(place, name, turns, "type" in fields, problem)


def _why_left_out(turn: Said) -> str:
    if turn.tool:
        return "" if _question_tool(turn) else "other tool call"
    if turn.role == "tool":
        return "tool result"
    return f"{turn.role} turn" if turn.role in ("user", "system") else ""


def _question_tool(turn: Said) -> str:
    # A host may put its server's name first, as in mcp__askcard__ask_user.
    return _TOOL_NAMES.get(re.split(r"__|[./]", turn.tool)[-1], "")


def _cases(records: Sequence[_FileRecord]) -> Iterator[tuple[str, Case]]:
    """Each case with its place in the file. It holds what the user said before and after it."""
    talk = [turn for record in records for turn in record.turns if turn.role != "system"]
    position, prompt = 0, ""
    for record in records:
        name = record.name or record.place.replace(" ", "-")
        if record.problem:
            yield record.place, Case(name, error=f"{record.place}: {record.problem}")
        turns = [turn for turn in record.turns if turn.role != "system"]
        # A record that holds both sides is a conversation of its own.
        is_whole = {"user", "assistant"} <= {turn.role for turn in turns}
        end = position + len(turns) if is_whole else len(talk)
        found = []
        for turn in turns:
            position += 1
            if turn.role == "user":
                prompt = turn.text
            elif not _why_left_out(turn) and (turn.text.strip() or not turn.role):
                reply = _reply(turn, map(talk.__getitem__, range(position, end)))
                found.append((turn, "" if turn.role == "subagent" else prompt, reply))
        for number, (turn, before, after) in enumerate(found, 1):
            case = _case(f"{name}.{number}" if len(found) > 1 else name, turn, record.place)
            yield record.place, replace(case, role=turn.role, prompt=before, reply=after)


def _reply(turn: Said, following: Iterator[Said]) -> str:
    """The result of a tool call, or what the user said directly after a message."""
    if turn.tool:
        following = (t for t in following if (t.role, t.call_id) == ("tool", turn.call_id))
    after = next(following, Said("", ""))
    return after.text if turn.tool or (after.role == "user" and turn.role != "subagent") else ""


def _case(name: str, turn: Said, place: str) -> Case:
    try:
        fields = {"message": LINE_END.sub("\n", turn.text), "tool": _question_tool(turn)}
        return Case(name, Fixture.model_validate(fields))
    except ValueError as error:
        return Case(name, error=f"{place}: {error}")
