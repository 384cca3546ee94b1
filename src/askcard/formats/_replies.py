"""What the replies to every host have in common."""

from askcard.model import Answer, Request, Response
from askcard.model.errors import InvalidReply
from askcard.render.compose import recompose

_DEFAULT_REMARK = "This is the recommended default; the user did not pick it."
_SOURCE_REMARKS = {
    "replay": "This is a replay of the user's earlier answer; they were not asked again.",
    "policy": "Nobody could be asked, so a policy gave this answer.",
}
_SKIP_REMARKS = {
    "replay": "Skipped in a replay of the user's earlier answers; they were not asked again.",
    "policy": "Skipped by a policy, because nobody could be asked.",
}


def require_match(response: Response, asked: Request) -> None:
    """Answers are paired with the payload by position, so it must be the one that was asked."""
    if response.request.questions != asked.questions:
        raise InvalidReply(
            "response: answers other questions than this payload's; "
            "pass the payload that was given to to_request()"
        )


def picks(answer: Answer) -> list[str]:
    """The labels picked, in the order that they were offered unless they are ranked."""
    if answer.question.ordered:
        return list(answer.selected)
    picked = set(answer.selected)
    return [option.label for option in answer.question.options if option.label in picked]


def remarks(answer: Answer, response: Response) -> list[str]:
    """What the agent must know if this is not the person's own, fresh answer."""
    if answer.status == "skipped":
        return list(filter(None, [why_skipped(response)]))
    default = _DEFAULT_REMARK if answer.status == "defaulted" else None
    return list(filter(None, [default, _SOURCE_REMARKS.get(response.source)]))


def why_skipped(response: Response) -> str:
    """Names who skipped a question, or "" if the person just did."""
    return _SKIP_REMARKS.get(response.source, "")


def why_unanswered(response: Response) -> str:
    """Names an outcome other than "submitted", with whatever the person said."""
    return recompose(response, keep_skipped=False).text
