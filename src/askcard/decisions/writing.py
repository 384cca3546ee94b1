"""Moves entries from Open to Decided, and leaves every other byte alone."""

import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from askcard.decisions.decision import Decision
from askcard.decisions.document import BULLET, NOTHING, Document, indent_of, read_file
from askcard.decisions.entries import DecisionsFileError
from askcard.decisions.outline import RULE
from askcard.decisions.text import fold
from askcard.text import files


def require_writable(path: Path) -> None:
    """Fails before anyone is asked. An atomic write would replace even a read-only file."""
    if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        raise DecisionsFileError(f"{path}: it or its folder is read-only; make it writable")


def write_decisions(path: Path, decisions: Sequence[Decision]) -> dict[Decision, str]:
    """Writes to the file as it is now. A decision whose entry has changed is left out."""
    with files.errors_naming(path, DecisionsFileError, "written"), files.writers_lock(path):
        data, document = read_file(path)
        current = [each for each in decisions if each.entry in document.entries]
        numbers = itertools.count(max(document.decision_lines.values(), default=0) + 1)
        written = {
            each: each.line("?" if each.basis == "left open" else next(numbers)) for each in current
        }
        if written:
            require_writable(path)
            files.write_atomically(path, files.encode_like(data, _rewritten(document, written)))
        return written


def _rewritten(document: Document, written: dict[Decision, str]) -> str:
    texts = document.outline.texts
    spans = {entry: entry.lines for entry in document.entries}
    dropped: set[int] = set()
    added_after: defaultdict[int, list[str]] = defaultdict(list)
    decided = []
    for decision, line in written.items():
        span = spans[decision.entry]
        if decision.basis != "left open":
            dropped.update(span)
            decided.append(line)
        elif line not in decision.entry.notes:
            bullet = BULLET.match(fold(texts[span.start]))
            indent = max(bullet.end() if bullet else 0, indent_of(texts[span.start]) + 2)
            added_after[span[-1]].append(f"{' ' * indent}- {line}")
    if decided:
        earlier = [i for i in document.decision_lines if i in (document.decided_lines or ())]
        position, opening, placeholder = _find_place(document, earlier)
        dropped |= placeholder
        last = texts[earlier[-1]] if earlier else ""
        added_after[position - 1] += [*opening, *_bulleted(last, decided)]
    return "".join(_spliced(document.outline.lines, dropped, added_after))


def _spliced(
    lines: list[str], dropped: set[int], added_after: dict[int, list[str]]
) -> Iterator[str]:
    """A new line ends as the one above it does, and a file that had no last line end gets none."""
    newline = "\n"
    for index, line in enumerate(lines):
        ending = line[len(line.rstrip("\r\n")) :]
        newline = ending or newline
        if index not in dropped:
            yield line
        for added in added_after.get(index, ()):
            yield added + newline if ending or index in dropped else newline + added


def _find_place(document: Document, earlier: list[int]) -> tuple[int, list[str], set[int]]:
    """Where new decisions go, the lines to put before them, and a "(none)" that they replace."""
    outline, section = document.outline, document.decided_lines
    if section is None:
        level = document.open_heading.level if document.open_heading else 2
        return _after_text(document, document.open_lines), ["", f"{'#' * level} Decided"], set()
    if earlier:
        depth, end = indent_of(outline.texts[earlier[-1]]), earlier[-1] + 1
        for index in range(end, section.stop):
            text = outline.fenced.get(index, outline.texts[index])
            is_wrapped = index == end and re.match(r"[\w(\[|]", text)
            is_in_fence = {end - 1, index - 1, index} <= outline.fenced.keys()
            if is_wrapped or is_in_fence or indent_of(text) > depth:
                end = index + 1
            elif text:
                break
        return end, [], set()
    filled = [i for i in section if outline.texts[i] and not RULE.fullmatch(outline.texts[i])]
    if len(filled) == 1 and NOTHING.fullmatch(fold(outline.texts[filled[0]])):
        return filled[0] + 1, [], set(filled)
    return _after_text(document, section), [], set()


def _after_text(document: Document, section: range) -> int:
    lines = document.outline.lines
    filled = (i for i in reversed(section) if lines[i].strip() and not RULE.fullmatch(lines[i]))
    return next(filled, section.start - 1) + 1


def _bulleted(last: str, items: list[str]) -> list[str]:
    """`items` as the list goes on after the line `last`."""
    bullet = BULLET.match(fold(last))
    lead = last[: bullet.end()] if bullet else "- "
    if not (number := re.search(r"\d+", lead)):
        return [lead + item for item in items]
    numbered = enumerate(items, int(number[0]) + 1)
    return [lead.replace(number[0], str(next_number)) + item for next_number, item in numbered]
