"""What is asked, as the log knows it: its hashes, and its answers on the way in and out."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from askcard.log.entry import Entry, Kind, LoggedAnswer, digest, squeezed
from askcard.log.version1 import keyed_match
from askcard.model import Answer, Question, Request, Response, Status
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.request import author_of
from askcard.parsing import open_request, parse
from askcard.plain_speak import as_reworded
from askcard.render.compose import make_response
from askcard.text.wording import with_header

_OPTIONS_LOGGED = 200


class Subject:
    def __init__(self, request: Request, key: str | None, kind: Kind, message: str = "") -> None:
        self._message = message
        self.request = request
        self.key = key
        self.kind = kind
        # Defaults are left out, so that a field added by a later release changes no match.
        whole = _spaced(request.model_dump(mode="json", exclude_defaults=True))
        self._question_matches = [""] * len(request.questions)
        if key is None:
            self.match = digest(whole)
        else:  # neither the order counts, nor the id of a tool call
            self._question_matches = list(map(_question_match, whole["questions"]))
            questions = sorted(self._question_matches)
            self.match = digest([key, whole | {"id": None, "questions": questions}])

    @property
    def has_ambiguous_labels(self) -> bool:
        return any(question.has_ambiguous_labels for question in self.request.questions)

    @cached_property
    def labels(self) -> str:
        if self.key is None:
            return ""
        questions = self.request.questions
        return digest([self.key, [sorted(squeezed(o.label) for o in q.options) for q in questions]])

    @cached_property
    def matches(self) -> list[str]:
        """The match of an entry with these very words, in each format version."""
        request = self.request
        earlier = _without_options(request, self._message)
        matches = Subject(earlier, self.key, self.kind).matches if earlier else []
        if self.key is None:
            return [*matches, self.match]
        words = [(with_header(question), question.note) for question in request.questions]
        matches.append(keyed_match(self.labels, words, request.before, request.after))
        return [*matches, self.match]

    def was_answered_in(self, entry: Entry) -> bool:
        """An entry that was replayed through a rewording has the new match, but the old words."""
        words = [squeezed(with_header(question)) for question in self.request.questions]
        return words == [squeezed(answer.question) for answer in entry.answers]

    def logged(self, answers: Sequence[Answer]) -> tuple[LoggedAnswer, ...]:
        is_round = len(answers) == len(self._question_matches) > 1
        matches = self._question_matches if is_round else [""] * len(answers)
        return tuple(map(_logged, answers, matches))

    def paired(self, entry: Entry) -> list[LoggedAnswer]:
        """The entry's answers in the order of these questions, which a key lets change."""
        by_match = defaultdict(list)
        for answer in entry.answers:
            by_match[answer.match].append(answer)
        if sorted(a.match for a in entry.answers) != sorted(self._question_matches):
            return list(entry.answers)
        return [by_match[match].pop(0) for match in self._question_matches]

    def response_from(self, entry: Entry) -> Response | None:
        """None if the entry no longer fits: under a key, a bound or `required` may have changed."""
        if entry.reworded is not None:
            try:
                shown = Subject(
                    as_reworded(Request.model_validate(entry.reworded)), None, self.kind
                )
            except InvalidRequest:
                return None
            return shown.response_from(entry.model_copy(update={"reworded": None}))
        questions = self.request.questions
        if len(entry.answers) != len(questions):
            return None
        answers = []
        for logged, question in zip(self.paired(entry), questions, strict=True):
            answer = fitted(logged, question, logged.status)
            is_skip = entry.outcome == "submitted" and logged.status == "skipped"
            if answer is None or (is_skip and question.required):
                return None
            answers.append(answer)
        try:
            return make_response(
                self.request, answers, outcome=entry.outcome, source="replay", message=entry.message
            )
        except InvalidReply:
            return None


def _without_options(request: Request, message: str) -> Request | None:
    """The message as it was asked while the parser found no options in it."""
    first, *others = request.questions
    if others or not (first.options and message):
        return None
    asked = request if parse(message) is None else open_request(message)
    question = asked.questions[0].model_copy(update={"options": ()})
    return asked.model_copy(update={"questions": (question,)})


def reworded_dump(request: Request) -> dict[str, Any] | None:
    is_reworded = author_of(request) == "rewriter"
    return request.model_dump(mode="json", exclude_defaults=True) if is_reworded else None


def fitted(logged: LoggedAnswer, question: Question, status: Status) -> Answer | None:
    """The logged answer as an answer to `question`; None if it does not fit."""
    labels = {squeezed(option.label): option.label for option in question.options}
    labels |= {option.label: option.label for option in question.options}
    selected = [labels.get(pick) or labels.get(squeezed(pick), pick) for pick in logged.selected]
    try:
        return Answer(question=question, selected=selected, custom=logged.custom, status=status)
    except InvalidReply:
        return None


def _logged(answer: Answer, match: str) -> LoggedAnswer:
    question = answer.question
    count = len(question.options)
    selected, custom = answer.selected, answer.custom
    if isinstance(answer.data, dict):  # version 2 holds an approval's details as picks and text
        if answer.data["edits"]:
            selected += ("Edited",)
            custom = json.dumps(
                {"message": custom, "edits": answer.data["edits"]}, ensure_ascii=False
            )
        if answer.data["always"]:
            selected += ("Allow for the session",)
    return LoggedAnswer(
        id=question.id,
        question=with_header(question),
        note=question.note,
        options=tuple(option.label for option in question.options[:_OPTIONS_LOGGED]),
        option_count=count if count > _OPTIONS_LOGGED else 0,
        call=question.call and question.call.model_dump(mode="json", exclude_defaults=True),
        match=match,
        selected=selected,
        custom=custom,
        status=answer.status,
    )


def _question_match(question: dict[str, Any]) -> str:
    options = [option | {"marker": None} for option in question.get("options", [])]
    return digest(question | {"options": sorted(options, key=lambda option: option["label"])})


def _spaced(value: Any) -> Any:
    """The same value with each run of white space as one space."""
    if isinstance(value, str):
        return squeezed(value)
    if isinstance(value, dict):
        items = ((name, _spaced(item)) for name, item in value.items())
        return {name: item for name, item in items if item != ""}
    return [_spaced(item) for item in value] if isinstance(value, list) else value
