"""From tool calls to the prompts that ask about them, and from the answers to approvals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from askcard.controls.approval import APPROVE, ApprovalControl, Ruling
from askcard.controls.approval_edits import check_schema
from askcard.controls.approval_sections import revealed
from askcard.model import Answer, Outcome, Question, Request, Response, Source
from askcard.model.base import as_tuple, brief
from askcard.model.call import OwnedCall, ToolCall, describe
from askcard.model.control import attach, control_of
from askcard.model.errors import AskError, InvalidRequest
from askcard.model.prompt import Prompt, as_it_is
from askcard.model.response import answer_of, content_of
from askcard.model.secrets import masked_text
from askcard.session.allowances import Allowances
from askcard.session.prompts import Keywords, make_prompt
from askcard.session.turn import Turn
from askcard.text.plaintext import printable
from askcard.text.wording import backticks_for

_CURE = (
    "An approval is never replayed. Run it where a person can answer, decide in code with "
    'Session(answerer=...), or have it refused with Session(unattended="skip").'
)
_LONGEST_ACTION = 200
_LONGEST_OWNER = 60
_UNDECIDED: dict[Outcome, str] = {
    "submitted": "The user skipped the request.",
    "declined": "The user declined the request.",
    "not_asked": "Nobody was asked, and no policy allows it.",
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


def described_by(keywords: Keywords) -> dict[str, Any]:
    """Those of `keywords` that are fields of a ToolCall."""
    return {name: keywords[name] for name in ("language", "reason", "editable") if name in keywords}


async def decide(
    calls: Iterable[ToolCall],
    keywords: Keywords,
    start: Callable[[Prompt[Response]], Turn[Response]],
    allowances: Allowances,
    *,
    blocking: bool,
) -> list[Approval]:
    """An approval for each call. The allowed ones leave a record, and the rest share a card."""
    try:
        given = as_tuple(calls)
    except ValueError as error:
        raise InvalidRequest(f"calls: {error}") from None
    questions = list(map(question_for, given))
    allowed = [at for at, call in enumerate(given) if allowances.use(call)]
    others = [at for at in range(len(given)) if at not in allowed]
    approvals: dict[int, Approval] = {}
    for places in filter(None, [allowed, others]):
        prompt = _prompt([questions[at] for at in places], keywords, is_allowed=places is allowed)
        response = await start(prompt).run_async(blocking=blocking)
        for at, answer in zip(places, response.answers, strict=True):
            approvals[at] = _approval(answer, response)
            if answer.value and answer.value.always and response.source != "policy":
                allowances.grant(given[at])
    return [approvals[at] for at in range(len(given))]


def _prompt(
    questions: Sequence[Question], keywords: Keywords, *, is_allowed: bool
) -> Prompt[Response]:
    prompt = make_prompt(Request(questions=questions), as_it_is, keywords)
    allowing = Ruling(APPROVE, always=True).content()
    standing = tuple(answer_of(question, allowing) for question in questions if is_allowed)
    return replace(prompt, kind="approval", cure=_CURE, standing_answers=standing)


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
    subject = _code_span(action)
    if isinstance(given, OwnedCall) and (owner := revealed(masked_text(given.owner)).split()):
        subject += f" of {_code_span(' '.join(owner)[:_LONGEST_OWNER])}"
    question = Question(text=f"Run {subject}?", call=call)
    # A copy, so that an argument swapped in during the wait is not what gets approved.
    return attach(ApprovalControl(question, replace(given, args=dict(given.args or {}))))


def _code_span(text: str) -> str:
    ticks = backticks_for(text)
    space = " " if len(ticks) > 1 else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _approval(answer: Answer, response: Response) -> Approval:
    control = control_of(answer.question)
    assert isinstance(control, ApprovalControl)
    ruling: Ruling = answer.value or Ruling()
    approved = ruling.verdict == APPROVE
    edits = ruling.edits if approved else {}
    lines = control.summary(content_of(answer), "")
    if not ruling.verdict:
        lines = [f"Not approved, so it was not run. {_UNDECIDED[response.outcome]}"]
        if response.message.strip():
            lines.append(f"The user said: {response.message}")
    elif response.source == "policy":
        lines = ["Approved: the user has allowed this tool for the session."]
    is_refused = response.outcome == "submitted" and not approved
    return Approval(
        approved=approved,
        args=control.args(edits),
        edited=bool(edits),
        message=ruling.message or response.message,
        outcome="declined" if is_refused else response.outcome,
        source=response.source,
        text=printable(f"{control.call.action}: " + "\n".join(lines)),
    )
