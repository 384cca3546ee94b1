"""An earlier answer that is near but not certain: which to offer, and what differs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from askcard.log.entry import Entry, LoggedAnswer, squeezed
from askcard.log.index import SHIFTED
from askcard.log.search import Search
from askcard.log.subject import Subject, fitted
from askcard.model import Answer, Offer, Question, Request
from askcard.text.plaintext import shared_start
from askcard.text.wording import with_header

# For each question that is asked now, the earlier answer that goes with it.
Pairs = Sequence[LoggedAnswer | None]

_NEAR = 0.5
_LABELS_WEIGHT = 0.6
_HINT_WEIGHT = 0.2
_LABELS_NAMED = 5
_WORDS_AROUND = 2
_CHARACTERS_QUOTED = 120
_FILLER = re.compile(
    r"\b(what|which|how|who|is|are|do|does|should|shall|would|can|i|we|you|your|it|this|that"
    r"|the|an?|to|of|for|in|be|have|use|like|want|prefer)\b"
)


def to_change(search: Search, decision: str | None) -> Offer | None:
    """The answer that a refresh would replace. Never a guess, as the card opens filled in."""
    entries = search.change(refresh=True, decision=decision).replaces or search.found
    entry = _latest(entry for entry in entries if entry.is_answer)
    if entry is None:
        return None
    offer = _offer(search, entry, _pairs(search, entry)[1], search.index.doubt_about(entry))
    return offer and replace(offer, is_filled_in=True)


def in_doubt(search: Search) -> Offer | None:
    index, found = search.index, search.found
    if found and all(entry.withdrawn for entry in found):
        return None
    corrections = [e for e in map(index.correction_of, found) if e and search.doubt != SHIFTED]
    rivals = (rival for entry in found for rival in index.rivals(entry))
    entry = _latest(e for e in [*found, *rivals, *corrections] if not e.withdrawn)
    if entry is not None:
        return _offer(search, entry, _pairs(search, entry)[1], search.doubt)
    scored = [(*_pairs(search, entry), entry) for entry in _candidates(search)]
    score, pairs, entry = max(scored, key=lambda scored: scored[0], default=(0, [], None))
    if entry is None or not score:
        return None
    doubt = index.doubt_about(entry)
    if entry.match in search.subject.matches:
        is_here = search.here.may_be(entry.place)
        doubt = doubt or f"It was answered {'at another turn' if is_here else 'in another cell'}."
    return _offer(search, entry, pairs, doubt)


def earlier_wordings(request: Request, pairs: Pairs) -> tuple[str, ...]:
    return tuple(
        old.question if old and squeezed(old.question) != squeezed(with_header(new)) else ""
        for old, new in zip(pairs, request.questions, strict=True)
    )


def _latest(entries: Iterable[Entry]) -> Entry | None:
    return max(reversed(list(entries)), key=lambda entry: entry.time, default=None)


def _candidates(search: Search) -> list[Entry]:
    """Of two that are as near, the earlier in this list is offered."""
    subject = search.subject
    tags: list[tuple[object, ...]] = [
        ("spot", search.here.place.spot),
        *(("match", match) for match in subject.matches),
        ("key", subject.key),
        *(("question", with_header(question)) for question in subject.request.questions[:3]),
        (),
    ]
    recent = {entry.id: entry for tag in tags for entry in search.index.recent(*tag)}
    entries = [e for e in recent.values() if e.is_answer and not search.is_taken(e)]
    if subject.kind == "consent":  # a Yes to something else is no help
        entries = [entry for entry in entries if entry.key == subject.key]
    return sorted(entries, key=lambda entry: not search.here.is_this_notebook(entry.place))


def _pairs(search: Search, entry: Entry) -> tuple[float, Pairs]:
    """How near the entry is, 0 for not at all, and which answer goes with which question."""
    subject = search.subject
    questions = subject.request.questions
    has_key = subject.key is not None and entry.key == subject.key
    if entry.match in subject.matches and len(entry.answers) == len(questions):
        return float("inf"), subject.paired(entry)
    bonus = _HINT_WEIGHT * (
        has_key + (not entry.place.is_script and search.here.may_be(entry.place))
    )
    bonus += has_key and len(questions) == len(entry.answers) == 1
    scores = [
        (bonus + _likeness(new, old, trust_ids=has_key), at, old_at)
        for at, new in enumerate(questions)
        for old_at, old in enumerate(entry.answers)
    ]
    total, paired = 0.0, dict[int, int]()
    for score, at, old_at in sorted(scores, key=lambda scored: -scored[0]):
        if score >= _NEAR and at not in paired and old_at not in paired.values():
            total, paired[at] = total + score, old_at
    return total, [
        entry.answers[paired[at]] if at in paired else None for at in range(len(questions))
    ]


def _likeness(new: Question, old: LoggedAnswer, *, trust_ids: bool) -> float:
    """Without a key an id is only a hint: models number their questions "q1", "q2"."""
    score = _overlap(_trigrams(with_header(new)), _trigrams(old.question))
    labels = frozenset(option.label for option in new.options[: len(old.options) + 1])
    if {label.casefold() for label in labels} - {"yes", "no"}:
        score += _LABELS_WEIGHT * _overlap(labels, frozenset(old.options))
    if new.id is not None and new.id == old.id:
        score += 2 if trust_ids else _HINT_WEIGHT
    return score


@lru_cache(maxsize=4096)
def _trigrams(text: str) -> frozenset[str]:
    text = text.casefold()
    words = re.findall(r"\w+", _FILLER.sub("", text)) or [text]
    return frozenset(f" {word} "[at : at + 3] for word in words for at in range(len(word)))


def _overlap(these: frozenset[str], those: frozenset[str]) -> float:
    return 2 * len(these & those) / (len(these) + len(those) or 1)


def _offer(search: Search, entry: Entry, pairs: Pairs, doubt: str) -> Offer | None:
    subject = search.subject
    questions = subject.request.questions
    answers = tuple(map(_carried_over, pairs, questions))
    if not any(answer and answer.status == "answered" for answer in answers):
        answers = (None,) * len(answers)  # nothing but skips
    wordings = earlier_wordings(subject.request, pairs)
    reasons = [doubt]
    if entry.match not in subject.matches:
        differences = _differences(subject, entry, pairs, is_reworded=any(wordings))
        reasons += differences or ["A detail differs, such as an order, a description or a limit."]
    reasons += [
        f"The earlier answer, {_named(old.parts)}, no longer fits."
        for old, answer in zip(pairs, answers, strict=True)
        if old and old.parts and answer is None
    ]
    reason = " ".join(dict.fromkeys(filter(None, reasons)))
    if not (reason or any(answers)):
        return None
    return Offer(answers=answers, when=entry.when, wordings=wordings, reason=reason)


def _carried_over(old: LoggedAnswer | None, question: Question) -> Answer | None:
    """Once taken it is the person's own pick, even if it was a default before."""
    if old is None or (question.required and not old.parts):
        return None
    return fitted(old, question, "answered" if old.parts else "skipped")


def _differences(subject: Subject, entry: Entry, pairs: Pairs, *, is_reworded: bool) -> list[str]:
    request = subject.request
    found = ["The wording differs."] * is_reworded
    if None in pairs or len(entry.answers) != len(pairs):
        found.append("It was asked with other questions.")
    texts = [
        ("text above", entry.before, request.before),
        ("text below", entry.after, request.after),
    ]
    for old, new in zip(pairs, request.questions, strict=True):
        if old is not None:
            found += _option_changes(old, new)
            texts.append(("note", old.note, new.note))
    found += filter(None, starmap(_text_change, texts))
    return found + ["The key differs."] * (entry.key != subject.key)


def _text_change(name: str, old: str, new: str) -> str:
    """Quotes from the first difference to the last, which may lie deep in a long text."""
    before, now = old.split(), new.split()
    if before == now:
        return ""
    if not (before and now):
        return f"The {name} is {'new' if now else 'gone'}."
    start = max(shared_start(before, now) - _WORDS_AROUND, 0)
    end = max(shared_start(before[::-1], now[::-1]) - _WORDS_AROUND, 0)
    had, has = (
        " ".join(words[start : max(len(words) - end, start + 1)]) for words in (before, now)
    )
    return f"The {name} said {_named([had])}, and now says {_named([has])}."


def _option_changes(old: LoggedAnswer, new: Question) -> list[str]:
    now = dict.fromkeys(squeezed(option.label) for option in new.options)
    before = dict.fromkeys(map(squeezed, old.options))
    if old.option_count and old.option_count != len(now):
        return [f"There were {old.option_count:,} options, and are now {len(now):,}."]
    if old.option_count or not before:  # the log does not hold them all
        return []
    added = [label for label in now if label not in before]
    gone = [label for label in before if label not in now]
    changes = [
        f"{name}: {_named(labels)}" for name, labels in [("new", added), ("gone", gone)] if labels
    ]
    return [f"The options differ ({'; '.join(changes)})."] if changes else []


def _named(texts: Sequence[str]) -> str:
    lines = map(squeezed, texts[:_LABELS_NAMED])
    cut = (line[:_CHARACTERS_QUOTED] + "…" * (len(line) > _CHARACTERS_QUOTED) for line in lines)
    more = len(texts) - _LABELS_NAMED
    return ", ".join(f'"{line}"' for line in cut) + f" and {more:,} more" * (more > 0)
