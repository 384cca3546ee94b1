"""The frozen types that every other layer speaks."""

from askcard.model.offer import Offer
from askcard.model.option import Option
from askcard.model.request import Question, Request
from askcard.model.response import Answer, Outcome, Response, Source, Status

__all__ = [
    "Answer",
    "Offer",
    "Option",
    "Outcome",
    "Question",
    "Request",
    "Response",
    "Source",
    "Status",
]
