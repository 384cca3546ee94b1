"""The frozen types that every other layer speaks."""

from askcard.model.request import Option, Question, Request
from askcard.model.response import Answer, Outcome, Response, Source, Status

__all__ = ["Answer", "Option", "Outcome", "Question", "Request", "Response", "Source", "Status"]
