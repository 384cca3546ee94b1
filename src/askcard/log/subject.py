"""A card as the log knows it: its hashes, and its answers on the way into and out of the log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from askcard.log.entry import Grounds, LogEntry, LoggedAnswer, squeezed
from askcard.log.older import keyed_match
from askcard.model import Answer, Question, Request, Response, Status
from askcard.model.base import UNSET
from askcard.model.control import control_of, default_of
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.option import left_out_of_label
from askcard.model.prompt import AskOptions, Prompt, as_it_is
from askcard.model.response import content_of
from askcard.model.secrets import masked_text
from askcard.plain_speak import as_reworded
from askcard.render.compose import make_response
from askcard.render.previews import chosen_previews
from askcard.text.fingerprint import (
    Fingerprint,
    digest,
    evidence_fingerprint,
    fingerprint,
    value_fingerprint,
)
from askcard.text.wording import with_header

if TYPE_CHECKING:
    from askcard.controls.review import ReviewControl

_OPTIONS_LOGGED = 200
# With a key and `depends_on`, only these parts of a question and of an option must stay the same.
_QUESTION_PARTS = ("id", "type", "multi")
_OPTION_PARTS = ("label", "description")
# A preview that was still being made when the person answered.
_UNSEEN = Fingerprint(type="unseen")
_NO_OPTIONS = AskOptions()


class Subject:
    """The card of `prompt`. `words` is a hash of its request, and `match` also of its `grounds`."""

    def __init__(self, prompt: Prompt[object]) -> None:
        self.request, self.key, self.kind = prompt.request, prompt.options.key, prompt.kind
        self.grounds = grounds = _grounds_of(prompt)
        # A Change button keeps the subject, which must not keep the evidence alive.
        self._prompt = replace(prompt, decode=as_it_is, options=_NO_OPTIONS, evidence=())
        whole = _as_json(self.request)
        if self.kind == "approval":  # never matched, and a hash of its arguments betrays secrets
            whole = {"questions": [{"text": question.text} for question in self.request.questions]}
        self.words, self._question_words = _hash_words(whole, self.key)
        self._question_matches = self._question_words
        basis: object = self.words
        if self.key is not None and grounds.depends_on and self.kind == "question":
            questions = whole["questions"]
            self._question_matches = [_match_without_words(q, len(questions)) for q in questions]
            basis = [self.key, sorted(self._question_matches)]
        self.match = digest([basis, _hashes(grounds)]) if grounds else self.words

    @property
    def is_replayable(self) -> bool:
        return self.kind == "question" or (self.kind == "consent" and self.key is not None)

    @property
    def review(self) -> "ReviewControl | None":
        """The card's control if it is a review's. Importing that class would slow other cards."""
        control = control_of(self.request.questions[0])
        return cast("ReviewControl", control) if hasattr(control, "sheet") else None

    @property
    def rests_on_code(self) -> bool:
        """Consent is for what the cell goes on to do, unless `depends_on` says what it is for."""
        return self.kind == "consent" and not self.grounds.depends_on

    @property
    def doubt(self) -> str:
        """Why no answer to this card can be replayed, in a sentence; "" if one can."""
        if unknown := [each.type for each in self.grounds.fingerprints if not each.hash]:
            return f"askcard cannot tell whether the {unknown[0]} that it rests on has changed."
        if any(question.has_ambiguous_labels for question in self.request.questions):
            return "Several options have the same name, so a label may not mean what it did."
        return ""

    @property
    def labels(self) -> str:
        return "" if self.key is None else _hash_labels(self.request, self.key)

    @cached_property
    def word_matches(self) -> list[str]:
        """The match of an entry with these very words and no grounds, in each format version."""
        matches = []
        if earlier := _as_parsed_earlier(self.request, self._prompt.message):
            matches += _version1_matches(earlier, self.key)
            matches.append(_hash_words(_as_json(earlier), self.key)[0])
        return [*matches, *_version1_matches(self.request, self.key), self.words]

    @property
    def matches(self) -> list[str]:
        """The matches of the entries that were answered for this very card."""
        grounds = self.grounds
        if not grounds:
            return self.word_matches
        rests_on_nothing = grounds.depends_on and grounds.depends_on.value == "()"
        if rests_on_nothing and not grounds.options:
            return [*self.word_matches, self.match]
        return [self.match]

    @cached_property
    def matches_without_conversation(self) -> list[str]:
        """What versions 1 and 2 wrote for this card of a chat."""
        conversation = self.grounds.conversation
        if not conversation or self.grounds.fingerprints:
            return []
        # They named the box for the next message after the conversation.
        return [*self.word_matches, digest(_as_json(self.request) | {"id": conversation})]

    def has_words_of(self, entry: LogEntry) -> bool:
        return (entry.words or entry.match) in self.word_matches

    def previews(self, response: Response) -> tuple[Fingerprint, ...]:
        """Fingerprint the previews that belong to the answer. This runs the caller's code."""
        chosen = [] if self.grounds.depends_on else chosen_previews(self._prompt, response)
        return tuple(Fingerprint(hash=d.hash, type="preview") if d else _UNSEEN for _, d in chosen)

    def has_previews_of(self, entry: LogEntry, response: Response) -> bool:
        """Return whether the previews of `response` are those that the person saw for `entry`."""
        seen, now = entry.previews, self.previews(response)
        pairs = zip(seen, now, strict=False)
        are_same = all(old == _UNSEEN or (old.hash and old == new) for old, new in pairs)
        return are_same and len(seen) >= len(now)

    def answer_matches(self, count: int) -> list[str]:
        """Return the `match` for each of `count` answers. Only those of a round have one."""
        return self._question_matches if count == len(self._question_matches) > 1 else [""] * count

    def logged(self, answers: Sequence[Answer]) -> tuple[LoggedAnswer, ...]:
        return tuple(map(_logged, answers, self.answer_matches(len(answers))))

    def paired(self, entry: LogEntry) -> list[LoggedAnswer]:
        """Return the entry's answers in the order of these questions, which a key lets change."""
        by_match = defaultdict(list)
        for answer in entry.answers:
            by_match[answer.match].append(answer)
        # It may have been answered with `depends_on` or without.
        for matches in (self._question_matches, self._question_words):
            if sorted(matches) == sorted(answer.match for answer in entry.answers):
                return [by_match[match].pop(0) for match in matches]
        return list(entry.answers)

    def response_from(self, entry: LogEntry) -> Response | None:
        """Return `entry` as a replay, or None if it no longer fits or a secret is missing."""
        request = self.request if entry.reworded is None else rewording_in(entry)
        if request is None or entry.masked or len(entry.answers) != len(request.questions):
            return None
        answers = []
        in_order = self.paired(entry) if request is self.request else entry.answers
        for logged, question in zip(in_order, request.questions, strict=True):
            answer = fitted(logged, question, logged.status)
            is_skip = entry.outcome == "submitted" and logged.status == "skipped"
            if answer is None or (is_skip and question.required):
                return None
            answers.append(answer)
        try:
            return make_response(
                request, answers, outcome=entry.outcome, source="replay", message=entry.message
            )
        except InvalidReply:
            return None


def rewording_in(entry: LogEntry) -> Request | None:
    """Return the request that Plain Speak made for `entry`, if it holds one whole."""
    if entry.reworded is None or entry.masked:
        return None
    try:
        return as_reworded(Request.model_validate(entry.reworded))
    except InvalidRequest:
        return None


def fitted(logged: LoggedAnswer, question: Question, status: Status) -> Answer | None:
    """Return the logged answer as an answer to `question`, or None if it does not fit."""
    if logged.masked:
        return None
    picks = list(logged.selected)
    labels = {option.label for option in question.options}
    if not labels.issuperset(picks):
        by_text = labels_by_logged_text(labels)
        picks = [pick if pick in labels else by_text.get(squeezed(pick), pick) for pick in picks]
    try:
        return Answer(
            question=question, selected=picks, custom=logged.custom, data=logged.data, status=status
        )
    except InvalidReply:
        return None


def labels_by_logged_text(labels: Iterable[str]) -> dict[str, str]:
    """Return each label by its masked and squeezed text, unless two have the same."""
    texts = {label: squeezed(masked_text(label)) for label in labels}
    uses = Counter(texts.values())
    return {text: label for label, text in texts.items() if uses[text] == 1}


def _logged(answer: Answer, match: str) -> LoggedAnswer:
    question, given = answer.question, content_of(answer)
    control, count = control_of(question), len(question.options)
    # A form's default is masked already, and the code still has its secret at the next run.
    stored = given if given == default_of(question) else control.without_secrets(given)
    return LoggedAnswer(
        id=question.id,
        question=with_header(question),
        note=question.note,
        options=tuple(option.label for option in question.options[:_OPTIONS_LOGGED]),
        ordered=question.ordered,
        option_count=count if count > _OPTIONS_LOGGED else 0,
        call=question.call and question.call.model_dump(),
        match=match,
        selected=answer.selected,
        custom=stored.custom,
        read_as=control.reading(given) if given.custom and stored == given else "",
        data=stored.data,
        status=answer.status,
        masked=stored != given,
    )


def _grounds_of(prompt: Prompt[object]) -> Grounds:
    options = (option for question in prompt.request.questions for option in question.options)
    unshown = {o.label: whole for o in options if (whole := left_out_of_label(o)) is not UNSET}
    objects = fingerprint(unshown) if unshown else None
    if prompt.options.depends_on is not None:
        return Grounds(options=objects, depends_on=value_fingerprint(prompt.options.depends_on))
    evidence = tuple(map(evidence_fingerprint, prompt.evidence))
    return Grounds(options=objects, evidence=evidence, conversation=prompt.conversation)


def _as_parsed_earlier(request: Request, message: str) -> Request | None:
    """Return the request that an earlier parser, which found no options in `message`, made."""
    first, *others = request.questions
    if others or not (first.options and message):
        return None
    from askcard.parsing import open_request, parse  # only an agent's message needs the parser

    asked = request if parse(message) is None else open_request(message)
    question = asked.questions[0].model_copy(update={"options": ()})
    return asked.model_copy(update={"questions": (question,)})


# Logs hold the hashes that the functions below make, so their methods must never change.


def _as_json(request: Request) -> Any:
    """Defaults are left out, so that a field added by a later release changes no hash."""
    return _squeezed_json(request.model_dump(mode="json", exclude_defaults=True))


def _squeezed_json(value: Any) -> Any:
    if isinstance(value, str):
        return squeezed(value)
    if isinstance(value, dict):
        items = ((name, _squeezed_json(item)) for name, item in value.items())
        return {name: item for name, item in items if item != ""}
    return [_squeezed_json(item) for item in value] if isinstance(value, list) else value


def _hash_words(request: dict[str, Any], key: str | None) -> tuple[str, list[str]]:
    """Return a hash of `request`, and one of each question if `key` lets their order change."""
    if key is None:
        return digest(request), [""] * len(request["questions"])
    hashes = []
    for question in request["questions"]:
        options = [option | {"marker": None} for option in question.get("options", [])]
        hashes.append(digest(question | {"options": sorted(options, key=lambda o: o["label"])}))
    # The request's id is that of a tool call, which is new each time.
    return digest([key, request | {"id": None, "questions": sorted(hashes)}]), hashes


def _hash_labels(request: Request, key: str) -> str:
    labels = [sorted(squeezed(option.label) for option in q.options) for q in request.questions]
    return digest([key, labels])


def _version1_matches(request: Request, key: str | None) -> list[str]:
    """Without a key, version 1 made the same match as today."""
    if key is None:
        return []
    words = [(with_header(question), question.note) for question in request.questions]
    return [keyed_match(_hash_labels(request, key), words, request.before, request.after)]


def _hashes(grounds: Grounds) -> object:
    others = [each and each.hash for each in (grounds.options, grounds.depends_on)]
    return [[each.hash for each in grounds.evidence], *others, grounds.conversation]


def _match_without_words(question: dict[str, Any], count: int) -> str:
    """Among `count` questions, one without an id keeps its words: order cannot identify it."""
    options = [[o.get(name, "") for name in _OPTION_PARTS] for o in question.get("options", [])]
    parts = [question.get(name) for name in _QUESTION_PARTS]
    if "ordered" in question:  # picks that were not ranked are no ranking
        parts.append("ordered")
    if count > 1 and "id" not in question:
        parts += [question.get("header"), question["text"]]
    return digest([parts, sorted(options)])
