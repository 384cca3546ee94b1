"""From tool calls to the request that asks for leave to run them, and back to approvals."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from askcard.controls.approval import APPROVE, ApprovalControl, Decision
from askcard.controls.approval_edits import check_schema
from askcard.controls.approval_sections import revealed
from askcard.model import Answer, Outcome, Question, Response, Source
from askcard.model.base import brief
from askcard.model.call import ToolCall, describe
from askcard.model.errors import AskError, InvalidRequest
from askcard.model.held import hold
from askcard.model.response import content_of
from askcard.text.plaintext import printable

_LONGEST_ACTION = 200
_UNDECIDED: dict[Outcome, str] = {
    "submitted": "The user skipped the request.",
    "declined": "The user declined the request.",
    "not_asked": "Nobody was asked, and no policy gives leave.",
    "timed_out": "The request timed out before the user answered.",
    "cancelled": "The request was cancelled before the user answered.",
}


@dataclass(frozen=True)
class Approval:
    """What was decided about one call. It is true if approved, but raises if it was edited.

    Attributes:
        approved: Whether the call may run, with `args`.
        args: The arguments to run it with, edits included.
        edited: Whether the person changed any of them.
        message: What the person wrote to the agent.
        outcome: "submitted" if approved, "declined" if rejected or skipped, else "timed_out",
            "cancelled" or "not_asked".
        source: "person", "code" for an answerer, or "policy".
        text: All of that in words, for the agent.

    Example:
        >>> from askcard import Session
        >>> approval = Session(answerer=lambda request: "n: still in use").approve("drop_table")
        >>> bool(approval), approval.message
        (False, 'still in use')
    """

    approved: bool
    args: dict[str, Any]
    edited: bool
    message: str
    outcome: Outcome
    source: Source
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        if self.edited:
            raise AskError(
                "The call was approved with edited arguments, so the old ones must not run. "
                "Test `approval.approved`, and run it with `approval.args`."
            )
        return self.approved


class Rejected(AskError):
    """A function under `needs_approval` was not run. The message is worded for an agent.

    Args:
        approval: What was decided, with the person's `message`.

    Example:
        >>> from askcard import Session
        >>> wipe = Session(answerer=lambda request: "n").needs_approval(lambda: "gone")
        >>> try:
        ...     wipe()
        ... except Rejected as error:
        ...     print(error.approval.outcome)
        declined
    """

    def __init__(self, approval: Approval) -> None:
        super().__init__(approval)
        self.approval = approval

    def __str__(self) -> str:
        return self.approval.text


def question_for(given: ToolCall) -> Question:
    if not isinstance(given, ToolCall):
        raise InvalidRequest(f"calls: each must be a ToolCall, got {brief(given)}")
    call = describe(given)
    if call.editable:
        check_schema(given.schema)
    action = " ".join(revealed(call.action).split())
    if len(action) > _LONGEST_ACTION:
        raise InvalidRequest(
            f"action: must be at most {_LONGEST_ACTION} characters, got {len(action)}; "
            "name the tool here, and put what it is to run in `args`"
        )
    ticks = "`" * (1 + max(map(len, re.findall("`+", action)), default=0))
    space = " " * (len(ticks) > 1)
    question = Question(text=f"Run {ticks}{space}{action}{space}{ticks}?", call=call)
    # A copy, so that an argument swapped in during the wait is not what gets approved.
    return hold(question, value=replace(given, args=dict(given.args or {})))


def approvals_of(response: Response) -> list[Approval]:
    return [_approval(answer, response) for answer in response.answers]


def _approval(answer: Answer, response: Response) -> Approval:
    control, content = ApprovalControl(answer.question), content_of(answer)
    decision = Decision.of(content)
    approved = decision.verdict == APPROVE
    edits = decision.edits if approved else {}
    lines = control.summary(content, "")
    if not decision.verdict:
        lines = [f"Not approved, so it was not run. {_UNDECIDED[response.outcome]}"]
        lines += [f"The user said: {response.message}"] * bool(response.message.strip())
    elif response.source == "policy":
        lines = ["Approved: the user has allowed this tool for the session."]
    is_refused = response.outcome == "submitted" and not approved
    return Approval(
        approved=approved,
        args=control.args(edits),
        edited=bool(edits),
        message=decision.message or response.message,
        outcome="declined" if is_refused else response.outcome,
        source=response.source,
        text=printable(f"{control.call.action}: " + "\n".join(lines)),
    )
