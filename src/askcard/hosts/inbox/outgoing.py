"""Turns a prompt into the files of an inbox, and checks each reply that comes back.

The caller's objects and secrets stay in the job. A reply names options by their stored labels.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from askcard.card.draft import problems_in
from askcard.controls import control_type
from askcard.controls.review import ReviewControl, portable
from askcard.controls.review.sheet import Sheet, decisions_in
from askcard.hosts.inbox.inert import inert_html, stored_form
from askcard.hosts.inbox.stored import (
    EvidenceFile,
    ReplyFile,
    StoredAnswer,
    StoredField,
    StoredOffer,
    VerdictFile,
)
from askcard.model import Answer, Offer, Question, Request, Response
from askcard.model.call import masked_call
from askcard.model.control import (
    Content,
    control_of,
    default_of,
    fallback,
    problem_with,
    takes_secret,
)
from askcard.model.limits import size_problem
from askcard.model.option import preview_maker
from askcard.model.prompt import Prompt
from askcard.model.request import author_of
from askcard.model.response import answer_of, content_of, through_inbox
from askcard.model.secrets import masked_text
from askcard.render.compose import make_response
from askcard.render.masking import summary_of, without_secrets

_PREVIEWS_DRAWN = 12


def why_not_carried(prompt: Prompt[object]) -> str:
    """Why the inbox cannot hold this prompt; "" if it can."""
    for question in prompt.request.questions:
        control = control_of(question)
        if type(control) not in (control_type(question), ReviewControl):
            return "The inbox cannot carry this kind of question."
        if takes_secret(control) and not default_of(question):
            return "It asks for a secret, which the inbox does not store."
    return ""


def draw_previews(request: Request) -> tuple[tuple[str, ...], ...]:
    """Draw the previews that Python makes, where a question has few enough options."""
    drawn = []
    for question in request.questions:
        options = question.options
        is_drawn = len(options) <= _PREVIEWS_DRAWN and any(map(preview_maker, options))
        previews = map(control_of(question).preview, range(len(options)) if is_drawn else ())
        drawn.append(tuple(inert_html(preview.html) for preview in previews))
    return tuple(drawn) if any(drawn) else ()


class Outgoing:
    """A prompt as the job holds it: it writes the stored form, and checks each reply."""

    def __init__(self, prompt: Prompt[object]) -> None:
        self._prompt = prompt
        self._request = request = prompt.request
        self._masked = without_secrets(make_response(request, outcome="cancelled")).request
        pairs = zip(request.questions, self._masked.questions, strict=True)
        # For each question, the stored label of each real one.
        self._labels = [_stored_labels(real, masked) for real, masked in pairs]
        first = control_of(request.questions[0])
        self._review = first if isinstance(first, ReviewControl) else None
        self._rows: tuple[str, ...] = ()
        if self._review:
            table = self._review.sheet.table
            self._rows = tuple(table.hashes(range(len(table))))

    def card(self) -> dict[str, Any]:
        """The fields of a QuestionFile that say what is asked."""
        request = self._masked.model_dump(mode="json", exclude_defaults=True)
        fields = []
        for at, question in enumerate(self._request.questions):
            stored = request["questions"][at]
            labels = self._labels[at].values()
            for option, label in zip(stored.get("options", ()), labels, strict=True):
                option["label"] = label
            if question.call:
                stored["call"] = masked_call(question.call)[0].model_dump(mode="json")
            if field := control_of(question).field:
                fields.append(
                    StoredField(
                        default=field.default and self._stored(at, answer_of(question, None)),
                        description=masked_text(field.description),
                        takes_spaces=field.takes_spaces,
                    )
                )
        return {
            "summary": summary_of(self._request),
            "kind": self._prompt.kind,
            "request": request,
            "written_by": author_of(self._request),
            "layout": self._prompt.options.layout,
            "fields": fields,
            "rows": self._rows,
        }

    def evidence(self, id: str, previews: tuple[tuple[str, ...], ...]) -> EvidenceFile:
        forms = [stored_form(exhibit) for exhibit in self._prompt.evidence]
        return EvidenceFile(
            version=1,
            id=id,
            html=tuple(html for html, _ in forms),
            text=tuple(text for _, text in forms),
            previews=previews,
            review=portable.as_json(self._review) if self._review else None,
        )

    def offer(self, offer: Offer) -> StoredOffer:
        answers = (each and self._stored(at, each) for at, each in enumerate(offer.answers))
        return StoredOffer(
            answers=tuple(answers),
            wordings=tuple(map(masked_text, offer.wordings)),
            when=offer.when,
            reason=masked_text(offer.reason),
            is_filled_in=offer.is_filled_in,
        )

    def check(self, reply: ReplyFile) -> Response | VerdictFile:
        """Return `reply` as a Response, or the verdict that says why it is refused."""
        request, refusal = self._request, partial(VerdictFile, version=1, id=reply.id)
        if len(reply.answers) != len(request.questions):
            return refusal(problem="This reply is to other questions.")
        if reply.outcome == "declined":
            if problem := size_problem(reply.message):
                return refusal(problem=problem)
            response = make_response(request, outcome="declined", message=reply.message)
            return through_inbox(response, reply.author)
        given = [self._content(at, stored) for at, stored in enumerate(reply.answers)]
        pairs = list(zip(request.questions, given, strict=True))
        contents = [content or fallback(question) or Content() for question, content in pairs]
        problems, overall = problems_in(contents, request)
        if overall or any(problems):
            return refusal(problems=tuple(map(masked_text, problems)), problem=masked_text(overall))
        answers = [answer_of(question, content) for question, content in pairs]
        return through_inbox(make_response(request, answers), reply.author)

    def offer_of(self, reply: ReplyFile, rows: Sequence[str], reason: str) -> Offer | None:
        """Return the answers of `reply` that still fit, as an offer.

        For a review, add them to its rows instead, and return None.
        """
        questions = self._request.questions
        if reply.outcome != "submitted" or len(reply.answers) != len(questions):
            return None
        if self._review:
            self._offer_rows(self._review.sheet, reply.answers[0].data, rows)
            return None
        contents = (self._content(at, stored) for at, stored in enumerate(reply.answers))
        answers = tuple(map(answer_if_it_fits, questions, contents))
        return Offer(answers, ("",) * len(answers), reply.time, reason) if any(answers) else None

    def _offer_rows(self, sheet: Sheet, data: object, rows: Sequence[str]) -> None:
        """Offer each decision in `data` for the row that has the same hash as it had in `rows`."""
        with suppress(ValueError):
            decisions, uses = decisions_in(data), Counter(rows)
            pairs = zip(rows, range(len(decisions.verdicts)), strict=True)
            earlier = {row: decisions[at] for row, at in pairs if uses[row] == 1}
            for at in sheet.settled.undecided():
                decision = earlier.get(self._rows[at])
                if decision and decision.verdict and not sheet.row_problem(decision):
                    sheet.offers.setdefault(at, decision)

    def _stored(self, at: int, answer: Answer) -> StoredAnswer:
        """Return the `answer` to question `at`, with its stored labels and without secrets."""
        content = control_of(answer.question).without_secrets(content_of(answer))
        selected = tuple(self._labels[at].get(label, label) for label in content.selected)
        return StoredAnswer(**content._replace(selected=selected)._asdict(), status=answer.status)

    def _content(self, at: int, stored: StoredAnswer) -> Content | None:
        """The inverse of `_stored`. None for a default, which may have had secrets masked."""
        if stored.status == "defaulted":
            default = self._stored(at, answer_of(self._request.questions[at], None))
            if stored == default:
                return None
        real = {label: real for real, label in self._labels[at].items()}
        selected = tuple(real.get(label, label) for label in stored.selected)
        is_blank = not stored.custom.strip() and (selected or stored.status == "skipped")
        return Content(selected, "" if is_blank else stored.custom, stored.data)


def _stored_labels(real: Question, masked: Question) -> dict[str, str]:
    """Labels that differ only in a secret are numbered, since each must name one option."""
    uses = Counter(option.label for option in masked.options)
    pairs = enumerate(zip(real.options, masked.options, strict=True), 1)
    return {
        option.label: shown.label if uses[shown.label] == 1 else f"{shown.label} ({number})"
        for number, (option, shown) in pairs
    }


def answer_if_it_fits(question: Question, content: Content | None) -> Answer | None:
    if content is None or content.is_blank or problem_with(question, content):
        return None
    return answer_of(question, content)
