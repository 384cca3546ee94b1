"""Turn an AI agent's question into a card in a notebook, wait, and hand the answer back."""

from askcard.errors import AskError, CannotAsk, InvalidReply, InvalidRequest
from askcard.model import Answer, Option, Question, Request, Response

__all__ = [
    "Answer",
    "AskError",
    "CannotAsk",
    "InvalidReply",
    "InvalidRequest",
    "Option",
    "Question",
    "Request",
    "Response",
]
