"""Reads an entry's candidates and its recommendation, and merges duplicates."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from askcard.decisions.citations import read_citation
from askcard.decisions.entries import TbdOption
from askcard.decisions.text import fold, mask, split, split_at, take_aside, without_emphasis
from askcard.model.base import brief

_REASON_LEAD = re.compile(r"\s*[,:;]\s*(?:because\s+)?|\s+(?:-+|because|since|as|for)\s+")


def read_candidates(listing: str, consequences: Mapping[int, str]) -> list[TbdOption]:
    """The candidates of "a / b", each with the "benefit / cost" given for its position."""
    labels = split_at(listing, "/")
    if not all(labels):
        raise ValueError(f"a candidate is empty in {brief(listing)}; remove the stray slash")
    if len(labels) == 1 and re.search(r"[,;]| (?:or|vs\.?) ", mask(listing)):
        raise ValueError(
            f"is {brief(listing)} one candidate or several? "
            'Separate candidates with " / ", or put a lone one in backticks'
        )
    for position in consequences:
        if not 1 <= position <= len(labels):
            raise ValueError(
                f'the sub-line "{position}:" matches none of the {len(labels)} candidates; '
                'renumber it, or separate the candidates with " / "'
            )
    return [_candidate(label, consequences.get(n, "")) for n, label in enumerate(labels, 1)]


def _candidate(written: str, consequence: str) -> TbdOption:
    """Take any citations and "(recommended)" off the end of `written`. The rest is its label."""
    label, citations, recommended = written, list[str](), False
    while True:
        rest, aside = take_aside(label)
        flag = re.match(r"(?:recommended|推荐)(?:$|\s*[,;]\s*)", fold(aside))
        citation = read_citation(aside[flag.end() :] if flag else aside)
        if not rest or not (citation or (flag and flag.end() == len(aside))):
            break
        label, recommended = rest, recommended or bool(flag)
        citations[:0] = filter(None, [citation])
    benefit, *costs = split_at(consequence, "/")
    return TbdOption(label, tuple(citations), benefit, " / ".join(costs), recommended)


def find_recommended(candidates: list[TbdOption], wording: str) -> tuple[set[int], str]:
    """The indexes of the candidates that `wording` names, and the reason that follows them."""
    rest, aside = take_aside(wording)
    readings = [(wording, ""), (rest, "" if read_citation(aside) else aside)]
    leads = _REASON_LEAD.finditer(mask(wording))
    readings += [(wording[: lead.start()], wording[lead.end() :]) for lead in leads]
    for names, reason in readings:
        for parts in ([names], split_at(names, "/"), split(names, r",| and | \+ ")):
            found = [_find(candidates, part) for part in parts]
            if None not in found:
                return {index for index in found if index is not None}, reason
    return set(), ""


def _find(candidates: list[TbdOption], name: str) -> int | None:
    """The index of the candidate with this `name`, position, or start of a name, if just one."""
    labels = [candidate.label for candidate in candidates]
    for normalise in (str, _identity, _loosely):
        if normalise(name) in (known := list(map(normalise, labels))):
            return known.index(normalise(name))
    if re.fullmatch("[0-9]{1,3}", fold(name)) and 1 <= int(name) <= len(labels):
        return int(name) - 1
    opening = re.compile(re.escape(_loosely(name)) + r"(?!\w)")
    started = [index for index, label in enumerate(labels) if opening.match(_loosely(label))]
    return started[0] if name and len(started) == 1 else None


def _identity(label: str) -> str:
    """`label` in a form that is equal for two spellings of it. Code must be spelt exactly."""
    if "`" in label:
        return label
    plain = re.sub(r"^\*+(.+?)\*+$", r"\1", fold(label))
    return " ".join(re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=\w)\.$", " ", plain).split())


def _loosely(label: str) -> str:
    return _identity(without_emphasis(label))


def merge(candidates: Iterable[TbdOption], *, several: bool) -> tuple[TbdOption, ...]:
    """Merge candidates with the same name and, in a single choice, the same benefit and cost."""
    kept: list[TbdOption] = []
    for candidate in candidates:
        twin = next((i for i, other in enumerate(kept) if _same(other, candidate, several)), None)
        if twin is None:
            kept.append(candidate)
            continue
        first, second = sorted([kept[twin], candidate], key=lambda each: not each.recommended)
        kept[twin] = replace(
            first,
            citations=tuple(dict.fromkeys(first.citations + second.citations)),
            benefit=first.benefit or second.benefit,
            cost=first.cost or second.cost,
        )
    return tuple(kept)


def _same(one: TbdOption, other: TbdOption, several: bool) -> bool:
    if _identity(one.label) == _identity(other.label):
        return True
    if several or not (one.benefit and one.cost) or one.is_skip != other.is_skip:
        return False
    return (fold(one.benefit), fold(one.cost)) == (fold(other.benefit), fold(other.cost))
