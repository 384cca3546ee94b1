"""A card as the log knows it: its hashes, and its answers on the way in and out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from askcard.log.entry import Grounds, LogEntry, LoggedAnswer, squeezed
from askcard.log.older import keyed_match
from askcard.model import Answer, Question, Request, Response, Status
from askcard.model.call import masked_call
from askcard.model.control import control_of, default_of
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.prompt import Kind
from askcard.model.response import content_of
from askcard.model.secrets import masked_text
from askcard.parsing import open_request, parse
from askcard.plain_speak import as_reworded
from askcard.render.compose import make_response
from askcard.text.fingerprint import digest
from askcard.text.wording import with_header

_OPTIONS_LOGGED = 200
# With a key and `depends_on`, only these parts of a question and of an option must stay the same.
_QUESTION_PARTS = ("id", "type", "multi")
_OPTION_PARTS = ("label", "description")


class Subject:
    """`words` is a hash of the request, and `match` one of all that the decision rests on.

    `message` is the agent's, if the request was read from one.
    """

    def __init__(
        self, request: Request, key: str | None, kind: Kind, grounds: Grounds, message: str = ""
    ) -> None:
        self.request = request
        self.key = key
        self.kind = kind
        self.grounds = grounds
        self._message = message
        # Defaults are left out, so that a field added by a later release changes no match.
        whole = _squeezed_json(request.model_dump(mode="json", exclude_defaults=True))
        if kind == "approval":  # never matched, and a hash of its arguments could betray a secret
            whole = {"questions": [{"text": question.text} for question in request.questions]}
        questions = whole["questions"]
        self._question_words = [""] * len(questions)
        if key is None:
            self.words = digest(whole)
        else:  # neither the order counts, nor the id of a tool call
            self._question_words = list(map(_question_match, questions))
            unordered = whole | {"id": None, "questions": sorted(self._question_words)}
            self.words = digest([key, unordered])
        self._question_matches = self._question_words
        basis: object = self.words
        if key is not None and grounds.depends_on and kind == "question":
            self._question_matches = [_match_without_words(q, len(questions)) for q in questions]
            basis = [key, sorted(self._question_matches)]
        self.match = self.words if grounds == Grounds() else digest([basis, _hashes(grounds)])

    @property
    def is_replayable(self) -> bool:
        return self.kind == "question" or (self.kind == "consent" and self.key is not None)

    @property
    def doubt(self) -> str:
        """Why no answer to this card can be replayed, in a sentence; "" if one can."""
        if unknown := [each.type for each in self.grounds.fingerprints if not each.hash]:
            return f"askcard cannot tell whether the {unknown[0]} that it rests on has changed."
        if any(question.has_ambiguous_labels for question in self.request.questions):
            return "Several options have the same name, so a label may not mean what it did."
        return ""

    @cached_property
    def labels(self) -> str:
        if self.key is None:
            return ""
        questions = self.request.questions
        return digest([self.key, [sorted(squeezed(o.label) for o in q.options) for q in questions]])

    @cached_property
    def word_matches(self) -> list[str]:
        """The match of an entry with these very words and no grounds, in each format version."""
        request, matches = self.request, []
        if earlier := _without_options(request, self._message):
            matches = Subject(earlier, self.key, self.kind, Grounds()).word_matches
        if self.key is not None:
            words = [(with_header(question), question.note) for question in request.questions]
            matches.append(keyed_match(self.labels, words, request.before, request.after))
        return [*matches, self.words]

    @cached_property
    def matches(self) -> list[str]:
        """The matches of the entries that were answered for this very card."""
        grounds = self.grounds
        if grounds == Grounds():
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
        box = self.request.model_copy(update={"id": conversation})
        return [*self.word_matches, Subject(box, None, self.kind, Grounds()).words]

    def has_words_of(self, entry: LogEntry) -> bool:
        return (entry.words or entry.match) in self.word_matches

    def answer_matches(self, count: int) -> list[str]:
        """Return the `match` for each of `count` answers. Only those of a round have one."""
        return self._question_matches if count == len(self._question_matches) > 1 else [""] * count

    def logged(self, answers: Sequence[Answer]) -> tuple[LoggedAnswer, ...]:
        return tuple(map(_logged, answers, self.answer_matches(len(answers))))

    def paired(self, entry: LogEntry) -> list[LoggedAnswer]:
        """Return the entry's answers in the order of these questions, which a key lets change."""
        stored = sorted(answer.match for answer in entry.answers)
        matches = self._question_matches
        if stored != sorted(matches):  # it may have been answered without `depends_on`
            matches = self._question_words
        if stored != sorted(matches):
            return list(entry.answers)
        by_match = defaultdict(list)
        for answer in entry.answers:
            by_match[answer.match].append(answer)
        return [by_match[match].pop(0) for match in matches]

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
    selected = list(logged.selected)
    labels = {option.label for option in question.options}
    if not labels.issuperset(selected):  # white space differs, or the log has a secret masked
        as_logged = {label: squeezed(masked_text(label)) for label in labels}
        uses = Counter(as_logged.values())
        by_text = {text: label for label, text in as_logged.items() if uses[text] == 1}
        selected = [p if p in labels else by_text.get(squeezed(p), p) for p in selected]
    try:
        return Answer(
            question=question,
            selected=selected,
            custom=logged.custom,
            data=logged.data,
            status=status,
        )
    except InvalidReply:
        return None


def _logged(answer: Answer, match: str) -> LoggedAnswer:
    question = answer.question
    count = len(question.options)
    given = content_of(answer)
    # A form's default is masked already, and the code still has its secret at the next run.
    stored = given if given == default_of(question) else control_of(question).without_secrets(given)
    call = question.call and masked_call(question.call)[0]
    return LoggedAnswer(
        id=question.id,
        question=with_header(question),
        note=question.note,
        options=tuple(option.label for option in question.options[:_OPTIONS_LOGGED]),
        ordered=question.ordered,
        option_count=count if count > _OPTIONS_LOGGED else 0,
        call=call and call.model_dump(mode="json", exclude_defaults=True),
        match=match,
        selected=answer.selected,
        custom=stored.custom,
        data=stored.data,
        status=answer.status,
        masked=stored != given,
    )


def _without_options(request: Request, message: str) -> Request | None:
    """Return the request that an earlier parser, which found no options in `message`, made."""
    first, *others = request.questions
    if others or not (first.options and message):
        return None
    asked = request if parse(message) is None else open_request(message)
    question = asked.questions[0].model_copy(update={"options": ()})
    return asked.model_copy(update={"questions": (question,)})


def _hashes(grounds: Grounds) -> object:
    others = [each and each.hash for each in (grounds.options, grounds.depends_on)]
    return [[each.hash for each in grounds.evidence], *others, grounds.conversation]


def _question_match(question: dict[str, Any]) -> str:
    options = [option | {"marker": None} for option in question.get("options", [])]
    return digest(question | {"options": sorted(options, key=lambda option: option["label"])})


def _match_without_words(question: dict[str, Any], count: int) -> str:
    """Among `count` questions, one without an id keeps its words: order cannot identify it."""
    options = [[o.get(name, "") for name in _OPTION_PARTS] for o in question.get("options", [])]
    parts = [question.get(name) for name in _QUESTION_PARTS]
    if "ordered" in question:  # picks that were not ranked are no ranking
        parts.append("ordered")
    if count > 1 and "id" not in question:
        parts += [question.get("header"), question["text"]]
    return digest([parts, sorted(options)])


def _squeezed_json(value: Any) -> Any:
    """Return the same value with each run of white space as one space."""
    if isinstance(value, str):
        return squeezed(value)
    if isinstance(value, dict):
        items = ((name, _squeezed_json(item)) for name, item in value.items())
        return {name: item for name, item in items if item != ""}
    return [_squeezed_json(item) for item in value] if isinstance(value, list) else value
