"""Responses to a request, written briefly."""

from askcard import Answer
from askcard.render.compose import make_response

SKIP = {}
UNANSWERED = {
    "declined": "declined to answer",
    "timed_out": "timed out",
    "cancelled": "were cancelled",
    "not_asked": "was not asked",
}


def pick(*labels, **fields):
    return {"selected": labels, **fields}


def typed(text):
    return {"custom": text}


def reply(wire, payload, *answers, **ending):
    """What `wire` sends back when the questions of `payload` get these answers."""
    request = wire.to_request(payload)
    given = [
        Answer(question=question, **fields)
        for question, fields in zip(request.questions, answers, strict=bool(answers))
    ]
    return wire.from_response(make_response(request, given or None, **ending), payload)
