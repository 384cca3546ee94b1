"""Asks a request through a host that shows one single-choice question of three options."""

from collections.abc import Callable, Sequence

from askcard.decisions.entries import is_skip_label
from askcard.decisions.text import with_names_as_code
from askcard.hosts.terminal.console import say
from askcard.hosts.terminal.shapes import shape_of
from askcard.model import Answer, Option, Question, Request, Response, Source, limits
from askcard.model.control import Content, problem_with
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.request import with_check
from askcard.render.compose import make_response
from askcard.text.wording import paragraphs

_SLOTS = 3
_MOST_FOR_ONE_CALL = 4
_TRIES = 3
_INCLUDE, _LEAVE_OUT, _ANOTHER = "Include", "Skip", "Another candidate"
_BY_NAME = "To choose one of these instead, reply with its name."
_SINGLE_CHOICE = {"multi": False, "allow_several": False, "min_picks": None, "max_picks": None}
# A name typed as text must get through, whatever the question's own rules for text.
_ANY_TEXT = {"type": str} | dict.fromkeys(["min", "max", "min_length", "max_length", "format"])
_LEAST_PERSONAL_FIRST: list[Source] = ["policy", "code", "replay", "person"]


def ask_in_threes(request: Request, ask: Callable[[Request], Response]) -> Response:
    """Fits `request` to a host of three single-choice options, and joins the answers again.

    Args:
        request: The questions, of any size.
        ask: Gets each fitted request, which holds one question, and returns the host's Response.

    Raises:
        InvalidRequest: A question asks for a ranking.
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
    if any(question.ordered for question in request.questions):
        raise InvalidRequest("ordered: a host of single choices cannot ask for a ranking")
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
    """Asks each question of `request` in as many calls of `ask` as it takes."""

    def __init__(self, request: Request, ask: Callable[[Request], Response]) -> None:
        # A form's check needs all of its answers, so only the joined response must pass it.
        self._request = with_check(request, None)
        self._ask = ask
        self.responses: list[Response] = []
        # What was typed in place of Include or Skip. It belongs to no answer.
        self.stray_words: list[str] = []

    def answer(self, question: Question) -> Answer:
        if len(question.options) <= _SLOTS and not (question.multi or question.allow_several):
            return self._call(question)
        problem: str | None = None
        for _ in range(_TRIES):
            calls_before = len(self.responses)
            shown = question.model_copy(update={"note": paragraphs(problem or "", question.note)})
            content = self._pick_several(shown) if question.multi else self._pick_one(shown)
            problem = problem_with(question, content)
            if problem is None:
                break
        else:
            raise InvalidReply(f"{question.text} {problem} Asked {_TRIES} times; giving up.")
        answer = Answer(question=question, selected=content.selected, custom=content.custom)
        statuses = {response.answers[0].status for response in self.responses[calls_before:]}
        if "defaulted" in statuses and answer.status != "skipped":
            answer = answer.model_copy(update={"status": "defaulted"})
        if question.multi and question.options:
            say(
                f"{question.text} → {', '.join(answer.selected) or answer.custom or 'not answered'}"
            )
        return answer

    def _call(self, question: Question) -> Answer:
        # The prose is shown once, and an id would make two calls share a draft.
        prose = {"before": "", "after": ""} if self.responses else {}
        update = {"questions": (question,), "id": None, **prose}
        response = self._ask(self._request.model_copy(update=update))
        if response.outcome != "submitted":
            raise _NotSubmitted(response)
        self.responses.append(response)
        return response.answers[0]

    def _call_changed(self, question: Question, **changes: object) -> Content:
        """Ask `question` as a single choice, with `changes` to its fields."""
        answer = self._call(Question.model_validate(dict(question) | _SINGLE_CHOICE | changes))
        return Content(answer.selected, answer.custom)

    def _pick_one(self, question: Question) -> Content:
        """Offer the best candidates and the one that skips. Many take a second call."""
        if len(question.options) <= _SLOTS:
            return self._call_changed(question)
        ranked = sorted(question.options, key=lambda option: not option.recommended)
        skip = [option for option in ranked if is_skip_label(option.label)][:1]
        rest = [option for option in ranked if option not in skip]
        room, words = _SLOTS - len(skip), ""
        if len(rest) > _MOST_FOR_ONE_CALL:
            best, rest = rest[: room - 1], rest[room - 1 :]
            another = _another(rest, question)
            first = self._offer(question, [*best, another, *skip], [])
            if first.selected != (another.label,):
                return first
            words = first.custom
            if named := shape_of(question).named_by(words):
                return Content(named)
        last = self._offer(question, [*rest[:room], *skip], rest[room:])
        return Content(last.selected, "\n".join(filter(None, [words, last.custom])))

    def _offer(self, question: Question, slots: list[Option], others: list[Option]) -> Content:
        """Ask with `slots` as the options. `others` are listed, and picked by typing a name."""
        changes: dict[str, object] = {"allow_custom": True, **_ANY_TEXT}
        if others:
            lines = [": ".join(filter(None, [f"- {o.label}", o.description])) for o in others]
            changes |= _extended(question, "\n".join([*lines, "", _BY_NAME]))
        options = sorted(slots, key=lambda option: not option.recommended)
        content = self._call_changed(question, options=options, **changes)
        if not content.selected and (named := shape_of(question).named_by(content.custom)):
            return Content(named)
        return content

    def _pick_several(self, question: Question) -> Content:
        """Ask Include or Skip for each candidate. With none included, pick the one that skips."""
        skips = [option.label for option in question.options if is_skip_label(option.label)]
        candidates = [option for option in question.options if option.label not in skips]
        if not candidates:
            return self._pick_one(question)
        is_advised = any(option.recommended for option in question.options)
        included, words = [], []
        for option in candidates:
            wording = _extended(question, f"Include {option.label}?")
            content = self._call_changed(question, options=_sides(option, is_advised), **wording)
            if content.custom:
                words.append(f"{option.label}: {content.custom}")
            if not content.selected:  # without this one the set is unknown, and is not guessed
                self.stray_words += words
                return Content()
            if content.selected == (_INCLUDE,):
                included.append(option.label)
        return Content(tuple(included or skips[:1]), "\n".join(words))


def _sides(option: Option, is_advised: bool) -> list[Option]:
    """Include and Skip for one `option`, the recommended first."""
    include = option.model_copy(update={"label": _INCLUDE, "marker": None})
    leave_out = Option(
        label=_LEAVE_OUT,
        description=f"Go without {option.label}: neither its benefit nor its cost.",
        recommended=is_advised and not option.recommended,
    )
    return [leave_out, include] if leave_out.recommended else [include, leave_out]


def _another(others: Sequence[Option], question: Question) -> Option:
    """The option that leads on to `others`, under a label that `question` does not use."""
    label = _ANOTHER
    while any(option.label == label for option in question.options):
        label += "…"
    return Option(
        label=label, description=f"Choose next among: {', '.join(o.label for o in others)}"
    )


def _extended(question: Question, addition: str) -> dict[str, object]:
    """The fields that put `addition` in the question's text, or in its note if too long."""
    addition = with_names_as_code(addition)
    text = f"{question.text}\n\n{addition}"
    if len(text) <= limits.MAX_QUESTION_CHARS:
        return {"text": text}
    return {"note": paragraphs(addition, question.note)}
