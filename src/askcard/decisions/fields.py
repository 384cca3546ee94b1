"""Reads one entry: its first line, its sub-lines and their fields."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from askcard.decisions.candidates import find_recommended, merge, read_candidates
from askcard.decisions.entries import SKIP_LABEL, LineProblem, Tbd, TbdOption
from askcard.decisions.text import fold, mask, split, split_at, take_aside, without_emphasis
from askcard.model import limits
from askcard.model.base import brief

_SPELLINGS = {
    "candidates": ["candidate", "options", "候选"],
    "select": [],
    "q": ["question"],
    "why": [],
    "recommend": ["recommended", "recommendation", "推荐"],
    "leaning": [],
    "reason": ["because"],
    "skip": [],
    "reversible": ["reversibility"],
    "irreversible": [],
    "undo": [],
    "if wrong": [],
    "factual": ["fact"],
    "evidence": [],
    "depends": ["depends on", "after"],
    "theme": [],
}
_FIELDS = {word: name for name, others in _SPELLINGS.items() for word in [name, *others]}
_KEY = re.compile(r"[*_]*(?P<key>[^\W\d_]+(?:[ _-][a-z]+)?)[*_]*\s*:(?:\*\*|__)?\s*")
_BAR_BEFORE_KEY = rf"\|(?=(?:{'|'.join(_FIELDS)})\s*:)"
_POSITION = re.compile(r"\**([0-9]{1,3})\**\s*(?::|[.)](?=\s))(?:\*\*)?\s*")
_PROSE_KEYS = {
    "candidates": re.compile(r"(?:candidates\b|options(?=\s*:)|候选)[\s:]*"),
    "leaning": re.compile(r"(?:lean(?:s|ing)?\b(?: towards?\b| to\b)?|倾向于?)[\s:]*"),
}
_NEEDS_CONFIRMATION = re.compile(r"needs? (?:user )?confirmation\.?|需要?用户确认")
_CLAUSE_BREAK = r";|,\s*(?=lean|needs? |recommend|select|倾向|需)"
_YES = re.compile(r"(?:yes|true|reversible)(?:$|\s*[,:;-]\s*)|$")
_NO_OR_UNSURE = re.compile(
    r"(?:no|not|none|never|false|irreversible|cannot|can't|impossible|hard|n/a|unsure|unknown"
    r"|unclear|uncertain|maybe|perhaps|probably|partly|partially|tbd|nope|n$)\b|\?|否|不[可能]|无法"
)
_NO_SKIP = re.compile(r"(?:none|no|n/a|false)(?:\s*[(,;:.]|\s+-\s|$)")
_SELECT = {"one": False, "single": False, "several": True, "many": True, "multiple": True}


@dataclass
class _RawEntry:
    """An entry's parts as written, with the line that each is on."""

    title: str = ""
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    consequences: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The lines on which some text stands between bars without a field's name.
    unnamed_at: set[int] = field(default_factory=set)

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    def plain(self, name: str) -> str:
        """The field's value for comparing with a word: "**No.**" is "no"."""
        return without_emphasis(fold(self[name])).strip("_.")

    def put(self, line: int, name: str, value: str) -> None:
        if name in self.values:
            raise LineProblem(line, f'"{name}" is given twice for this entry; keep one')
        self.values[name], self.lines[name] = value, line

    def problem(self, name: str, problem: str) -> LineProblem:
        return LineProblem(self.lines[name], problem)


def read_entry(number: int, lines: range, pieces: Sequence[tuple[int, str]]) -> Tbd:
    """`pieces` are the first line after its id and each sub-line, with their line numbers."""
    raw = _gather(pieces)
    several = _is_several(raw)
    listed = _listed(raw)
    has_skip_path = not _NO_SKIP.match(raw.plain("skip"))
    candidates, reason = _with_recommendation(raw, listed, has_skip_path)
    candidates = merge(candidates, several=several)
    if not several and sum(candidate.recommended for candidate in candidates) > 1:
        problem = 'several candidates are recommended; keep one, or add "select: several"'
        raise LineProblem(pieces[0][0], problem)
    fact, evidence = _fact(raw, candidates)
    reversible, undo, if_wrong = _reversibility(raw)
    return Tbd(
        number=number,
        title=raw.title,
        lines=lines,
        question=raw["q"],
        notes=tuple(filter(None, [raw["why"], *raw.notes])),
        candidates=candidates,
        several=several,
        reason=raw["reason"] or reason,
        has_skip_path=has_skip_path,
        skip_cost=raw["skip"] if has_skip_path else "",
        reversible=reversible,
        undo=undo,
        if_wrong=if_wrong,
        fact=fact,
        evidence=evidence,
        is_culled=len(candidates) == 1 and not (fact or _is_still_a_choice(raw, listed)),
        parents=_parents(raw),
        theme=raw["theme"],
        warnings=tuple(raw.warnings),
    )


def _gather(pieces: Sequence[tuple[int, str]]) -> _RawEntry:
    """Sort the text of `pieces` into the title, fields, numbered sub-lines and notes."""
    (first_line, first), *sub_lines = pieces
    title, *parts = _between_bars(first)
    raw = _RawEntry()
    raw.title = _take_prose_fields(raw, first_line, title)
    if not raw.title or _key(raw.title)[0] == "candidates":
        raise LineProblem(first_line, "this entry has no title; say what is to be decided")
    if re.search(r"\bcandidates\s*:", mask(raw.title)):
        raise LineProblem(first_line, 'the title runs into "candidates:"; put " | " between them')
    for part in filter(None, parts):
        _add_field(raw, first_line, part)
    for line, text in sub_lines:
        position = _POSITION.match(fold(text))
        if position and int(position[1]) in raw.consequences:
            raise LineProblem(line, f'there are two sub-lines "{position[1]}:"; renumber one')
        if position:
            raw.consequences[int(position[1])] = text[position.end() :]
            continue
        parts = _between_bars(text)
        # A question or a remark may hold a bar; only a known field after one ends it.
        if _key(parts[0])[0] in (None, "q", "why") and not any(_key(p)[0] for p in parts[1:]):
            parts = [text]
        for part in filter(None, parts):
            _add_field(raw, line, part)
    return raw


def _between_bars(text: str) -> list[str]:
    return [piece for part in split_at(text, "|") for piece in split(part, _BAR_BEFORE_KEY)]


def _key(part: str) -> tuple[str | None, str]:
    """The field that `part` gives, if any, and its value."""
    flag = without_emphasis(fold(part))
    if flag in ("reversible", "irreversible", "factual"):
        return flag, ""
    match = _KEY.match(fold(part))
    name = match and _FIELDS.get(re.sub("[_-]", " ", match["key"]))
    return (name, part[match.end() :]) if match and name else (None, part)


def _add_field(raw: _RawEntry, line: int, part: str) -> None:
    """Put `part` under its field, or else among the notes. A misspelt field is an error."""
    name, value = _key(part)
    for prose_name, pattern in _PROSE_KEYS.items():
        if not name and (lead := pattern.match(fold(part))):
            name, value = prose_name, part[lead.end() :]
    if name:
        raw.put(line, name, value)
    elif not _NEEDS_CONFIRMATION.fullmatch(fold(part)):
        unknown = _KEY.match(fold(part))
        if unknown and (close := difflib.get_close_matches(unknown["key"], _FIELDS, 1, 0.85)):
            raise LineProblem(line, f'unknown field "{unknown["key"]}"; did you mean "{close[0]}"?')
        if not unknown:
            raw.unnamed_at.add(line)
        raw.notes.append(part)


def _take_prose_fields(raw: _RawEntry, line: int, title: str) -> str:
    """`title` without a "(candidates A / B; leaning toward B)", which is read as fields."""
    for aside in re.finditer(r"\(_+\)", mask(title)):
        inside = title[aside.start() + 1 : aside.end() - 1].strip()
        if _PROSE_KEYS["candidates"].match(fold(inside)):
            for clause in filter(None, split(inside, _CLAUSE_BREAK)):
                _add_field(raw, line, clause)
            return (title[: aside.start()].rstrip() + title[aside.end() :].rstrip(".。")).strip()
    return title


def _is_several(raw: _RawEntry) -> bool:
    if "select" not in raw.values:
        wording = fold(f"{raw.title} {raw['q']}")
        return bool(re.search(r"which of (?:these|them|the following)|all that apply", wording))
    if raw.plain("select") not in _SELECT:
        got = brief(raw["select"])
        raise raw.problem("select", f'"select" must be "one" or "several", got {got}')
    return _SELECT[raw.plain("select")]


def _listed(raw: _RawEntry) -> list[TbdOption]:
    if not raw["candidates"]:
        raw.notes += [f"{position}: {text}" for position, text in raw.consequences.items()]
        return []
    try:
        candidates = read_candidates(raw["candidates"], raw.consequences)
    except ValueError as error:
        raise raw.problem("candidates", str(error)) from None
    if len(candidates) >= limits.MAX_OPTIONS:
        problem = f"{len(candidates)} candidates are too many to ask; split the entry"
        raise raw.problem("candidates", problem)
    return candidates


def _is_still_a_choice(raw: _RawEntry, listed: list[TbdOption]) -> bool:
    """Whether a lone candidate must be asked all the same, and not be taken as the decision."""
    if len(listed) != 1:
        return False
    may_be_several = "/" in mask(listed[0].label) or raw.lines["candidates"] in raw.unnamed_at
    is_placeholder = _NO_OR_UNSURE.fullmatch(raw.plain("candidates"))
    may_be_skipped = (raw["theme"] or raw["skip"]) and not _NO_SKIP.match(raw.plain("skip"))
    return bool(may_be_several or is_placeholder or may_be_skipped)


def _with_recommendation(
    raw: _RawEntry, listed: list[TbdOption], has_skip_path: bool
) -> tuple[tuple[TbdOption, ...], str]:
    """`listed` with the recommended ones marked, and the reason given for them."""
    wording = raw["recommend"] or raw["leaning"]
    indexes, reason = find_recommended(listed, wording) if wording else (set(), "")
    if wording and listed and not indexes and has_skip_path and not any(c.is_skip for c in listed):
        # Skipping is offered without being listed, so it can be recommended too.
        offered = [*listed, TbdOption(SKIP_LABEL)]
        if (found := find_recommended(offered, wording))[0]:
            listed, (indexes, reason) = offered, found
    if not indexes and raw.plain("recommend") not in ("", "none"):
        problem = f"the recommendation {brief(wording)} is none of the candidates; name one"
        raise raw.problem("recommend", problem)
    if not indexes and raw["leaning"]:
        raw.notes.append(f"Leaning toward {wording}")
        raw.warnings.append(f"its leaning {brief(wording)} names no single candidate")
    marked = (replace(c, recommended=True) if i in indexes else c for i, c in enumerate(listed))
    return tuple(marked), reason


def _fact(raw: _RawEntry, candidates: tuple[TbdOption, ...]) -> tuple[str, str]:
    """The answer of a factual entry and its evidence; ("", "") unless it has both."""
    fact, evidence = raw["factual"], raw["evidence"]
    is_denied = re.fullmatch(r"no|false|unsure|unknown|unclear|maybe|tbd|\?", raw.plain("factual"))
    if "factual" in raw.values and not is_denied:
        if raw.plain("factual") in ("", "yes", "true"):
            fact = ", ".join(c.label for c in candidates if c.recommended or len(candidates) == 1)
        elif not evidence:
            fact, evidence = take_aside(fact)
        if fact and evidence and not _NO_OR_UNSURE.fullmatch(fold(evidence)):
            as_listed = (c.label for c in candidates if fold(c.label) == fold(fact))
            return next(as_listed, fact), evidence
        raw.warnings.append("it is marked factual but lacks the answer or its evidence")
        raw.notes.append(fact)
    if evidence:
        raw.notes.append(f"Evidence: {evidence}")
    return "", ""


def _reversibility(raw: _RawEntry) -> tuple[bool, str, str]:
    """Whether it can be undone, how, and what a wrong call costs. Unsure means irreversible."""
    claim, risk = raw["reversible"], raw["irreversible"]
    denies_risk = raw.plain("irreversible") in ("no", "false")
    claims = "reversible" in raw.values and not _NO_OR_UNSURE.match(raw.plain("reversible"))
    if "irreversible" in raw.values and not denies_risk:
        if claims:
            raise raw.problem("reversible", "marked reversible and irreversible; keep one")
        return False, "", raw["if wrong"] or _after_yes(risk)
    has_undo = bool(raw["undo"]) and not _NO_OR_UNSURE.match(raw.plain("undo"))
    if claims or ("reversible" not in raw.values and (has_undo or denies_risk)):
        return True, raw["undo"] or _after_yes(claim), raw["if wrong"]
    return False, "", raw["if wrong"]


def _after_yes(value: str) -> str:
    yes = _YES.match(fold(value))
    return value[yes.end() :] if yes else value


def _parents(raw: _RawEntry) -> tuple[int, ...]:
    wording = raw.plain("depends")
    numbers = re.findall(r"tbd[ -]?([0-9]{1,9})", wording)
    if not re.sub(r"tbd-?|and|[0-9 ,/&]", "", wording):  # only ids, as in "TBD-1, 2 and 3"
        numbers = re.findall("[0-9]{1,9}", wording)
    if not numbers and wording not in ("", "none", "-"):
        raise raw.problem("depends", f'"depends" takes ids such as TBD-1, got {brief(wording)}')
    return tuple(dict.fromkeys(map(int, numbers)))
