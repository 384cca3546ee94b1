"""The decision about one tool call, as the caller gets it."""

from dataclasses import dataclass, field
from typing import Any

from askcard.model.call import ToolCall
from askcard.model.errors import AskError
from askcard.model.response import Outcome, Source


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


def unasked(call: ToolCall, *, approved: bool = False, text: str) -> Approval:
    """Return the decision on `call` that code has made without a card. `text` tells the agent."""
    outcome: Outcome = "submitted" if approved else "not_asked"
    return Approval(approved, dict(call.args or {}), False, "", outcome, "code", text)


def remark_of(approval: Approval) -> str:
    """Return the text for the agent if the person edited the call or wrote a note, else ""."""
    return approval.text if approval.edited or approval.message else ""
