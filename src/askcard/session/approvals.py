"""From tool calls to the prompts that ask about them, and from the answers to approvals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from askcard.controls.approval import APPROVE, ApprovalControl, Ruling
from askcard.controls.approval_edits import check_schema
from askcard.controls.approval_sections import revealed
from askcard.model import Answer, Outcome, Question, Request, Response
from askcard.model.approval import Approval, unasked
from askcard.model.base import as_tuple, brief
from askcard.model.call import ToolCall, describe
from askcard.model.control import attach
from askcard.model.errors import InvalidRequest
from askcard.model.prompt import Prompt, as_it_is
from askcard.model.response import answer_of, content_of
from askcard.model.secrets import masked_text
from askcard.session.allowances import Allowances, with_its_tool
from askcard.session.cut_off import CUT_OFF, is_cut_off_in_graph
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


async def decide(
    calls: Iterable[ToolCall],
    keywords: Keywords,
    start: Callable[[Prompt[Response]], Turn[Response]],
    allowances: Allowances,
    *,
    blocking: bool,
) -> list[Approval]:
    """Return an approval for each call. The allowed ones leave a record; the rest share a card."""
    try:
        calls = as_tuple(calls)
    except ValueError as error:
        raise InvalidRequest(f"calls: {error}") from None
    controls = list(map(control_for, calls))
    approvals: dict[ApprovalControl, Approval] = {}
    allowed, to_ask = [], []
    for control in controls:
        if is_cut_off_in_graph(control.call):
            approvals[control] = unasked(control.given, text=CUT_OFF)
        elif allowances.use(control.given):
            allowed.append(control)
        else:
            control.watch_objects()
            to_ask.append(control)
    for group in filter(None, [allowed, to_ask]):
        prompt = _prompt(group, keywords, is_allowed=group is allowed)
        response = await start(prompt).run_async(blocking=blocking)
        for control, answer in zip(group, response.answers, strict=True):
            approvals[control] = _approval(control, answer, response)
            if answer.value and answer.value.always and response.source != "policy":
                allowances.grant(control.given)
            # The session's history keeps the question, which must not keep the arguments alive.
            attach(ApprovalControl(control.question))
    return [approvals[control] for control in controls]


def _prompt(
    controls: Sequence[ApprovalControl], keywords: Keywords, *, is_allowed: bool
) -> Prompt[Response]:
    questions = [control.question for control in controls]
    prompt = make_prompt(Request(questions=questions), as_it_is, keywords)
    allowing = Ruling(APPROVE, always=True).content()
    standing = tuple(answer_of(question, allowing) for question in questions if is_allowed)
    return replace(prompt, kind="approval", cure=_CURE, standing_answers=standing)


def control_for(call: ToolCall) -> ApprovalControl:
    """Return the control that asks about `call`, or raise InvalidRequest if no card can show it."""
    if not isinstance(call, ToolCall):
        raise InvalidRequest(f"calls: each must be a ToolCall, got {brief(call)}")
    described, call = describe(call), with_its_tool(call)
    if call.editable:
        check_schema(call.schema)
    action = " ".join(revealed(described.action).split())
    if len(action) > _LONGEST_ACTION:
        raise InvalidRequest(
            f"action: must be at most {_LONGEST_ACTION} characters, got {len(action)}; "
            "name the tool here, and put what it is to run in `args`"
        )
    subject = _code_span(action)
    if owner := " ".join(revealed(masked_text(call.owner)).split()):
        subject += f" of {_code_span(owner[:_LONGEST_OWNER])}"
    question = Question(text=f"Run {subject}?", call=described)
    # A copy, so that an argument swapped in during the wait is not what gets approved.
    control = ApprovalControl(question, replace(call, args=dict(call.args or {})))
    attach(control)
    return control


def _code_span(text: str) -> str:
    ticks = backticks_for(text)
    space = " " if len(ticks) > 1 else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _approval(control: ApprovalControl, answer: Answer, response: Response) -> Approval:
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
