"""Chooses the answer to offer when none can be replayed. It may guess: a person checks it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from askcard.log.differences import Pairs, earlier_wordings, ground_changes, quoted, word_changes
from askcard.log.entry import LogEntry, LoggedAnswer
from askcard.log.search import ASKED_TWICE, NAME_THE_ITEM, LogSearch
from askcard.log.subject import fitted, rewording_in
from askcard.model import Answer, Offer, Question, Request
from askcard.model.control import control_of, takes_secret
from askcard.model.secrets import MASK
from askcard.text.wording import with_header

# Two questions are alike from this score on. The same words score 1, and the weights are added.
_NEAR = 0.5
_LABELS_WEIGHT = 0.6
_HINT_WEIGHT = 0.2
# Words that most questions have.
_FILLER = re.compile(
    r"\b(what|which|how|who|is|are|do|does|should|shall|would|can|i|we|you|your|it|this|that"
    r"|the|an?|to|of|for|in|be|have|use|like|want|prefer)\b"
)
_ADVICE = "To say what a decision rests on, pass depends_on=, with a key= if its words may change."
_SECRET = "The answer held a secret, which is never stored."


def entry_to_change(search: LogSearch, decision: str | None) -> LogEntry | None:
    """Return the answer that a refresh would replace. It is never a guess."""
    entries = search.effect(refresh=True, decision=decision).replaces or search.found
    return _latest(entry for entry in entries if entry.is_answer)


def filled_in(search: LogSearch, shown: Request, decision: str | None) -> Offer | None:
    """Return the answer that is to be changed, for the card to start from."""
    entry = entry_to_change(search, decision)
    offer = _offer(search, entry, shown, search.index.doubt_about(entry)) if entry else None
    return offer and replace(offer, is_filled_in=True, advice="")


def nearest(search: LogSearch, shown: Request, doubt: str) -> Offer | None:
    """Return the earlier answer that is most like one to `shown`, with why it is not replayed."""
    index, found = search.index, search.found
    if found and all(entry.withdrawn for entry in found):
        return None
    corrections = (index.doubted_by[entry.id] for entry in found if entry.id in index.doubted_by)
    rivals = (rival for entry in found for rival in index.rivals(entry))
    if entry := _latest(e for e in [*found, *rivals, *corrections] if not e.withdrawn):
        return _offer(search, entry, shown, doubt)
    if doubt == ASKED_TWICE:
        count = len(shown.questions)
        return Offer(answers=(None,) * count, wordings=("",) * count, when=None, reason=doubt)
    scored = [(_pairs(search, entry, shown)[0], entry) for entry in _candidates(search)]
    score, entry = max(scored, key=lambda pair: pair[0], default=(0, None))
    if entry is None or not score:
        return None
    doubt = index.doubt_about(entry)
    if entry.match in search.subject.matches:
        doubt = doubt or "It was answered in another cell."
    return _offer(search, entry, shown, doubt)


def _latest(entries: Iterable[LogEntry]) -> LogEntry | None:
    return max(reversed(list(entries)), key=lambda entry: entry.time, default=None)


def _candidates(search: LogSearch) -> list[LogEntry]:
    """Return the entries worth scoring. Of two that score alike, the first is offered.

    Another cell's entry needs the same key or words. A question that is only alike is its own.
    """
    subject, here = search.subject, search.here
    tags: list[tuple[object, ...]] = [
        *(("match", match) for match in subject.matches),
        ("asker", here.place.asker),
        ("key", subject.key),
        *(("question", with_header(question)) for question in subject.request.questions[:3]),
    ]
    recent = {entry.id: entry for tag in tags for entry in search.index.recent(*tag)}
    recent |= {e.id: e for e in search.index.recent() if not here.is_other_cell(e.place)}
    entries = [e for e in recent.values() if e.is_answer and not search.is_used_in_this_run(e)]
    if subject.kind == "consent":  # a Yes to something else is no help
        entries = [entry for entry in entries if entry.key == subject.key]
    return sorted(entries, key=lambda entry: not here.place.may_share_notebook(entry.place))


def _pairs(search: LogSearch, entry: LogEntry, shown: Request) -> tuple[float, Pairs]:
    """Return how near `entry` is, 0 for not at all, and which answer goes with which question."""
    subject, questions = search.subject, shown.questions
    has_same_words = entry.match in subject.matches or subject.has_words_of(entry)
    if has_same_words and len(entry.answers) == len(questions):
        if shown is subject.request and not entry.reworded:
            return float("inf"), subject.paired(entry)
        if shown == rewording_in(entry):
            return float("inf"), entry.answers
    has_key = subject.key is not None and entry.key == subject.key
    is_here = not entry.place.is_script and search.here.may_be(entry.place)
    bonus = _HINT_WEIGHT * (has_key + is_here)
    if (has_key or has_same_words) and len(questions) == len(entry.answers) == 1:
        bonus += 1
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
    """Score how alike two questions are, by their words, labels and ids."""
    score = _overlap(_trigrams(with_header(new)), _trigrams(old.question))
    labels = frozenset(option.label for option in new.options[: len(old.options) + 1])
    if {label.casefold() for label in labels} - {"yes", "no"}:
        score += _LABELS_WEIGHT * _overlap(labels, frozenset(old.options))
    # Without a key an id is only a hint: models number their questions "q1", "q2".
    if new.id is not None and new.id == old.id:
        score += 2 if trust_ids else _HINT_WEIGHT
    return score


@lru_cache(maxsize=4096)
def _trigrams(text: str) -> frozenset[str]:
    """Return the runs of three letters in `text`, which need no spaces between words."""
    text = text.casefold()
    words = re.findall(r"\w+", _FILLER.sub("", text)) or [text]
    return frozenset(f" {word} "[at : at + 3] for word in words for at in range(len(word)))


def _overlap(these: frozenset[str], those: frozenset[str]) -> float:
    """Return the share that both sets have in common, from 0 to 1."""
    return 2 * len(these & those) / (len(these) + len(those) or 1)


def _offer(search: LogSearch, entry: LogEntry, shown: Request, doubt: str) -> Offer | None:
    """Return `entry` as an offer on `shown`, with `doubt` and what differs; None if it is empty."""
    entry = entry.without_secrets()
    pairs = list(map(_marked_if_secret, _pairs(search, entry, shown)[1], shown.questions))
    answers = tuple(map(_carried_over, pairs, shown.questions))
    if not any(answer and answer.status == "answered" for answer in answers):
        answers = (None,) * len(answers)  # nothing but skips
    reasons = [doubt, *_changes(search, entry, shown, pairs)]
    for old, answer in zip(pairs, answers, strict=True):
        if old and old.parts and answer is None:
            misfit = f"The earlier answer, {quoted(old.parts)}, no longer fits."
            reasons.append(_SECRET if old.masked else misfit)
    if entry.masked:
        reasons.append(_SECRET)
    reason = " ".join(dict.fromkeys(filter(None, reasons)))
    if not (reason or any(answers)):
        return None
    wordings = earlier_wordings(shown, pairs)
    advice = "" if search.subject.grounds.depends_on or NAME_THE_ITEM in doubt else _ADVICE
    return Offer(answers=answers, when=entry.when, wordings=wordings, reason=reason, advice=advice)


def _marked_if_secret(old: LoggedAnswer | None, question: Question) -> LoggedAnswer | None:
    """An older line does not tell that its field had a secret type, but the form still does."""
    if old and old.custom not in ("", MASK) and takes_secret(control_of(question)):
        return old.model_copy(update={"masked": True})
    return old


def _changes(search: LogSearch, entry: LogEntry, shown: Request, pairs: Pairs) -> list[str]:
    """Return a sentence for each way in which the card differs from that of `entry`."""
    subject = search.subject
    if entry.match in subject.matches:
        return []
    found = ground_changes(search.index, entry, subject.grounds)
    if not subject.has_words_of(entry):
        found += word_changes(entry, shown, pairs)
    if entry.key != subject.key:
        found.append("The key differs.")
    return found or ["A detail differs, such as an order, a description or a limit."]


def _carried_over(old: LoggedAnswer | None, question: Question) -> Answer | None:
    """Return `old` as an answer to `question`. Once taken, a default is the person's own pick."""
    if old is None or (question.required and not old.parts):
        return None
    return fitted(old, question, "skipped" if old.status == "skipped" else "answered")
