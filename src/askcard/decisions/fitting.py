"""Asks a request through a host that shows one single-choice question of three options."""

from collections.abc import Callable, Sequence

from askcard.decisions.entries import is_skip_label
from askcard.decisions.text import with_names_as_code
from askcard.hosts.terminal.console import say
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.model import Answer, Option, Question, Request, Response, Source, limits
from askcard.model.control import Content, problem_with
from askcard.model.errors import InvalidReply
from askcard.render.compose import make_response
from askcard.text.wording import paragraphs

_SLOTS = 3
_MOST_FOR_ONE_CALL = 4
_TRIES = 3
_INCLUDE, _LEAVE_OUT, _ANOTHER = "Include", "Skip", "Another candidate"
_BY_NAME = "To choose one of these instead, reply with its name."
_LEAST_PERSONAL_FIRST: list[Source] = ["policy", "code", "replay", "person"]


def ask_in_threes(request: Request, ask: Callable[[Request], Response]) -> Response:
    """Fits `request` to a host of three single-choice options, and joins the answers again.

    Args:
        request: The questions, of any size.
        ask: Gets each fitted request, which holds one question, and returns the host's Response.

    Raises:
        InvalidReply: The answers broke a question's own rules three times running.

    Example:
        >>> from askcard import Question, Request, decisions, parse_reply
        >>> request = Request([Question("Which formats?", options=["CSV", "JSON"], multi=True)])
        >>> replies = iter(["Skip", "Include"])
        >>> response = decisions.ask_in_threes(request, lambda one: parse_reply(one, next(replies)))
        Which formats? → JSON
        >>> response.answers[0].selected
        ('JSON',)
    """
    host = _ThreeOptionHost(request, ask)
    try:
        answers = [host.answer(question) for question in request.questions]
    except _NotSubmitted as ended:
        last = ended.response
        # No answer goes with such an outcome, so what was typed earlier goes in its message.
        earlier = [response.answers[0] for response in host.responses]
        typed = [f"{answer.question.text} {answer.custom}" for answer in earlier if answer.custom]
        message = "\n".join(filter(None, [*typed, last.message]))
        return make_response(request, outcome=last.outcome, source=last.source, message=message)
    source = min((response.source for response in host.responses), key=_LEAST_PERSONAL_FIRST.index)
    return make_response(request, answers, source=source, message="\n".join(host.stray_words))


class _NotSubmitted(Exception):
    def __init__(self, response: Response) -> None:
        self.response = response


class _ThreeOptionHost:
    def __init__(self, request: Request, ask: Callable[[Request], Response]) -> None:
        self._request = request
        self._ask = ask
        self.responses: list[Response] = []
        self.stray_words: list[str] = []

    def answer(self, question: Question) -> Answer:
        problem: str | None = None
        for _ in range(_TRIES):
            calls_before = len(self.responses)
            shown = question.model_copy(update={"note": paragraphs(problem or "", question.note)})
            selected, custom = self._several(shown) if question.multi else self._one(shown)
            problem = problem_with(question, Content(selected, custom))
            if problem is None:
                break
        else:
            raise InvalidReply(f"{question.text} {problem} Asked {_TRIES} times; giving up.")
        answer = Answer(question=question, selected=selected, custom=custom)
        statuses = {response.answers[0].status for response in self.responses[calls_before:]}
        if "defaulted" in statuses and answer.status != "skipped":
            answer = answer.model_copy(update={"status": "defaulted"})
        if question.multi and question.options:
            say(f"{question.text} → {', '.join(selected) or custom or 'not answered'}")
        return answer

    def _call(self, question: Question, options: Sequence[Option], **changes: object) -> Answer:
        single = {"multi": False, "allow_several": False, "min_picks": None, "max_picks": None}
        fitted = Question.model_validate(
            {**dict(question), **single, "options": options, **changes}
        )
        # The prose is shown once, and an id would make two calls share a draft.
        prose = {"before": "", "after": ""} if self.responses else {}
        update = {"questions": (fitted,), "id": None, **prose}
        response = self._ask(self._request.model_copy(update=update))
        if response.outcome != "submitted":
            raise _NotSubmitted(response)
        self.responses.append(response)
        return response.answers[0]

    def _one(self, question: Question) -> tuple[tuple[str, ...], str]:
        if len(question.options) <= _SLOTS:
            answer = self._call(question, question.options)
            return answer.selected, answer.custom
        ranked = sorted(question.options, key=lambda option: not option.recommended)
        way_out = [option for option in ranked if is_skip_label(option.label)][:1]
        genuine = [option for option in ranked if option not in way_out]
        room, words = _SLOTS - len(way_out), ""
        if len(genuine) > _MOST_FOR_ONE_CALL:
            first, genuine = genuine[: room - 1], genuine[room - 1 :]
            another = _another(genuine, question)
            selected, words = self._pick(question, [*first, another, *way_out], [])
            if selected != (another.label,):
                return selected, words
            if named := shape_of(question).named_by(words):
                return named, ""
        selected, more = self._pick(question, [*genuine[:room], *way_out], genuine[room:])
        return selected, "\n".join(filter(None, [words, more]))

    def _pick(
        self, question: Question, slots: list[Option], others: list[Option]
    ) -> tuple[tuple[str, ...], str]:
        changes: dict[str, object] = {"allow_custom": True, **_ANY_TEXT}
        if others:
            lines = [": ".join(filter(None, [f"- {o.label}", o.description])) for o in others]
            changes |= _extended(question, "\n".join([*lines, "", _BY_NAME]))
        answer = self._call(question, sorted(slots, key=lambda o: not o.recommended), **changes)
        if not answer.selected and (named := shape_of(question).named_by(answer.custom)):
            return named, ""
        return answer.selected, answer.custom

    def _several(self, question: Question) -> tuple[tuple[str, ...], str]:
        way_out = [option.label for option in question.options if is_skip_label(option.label)]
        genuine = [option for option in question.options if option.label not in way_out]
        if not genuine:
            return self._one(question)
        is_advised = any(option.recommended for option in question.options)
        included, words = [], []
        for option in genuine:
            sides = _sides(option, is_advised)
            answer = self._call(question, sides, **_extended(question, f"Include {option.label}?"))
            words += [f"{option.label}: {answer.custom}"] if answer.custom else []
            if not answer.selected:  # without this one the set is unknown, and is not guessed
                self.stray_words += words
                return (), ""
            included += [option.label] if answer.selected == (_INCLUDE,) else []
        return tuple(included or way_out[:1]), "\n".join(words)


# A name typed as text must get through, whatever the question's own rules for text.
_ANY_TEXT = {"type": str} | dict.fromkeys(["min", "max", "min_length", "max_length", "format"])


def _sides(option: Option, is_advised: bool) -> list[Option]:
    include = option.model_copy(update={"label": _INCLUDE, "marker": None})
    leave_out = Option(
        label=_LEAVE_OUT,
        description=f"Go without {option.label}: neither its benefit nor its cost.",
        recommended=is_advised and not option.recommended,
    )
    return [leave_out, include] if leave_out.recommended else [include, leave_out]


def _another(others: Sequence[Option], question: Question) -> Option:
    label = _ANOTHER
    while any(option.label == label for option in question.options):
        label += "…"
    return Option(
        label=label, description=f"Choose next among: {', '.join(o.label for o in others)}"
    )


def _extended(question: Question, addition: str) -> dict[str, object]:
    """`addition` in the question's text, or in its note where the text would be too long."""
    addition = with_names_as_code(addition)
    text = f"{question.text}\n\n{addition}"
    if len(text) <= limits.MAX_QUESTION_CHARS:
        return {"text": text}
    return {"note": paragraphs(addition, question.note)}
