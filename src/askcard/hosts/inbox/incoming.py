"""Rebuilds a prompt, its offer and its draft from the files of an inbox."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from askcard.controls import control_type
from askcard.controls.review import ReviewControl, portable
from askcard.hosts.inbox.folder import Folder, UnreadableFile
from askcard.hosts.inbox.inert import inert_html
from askcard.hosts.inbox.outgoing import answer_if_it_fits
from askcard.hosts.inbox.stored import DraftFile, EvidenceFile, QuestionFile, ReplyFile, StoredOffer
from askcard.model import Offer, Question, Request, Response
from askcard.model.control import Content, ControlState, FormField, attach, control_of
from askcard.model.option import with_preview_maker
from askcard.model.prompt import AskOptions, Prompt, as_it_is
from askcard.model.request import with_evidence_text, written_by
from askcard.model.response import content_of
from askcard.text.evidence import DrawnExhibit


class _StoredPreview(NamedTuple):
    html: str

    def _repr_html_(self) -> str:
        return inert_html(self.html)


def read_prompt(
    folder: Folder, stored: QuestionFile, kept: ReplyFile | None = None
) -> tuple[Prompt[Response], Offer | None]:
    """Return the prompt and its offer, which is the reply `kept` if that is to be changed.

    Raises UnreadableFile.
    """
    id = stored.id
    evidence = folder.read(id, "evidence", EvidenceFile) or EvidenceFile(version=1, id=id)
    exhibits = tuple(DrawnExhibit(inert_html(html)) for html in evidence.html)
    try:
        request = with_evidence_text(_request(stored, evidence), evidence.text)
        offer = _offer_to_change(request, kept) if kept else _offer(request, stored.offer)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableFile(f"{folder.file(id, 'question')} is ignored: {error}") from None
    options = AskOptions(layout=stored.layout)
    return Prompt(request, as_it_is, options, kind=stored.kind, evidence=exhibits), offer


def read_draft(folder: Folder, id: str, question: Question) -> ControlState | None:
    """Return the state that a half-done review was left in, if it still fits `question`."""
    review, draft = control_of(question), folder.read_if_sound(id, "draft", DraftFile)
    if not (draft and isinstance(review, ReviewControl)) or review.problem(
        Content(data=draft.data)
    ):
        return None
    typed, settled = review.decisions(Content(data=draft.data)), review.sheet.settled
    for at in typed.undecided():
        if settled.verdicts[at]:  # the log has settled this row since the draft
            typed[at] = settled[at]
    return review.state_of(Content(data=typed.as_data()))


def _request(stored: QuestionFile, evidence: EvidenceFile) -> Request:
    request = Request.model_validate(stored.request)
    questions = list(request.questions)
    for at, previews in enumerate(evidence.previews[: len(questions)]):
        if previews:
            questions[at] = _with_previews(questions[at], previews)
    if evidence.review is not None:
        questions[0] = portable.from_json(questions[0], evidence.review)
    elif stored.rows:
        raise ValueError("the rows of its review are missing")
    if stored.fields:
        for question, field in zip(questions, stored.fields, strict=True):
            default = field.default.content if field.default else None
            about = FormField(default, None, field.description, field.takes_spaces)
            attach(control_type(question)(question, about))
    request = request.model_copy(update={"questions": tuple(questions)})
    return written_by(stored.written_by, request)


def _with_previews(question: Question, previews: Sequence[str]) -> Question:
    def maker(html: str) -> Callable[[object], object]:
        return lambda _value: _StoredPreview(html)

    pairs = zip(question.options, previews, strict=True)
    options = tuple(with_preview_maker(option, maker(html)) for option, html in pairs)
    return question.model_copy(update={"options": options})


def _offer(request: Request, offer: StoredOffer | None) -> Offer | None:
    if offer is None:
        return None
    rows = zip(request.questions, offer.answers, offer.wordings, strict=True)
    answers = tuple(answer_if_it_fits(q, each.content if each else None) for q, each, _ in rows)
    return Offer(answers, offer.wordings, offer.when, offer.reason, offer.is_filled_in)


def _offer_to_change(request: Request, kept: ReplyFile) -> Offer | None:
    """A review needs no offer: it is opened again with the kept verdicts in its rows."""
    if kept.outcome != "submitted":
        return None
    answers = kept.response_to(request).answers
    if isinstance(review := control_of(request.questions[0]), ReviewControl):
        review.sheet.settled = review.decisions(content_of(answers[0]))
        review.sheet.is_reopened = True
        return None
    return Offer(answers, ("",) * len(answers), kept.time, "")
