"""An offer as the card draws it."""

from pydantic import SerializeAsAny

from askcard.model import Answer, Offer
from askcard.model.base import Synced
from askcard.model.control import ControlState, control_of, starting_state
from askcard.model.response import content_of
from askcard.render.record import short_answer


class OfferedAnswer(Synced):
    """For the question `at`. Without a `state`, only its earlier `wording` is left to show."""

    at: int
    state: SerializeAsAny[ControlState] | None
    # A form's default is no answer of the person's, so the offer may replace it.
    untouched: SerializeAsAny[ControlState]
    answer_html: str
    wording: str


class OfferView(Synced):
    answers: list[OfferedAnswer]
    day: str
    reason: str
    advice: str
    is_filled_in: bool


def state_of(answer: Answer) -> ControlState:
    """Return `answer` as its question's part of a draft."""
    state: ControlState = control_of(answer.question).state_of(content_of(answer))
    return state.model_copy(update={"skipped": answer.status == "skipped"})


def offer_view(offer: Offer) -> OfferView:
    rows = zip(offer.answers, offer.wordings, strict=True)
    answers = [
        OfferedAnswer(
            at=at,
            state=state_of(answer) if answer else None,
            untouched=starting_state(answer.question) if answer else ControlState(),
            answer_html=short_answer(answer) if answer else "",
            wording=wording,
        )
        for at, (answer, wording) in enumerate(rows)
        if answer or wording
    ]
    return OfferView(
        answers=answers,
        day=offer.day,
        reason=offer.reason,
        advice=offer.advice,
        is_filled_in=offer.is_filled_in,
    )
