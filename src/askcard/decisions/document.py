"""Finds the Open and Decided sections of a file, and the entries in them."""

import graphlib
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from askcard.decisions.entries import DecisionsFileError, LineProblem, Tbd
from askcard.decisions.fields import read_entry
from askcard.decisions.outline import RULE, FileOutline, Heading
from askcard.decisions.text import fold, mask, split_at, without_emphasis
from askcard.text import files

BULLET = re.compile(r"\s*(?:[-*+](?:\s+|(?=\[))|[•·◦▪・]\s*|[0-9]{1,9}[.),](?![0-9])\s*)")
NOTHING = re.compile(
    r"[\W_]*(?:(?:none|nothing|empty|n/a|无|空|暂无)(?: yet| so far| open| left)?[\W_]*)?"
)

_ID = (
    r"(?P<box>\[[ x]\]\s*)?(?P<open>[*_`]{{0,4}})\\?(?:\[|\((?=\S+\)))?"
    r"[*_]{{0,4}}{kind}\s*-?\s*(?P<number>[0-9]{{1,9}})"
    r"(?![a-z0-9]|[.-][0-9])[*_]*\\?[\])]?(?P<close>[*_`]*)(?:\s*(?:[:.]|-\s))?\s*"
)
_TBD = re.compile(_ID.format(kind="tbd"))
_DEC = re.compile(r"\|?\s*" + _ID.format(kind="dec"))
_MENTION = re.compile(r"\btbd\s*-\s*([0-9]{1,9})")
_SOURCE = re.compile(r"(?<!\\)\|\s*\**(?:source|来源)([^|]*)")
_SUB_LINE = re.compile(r"\**(?:q|[0-9]{1,3})\**\s*:")
_FIELD_LINE = re.compile(r"\**[a-z]+(?: wrong| on)?\**:")


@dataclass(frozen=True)
class Document:
    """A decisions file as it was read. Lines are indexes into its outline."""

    outline: FileOutline
    open_heading: Heading | None
    open_lines: range
    decided_lines: range | None
    entries: tuple[Tbd, ...]
    # What was decided for each TBD number, and the DEC number on each line that has one.
    settled: dict[int, str]
    decision_lines: dict[int, int]


def read_file(path: Path) -> tuple[bytes, Document]:
    with files.errors_naming(path, DecisionsFileError):
        data = path.read_bytes()
        return data, read_document(files.decode_text(data))


def read_document(text: str) -> Document:
    outline = FileOutline(text)
    opened, decided = _find_headings(outline)
    open_lines = outline.body(opened, until=decided) if opened else range(0)
    decision_lines: dict[int, int] = {}
    settled: dict[int, str] = {}
    for index, line in enumerate(outline.texts):
        item = _unbulleted(line)
        if index not in open_lines and (match := _DEC.match(fold(item))):
            decision_lines[index] = int(match["number"])
            sources = _MENTION.findall(" ".join(_SOURCE.findall(fold(item))))
            settled |= dict.fromkeys(map(int, sources), split_at(item[match.end() :], "|")[0])
    entries = tuple(_read_entries(outline, open_lines))
    _check_ids(entries, settled)
    _check_other_lines(outline, open_lines, entries, settled)
    decided_lines = outline.body(decided, until=opened) if decided else None
    return Document(outline, opened, open_lines, decided_lines, entries, settled, decision_lines)


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def _unbulleted(text: str) -> str:
    bullet = BULLET.match(fold(text))
    return text[bullet.end() :] if bullet else text.strip()


def _starts_entry(text: str) -> bool:
    return bool(_TBD.match(fold(_unbulleted(text))))


def _find_headings(outline: FileOutline) -> tuple[Heading | None, Heading | None]:
    """The headings of the Open and the Decided section. Either one may be missing."""
    opened: list[Heading] = []
    ends = [*(heading.start for heading in outline.headings[1:]), len(outline.texts)]
    for heading, end in zip(outline.headings, ends, strict=False):
        # "Open questions" counts if entries stand in it; "Open source libraries" does not.
        is_inside = bool(opened) and heading.start in outline.body(opened[-1])
        has_entries = any(map(_starts_entry, outline.texts[heading.start : end]))
        if re.fullmatch(r"open(?:\s*[\[(].*|[ :-]+tbds?)?", heading.title) or (
            re.match(r"open\b", heading.title) and has_entries and not is_inside
        ):
            opened.append(heading)
    decided = [h for h in outline.headings if re.fullmatch(r"decided(?:\s*[\[(].*)?", h.title)]
    for name, found in (("Open", opened), ("Decided", decided)):
        if len(found) > 1:
            problem = f"a second {name} section (the first is on line {found[0].start + 1})"
            raise LineProblem(found[1].start + 1, f"{problem}; merge them")
    if not opened:
        for index, text in enumerate(outline.texts):
            if _starts_entry(text):
                problem = 'this entry is in no Open section; put "## Open [TBD]" above it'
                raise LineProblem(index + 1, problem)
        if not decided:
            raise ValueError('there is no "## Open [TBD]" section; add one, or check the path')
    return next(iter(opened), None), next(iter(decided), None)


def _read_entries(outline: FileOutline, section: range) -> Iterator[Tbd]:
    index = section.start
    while index < section.stop:
        item = _unbulleted(outline.texts[index])
        match = _TBD.match(fold(item))
        if not match:
            index += 1
            continue
        if "x" in (match["box"] or ""):
            problem = "this entry is ticked but still open; untick it, or move it to Decided"
            raise LineProblem(index + 1, problem)
        first = item[match.end() :]
        if match["open"] and not match["close"]:  # the emphasis closes after the title
            first = first.replace(match["open"], "", 1)
        pieces, stop = _read_pieces(outline, range(index, section.stop), first)
        yield read_entry(int(match["number"]), range(index, stop), pieces)
        index = stop


def _read_pieces(
    outline: FileOutline, lines: range, first: str
) -> tuple[list[tuple[int, str]], int]:
    """An entry's first line and sub-lines, each joined if wrapped, and the line after them."""
    pieces, stop = [(lines.start + 1, first)], lines.start + 1
    depth = indent_of(outline.texts[lines.start])
    for index in lines[1:]:
        text = outline.text_or_code(index)
        if not text:
            continue
        line, previous = pieces[-1]
        is_indented = indent_of(text) > depth
        if index in outline.fenced:
            if index - 1 in outline.fenced and not "".join(outline.lines[stop:index]).strip():
                pieces[-1] = (line, f"{previous}\n{text}")
            elif is_indented:
                pieces.append((index + 1, text))
            else:
                break
        elif _starts_entry(text) and (BULLET.match(fold(text)) or not is_indented):
            break
        elif sub_line := _as_sub_line(text, is_indented):
            pieces.append((index + 1, sub_line))
        elif index == stop and (is_indented or _is_wrapped(index, previous, text)):
            pieces[-1] = (line, f"{previous} {text.strip()}")
        elif is_indented:
            pieces.append((index + 1, text.strip()))
        else:
            break
        stop = index + 1
    return [(line, textwrap.dedent(text).strip()) for line, text in pieces], stop


def _as_sub_line(text: str, is_indented: bool) -> str:
    """`text` without its bullet if it is a new sub-line of an entry, else ""."""
    item = _unbulleted(text)
    if _SUB_LINE.match(fold(item)):
        return item
    if not is_indented:
        return ""
    if re.match(r"\s*[0-9]{1,3}[.)]\s", fold(text)):  # here the number is a candidate's position
        return text.strip()
    return item if BULLET.match(fold(text)) or _FIELD_LINE.match(fold(item)) else ""


def _is_wrapped(index: int, previous: str, text: str) -> bool:
    """Whether the unindented `text` continues the `previous` line. An error if in doubt."""
    folded = fold(text).strip()
    if BULLET.match(folded) or folded.startswith("#") or _is_placeholder(folded):
        return False
    masked = mask(previous)
    is_unfinished = masked.endswith(("|", "/", ":")) or masked.count("(") > masked.count(")")
    if is_unfinished or re.search(r"^[|/] | \| ", mask(text)):
        return True
    raise LineProblem(
        index + 1,
        "is this part of the entry above? Indent it if so, else put a blank line before it",
    )


def _is_placeholder(folded: str) -> bool:
    item = without_emphasis(_unbulleted(folded)).strip("_.")
    return bool(NOTHING.fullmatch(item) or RULE.fullmatch(folded) or re.fullmatch(r"\(.*\)", item))


def _check_ids(entries: tuple[Tbd, ...], settled: dict[int, str]) -> None:
    """Refuse a repeated id, a dependency on an unknown entry, and a cycle of dependencies."""
    by_number: dict[int, Tbd] = {}
    for entry in entries:
        if (first := by_number.setdefault(entry.number, entry)) is not entry:
            problem = f"{entry.name} is already on line {first.lines.start + 1}; renumber one"
            raise LineProblem(entry.lines.start + 1, problem)
    for entry in entries:
        if unknown := set(entry.parents) - by_number.keys() - settled.keys():
            parent = min(unknown)
            problem = f"{entry.name} depends on TBD-{parent}, which is neither open nor decided"
            raise LineProblem(entry.lines.start + 1, f"{problem}; correct or remove that")
    try:
        graphlib.TopologicalSorter({entry.number: entry.parents for entry in entries}).prepare()
    except graphlib.CycleError as error:
        cycle = [by_number[number] for number in reversed(error.args[1])]
        names = " -> ".join(entry.name for entry in cycle)
        problem = f'the dependencies form a cycle, {names}; remove one "depends"'
        raise LineProblem(cycle[0].lines.start + 1, problem) from None


def _check_other_lines(
    outline: FileOutline, section: range, entries: tuple[Tbd, ...], settled: dict[int, str]
) -> None:
    """Refuse a line of `section` that may be meant as an entry, so that none is overlooked."""
    known = {entry.number for entry in entries} | settled.keys()
    for index in sorted(set(section).difference(*(entry.lines for entry in entries))):
        folded = fold(outline.texts[index])
        if _is_placeholder(folded) or _DEC.match(_unbulleted(folded)):
            continue
        mentioned = set(map(int, _MENTION.findall(re.sub("`[^`]*`", "", folded))))
        if BULLET.match(folded) or mentioned - known or folded.lstrip().startswith("[tbd"):
            raise LineProblem(
                index + 1,
                'this is in the Open section but is not an entry; start it with "- [TBD-N]" '
                "and a number of its own, or move it out",
            )
