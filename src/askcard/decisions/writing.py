"""Writes each decision's line in place of its entry, and leaves every other byte alone."""

import itertools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from askcard.decisions.document import BULLET, NOTHING, Document, indent_of, read_file
from askcard.decisions.entries import DecisionsFileError, Tbd, TbdOption
from askcard.decisions.outline import RULE, FileOutline
from askcard.decisions.text import as_field, as_text, fold
from askcard.text import files

# "unconfirmed" is never written: the person is first asked whether their words decide.
Basis = Literal[
    "answered", "defaulted", "factual", "culled", "auto", "escalated", "left open", "unconfirmed"
]

_NOT_STATED = "not stated"


@dataclass(frozen=True)
class Decision:
    """What is to be written for one entry.

    `words` are the person's: the rationale for their `picks`, the decision itself without picks, or
    a note on an entry that is "left open". `why` is the rationale for a decision in own words.
    """

    entry: Tbd
    basis: Basis
    picks: tuple[TbdOption, ...] = ()
    words: str = ""
    why: str = ""

    @property
    def outcome(self) -> str:
        return ", ".join(as_field(pick.label) for pick in self.picks) or as_text(self.words)

    def line(self, number: int | str) -> str:
        """What is written: a line for the Decided section, or the note on an entry left open."""
        if self.basis == "left open":
            leaning = f"(would pick {self.outcome})" if self.picks else ""
            return f"left open: {as_text(self.words)} {leaning}".strip()
        title = as_field(self.entry.title)
        gap = " " if title.endswith(("?", "？", ":", "：")) else ": "
        head = f"[DEC-{number}] {title}{gap}{self.outcome}"
        return " | ".join([head, f"source [{self.entry.name}]", *self._grounds()])

    def _grounds(self) -> list[str]:
        """The fields after the source, which say who decided and why."""
        entry = self.entry
        words = self.words if self.picks else self.why
        reason = as_text(words) or as_field(entry.stated_reason(self.picks))
        rationale = f"rationale: {reason or _NOT_STATED}"
        taken = reason or "no reason stated"
        undo, if_wrong = (as_field(text) or _NOT_STATED for text in (entry.undo, entry.if_wrong))
        return {
            "answered": [rationale],
            "defaulted": [rationale, "default: the recommendation, not picked by the user"],
            "culled": [rationale, "culled: the only candidate"],
            "factual": [f"rationale: decided from status quo: {as_field(entry.evidence)}"],
            "auto": ["auto", taken, f"reversibility: {undo}"],
            "escalated": ["escalated", taken, f"if wrong: {if_wrong}"],
        }[self.basis]


def decide_unasked(entry: Tbd) -> Decision | None:
    """The decision that the file itself gives: its fact, only candidate or recommendation."""
    if entry.fact:
        return Decision(entry, "factual", (TbdOption(entry.fact),))
    if entry.is_culled:
        return Decision(entry, "culled", entry.candidates)
    if entry.recommended:
        return Decision(entry, triage_mark(entry), entry.recommended)
    return None


def triage_mark(entry: Tbd) -> Basis:
    return "auto" if entry.reversible else "escalated"


def require_writable(path: Path) -> None:
    """Refuse a read-only file, which an atomic write would replace all the same."""
    if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        raise DecisionsFileError(f"{path}: it or its folder is read-only; make it writable")


def write_decisions(path: Path, decisions: Sequence[Decision]) -> dict[Decision, str]:
    """Write to the file as it is now, and return the lines. A changed entry is left out."""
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
    """The file's text, with the line of each decision in `written` in its place."""
    texts, lines = document.outline.texts, list(document.outline.lines)
    spans = {entry: entry.lines for entry in document.entries}
    decided = []
    for decision, line in written.items():
        span = spans[decision.entry]
        if decision.basis != "left open":
            lines[span.start : span.stop] = [""] * len(span)
            decided.append(line)
        elif line not in decision.entry.notes:
            bullet = BULLET.match(fold(texts[span.start]))
            indent = max(bullet.end() if bullet else 0, indent_of(texts[span.start]) + 2)
            _add_after(document, lines, span[-1], [f"{' ' * indent}- {line}"])
    if decided:
        _add_decisions(document, lines, decided)
    return "".join(lines)


def _add_after(document: Document, lines: list[str], index: int, added: list[str]) -> None:
    """Join `added` to `lines[index]`, so that no index moves, with the line end in use there."""
    endings = re.findall("\r\n?|\n", "".join(document.outline.lines[: index + 1]))
    newline = endings[-1] if endings else "\n"
    if lines[index] and not lines[index].endswith(newline):  # the file has no last line end
        lines[index] += newline + newline.join(added)
    else:
        lines[index] += newline.join(added) + newline


def _add_decisions(document: Document, lines: list[str], decided: list[str]) -> None:
    """Add `decided` after the last decision, in place of a "(none)", or under a new heading."""
    texts, section = document.outline.texts, document.decided_lines
    added = [f"- {line}" for line in decided]
    if section is None:
        level = document.open_heading.level if document.open_heading else 2
        added = ["", f"{'#' * level} Decided", *added]
        index = _last_filled(document, document.open_lines)
    elif earlier := [at for at in document.decision_lines if at in section]:
        added = _bulleted(texts[earlier[-1]], decided)
        index = _end_of_item(document.outline, range(earlier[-1], section.stop))
    else:
        index = _last_filled(document, section)
        filled = [at for at in section if texts[at] and not RULE.fullmatch(texts[at])]
        if len(filled) == 1 and NOTHING.fullmatch(fold(texts[filled[0]])):
            index = filled[0]
            lines[index] = ""
    _add_after(document, lines, index, added)


def _end_of_item(outline: FileOutline, lines: range) -> int:
    """The last line of the list item that `lines` start with: wrapped, indented or fenced."""
    depth, last = indent_of(outline.texts[lines.start]), lines.start
    for index in lines[1:]:
        text = outline.text_or_code(index)
        is_wrapped = index == last + 1 and re.match(r"[\w(\[|]", text)
        is_in_fence = {last, index - 1, index} <= outline.fenced.keys()
        if is_wrapped or is_in_fence or indent_of(text) > depth:
            last = index
        elif text:
            break
    return last


def _last_filled(document: Document, section: range) -> int:
    """The last line of `section` that is neither blank nor a rule, or else its heading's."""
    lines = document.outline.lines
    filled = (i for i in reversed(section) if lines[i].strip() and not RULE.fullmatch(lines[i]))
    return next(filled, section.start - 1)


def _bulleted(last: str, items: list[str]) -> list[str]:
    """`items` with the bullet of the line `last`, or with the numbers that follow its number."""
    bullet = BULLET.match(fold(last))
    lead = last[: bullet.end()] if bullet else "- "
    if not (number := re.search(r"\d+", lead)):
        return [lead + item for item in items]
    numbered = enumerate(items, int(number[0]) + 1)
    return [lead.replace(number[0], str(next_number)) + item for next_number, item in numbered]
