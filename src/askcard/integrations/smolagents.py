"""smolagents: `add_ask_user(agent)`.

A tool alone is not enough here. Only the agent can lift the time limit that discards a slow
answer, or let an error out instead of showing it to the model.
"""

import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._outcomes import NOT_STARTED, failure, report
from askcard.integrations._user import User
from askcard.model.approval import Rejected
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.session import Session
from askcard.session.cut_off import CUT_OFF, cut_off_reason
from askcard.session.guarding import GuardedCall, is_guarded, noting_guarded_calls
from askcard.session.variables import Named, Variables
from askcard.text.wording import paragraphs

with needs_extra("smolagents"):
    from smolagents import (  # type: ignore[import-untyped]
        ActionStep,
        AgentError,
        AgentParsingError,
        CodeAgent,
        LocalPythonExecutor,
        MultiStepAgent,
        Tool,
        ToolCall,
    )

__all__ = ["add_ask_user"]

_AgentT = TypeVar("_AgentT", bound=MultiStepAgent)
_Error = TypeVar("_Error", bound=BaseException)

# A CodeAgent's prompt has each input's description but not its schema.
_SHAPE = (
    'A list such as [{"question": "...", "note": "...", "multi": False, "options": '
    '[{"label": "...", "description": "...", "recommended": True}]}].'
)
_SAVED_TOOL = """\
from smolagents import Tool


class SavedAskUserTool(Tool):
    name = {tool.name!r}
    description = {tool.description!r}
    inputs = {tool.inputs!r}
    output_type = {tool.output_type!r}

    def forward(self, questions):
        import askcard

        return askcard.ask(questions).text
"""


def add_ask_user(
    agent: _AgentT,
    *,
    variables: Named = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> _AgentT:
    """Give `agent` and the agents that it manages the `ask_user` tool, and return it.

    It also readies them for tools under `askcard.needs_approval`.

    Args:
        agent: A `CodeAgent` with a local executor, or a `ToolCallingAgent`.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> from smolagents import Model
        >>> "ask_user" in add_ask_user(CodeAgent([], Model())).tools
        True
    """
    team = list(_team(agent))
    executors = [member.python_executor for member in team if isinstance(member, CodeAgent)]
    if not all(isinstance(executor, LocalPythonExecutor) for executor in executors):
        raise CannotAsk(
            "This agent runs its code in a remote sandbox, where no card can be shown. "
            'Use executor_type="local" or a ToolCallingAgent.'
        )
    for member in team:
        if member.stream_outputs and any(is_guarded(t.forward) for t in member.tools.values()):
            raise InvalidRequest(
                "agent: with stream_outputs=True smolagents drops the stop reason, so a call that "
                "was cut off would be approved as whole. Turn it off for tools that need approval."
            )
    for executor in executors:
        executor.timeout_seconds = None
    user = User(variables=Variables(variables), session=session, timeout=timeout, blocks=True)
    for member in team:
        member.tools[ask_user.NAME] = AskUserTool(user)
        member.step_callbacks.register(ActionStep, _raise_cannot_ask)
        member._step_stream = partial(_checked_step, member)
    agent.step_callbacks.register(ActionStep, _raise_escaped)
    return agent


class _Escape(BaseException):
    """Carries its cause past `except Exception`, in smolagents and in the model's own code."""


class AskUserTool(Tool):  # type: ignore[misc]
    name = ask_user.NAME
    description = ask_user.DESCRIPTION
    output_type = "string"
    skip_forward_signature_validation = True

    def __init__(self, user: User) -> None:
        super().__init__()
        self.description = user.variables.tool_description()
        questions = user.variables.tool_schema()["properties"]["questions"]
        self.inputs = {"questions": {**questions, "description": _SHAPE}}
        self._user = user

    def forward(self, /, questions: Any = None, **fields: Any) -> str:
        if isinstance(questions, str) and not questions.lstrip().startswith(("[", "{")):
            questions, fields = None, {"question": questions, **fields}
        arguments = {"questions": questions, **fields} if fields else questions
        try:
            reply = run_without_loop(self._user.answer_call(arguments))
        except Exception as error:
            raise _Escape(error) from error
        if reply.is_error:
            raise InvalidRequest(reply.text)
        return reply.text

    def to_dict(self) -> dict[str, Any]:
        """Return source that stands alone, which smolagents needs in order to save an agent."""
        code = _SAVED_TOOL.format(tool=self)
        return {"name": self.name, "code": code, "requirements": ["askcard", "smolagents"]}


def _team(agent: MultiStepAgent) -> Iterator[MultiStepAgent]:
    yield agent
    for member in agent.managed_agents.values():
        yield from _team(member)


def _checked_step(agent: MultiStepAgent, step: ActionStep) -> Iterator[Any]:
    """Run one step, unless its reply was cut off. If it fails, tell the model which calls ran."""
    calls: list[GuardedCall] = []
    with noting_guarded_calls(calls):
        try:
            for event in type(agent)._step_stream(agent, step):
                # A call is announced before anything runs.
                if isinstance(event, ToolCall) and _was_cut_off(step.model_output_message.raw):
                    raise AgentParsingError(CUT_OFF, agent.logger)
                yield event
        except BaseException as error:
            # Of a step that fails, smolagents tells the model only to try again.
            if calls:
                told = report((f"{call.name}({call.args})", _outcome(call)) for call in calls)
                step.observations = paragraphs(step.observations or "", told)
            if not (isinstance(error, AgentError) and _cause(error, Rejected)):
                raise
        finally:
            for remark in filter(None, (call.remark for call in calls)):
                step.observations = paragraphs(step.observations or "", remark)


def _was_cut_off(raw: Any) -> bool:
    fields = raw if isinstance(raw, Mapping) else getattr(raw, "__dict__", {})
    if choices := fields.get("choices"):
        return _was_cut_off(choices[0])
    return bool(cut_off_reason(fields))


def _outcome(call: GuardedCall) -> str:
    if call.approval is None:
        return NOT_STARTED
    if not call.approval.approved:
        return call.approval.text
    return failure(call.error) if call.error else f"It ran, and returned: {call.result}"


def _cause(error: BaseException | None, kind: type[_Error]) -> _Error | None:
    """Return the error of that `kind` among the causes of `error`: smolagents wraps a tool's."""
    while error is not None and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error


def _raise_cannot_ask(step: ActionStep, agent: MultiStepAgent) -> None:
    if error := _cause(step.error, CannotAsk):
        _stop(step, agent, error)


def _raise_escaped(step: ActionStep, agent: MultiStepAgent) -> None:
    # Step callbacks run in a `finally`, so an escape is still in flight here.
    escape = sys.exc_info()[1]
    if isinstance(escape, _Escape):
        _stop(step, agent, escape.args[0])


def _stop(step: ActionStep, agent: MultiStepAgent, error: BaseException) -> None:
    """Raise `error`, but first put `step` in the memory, because it may hold calls that ran."""
    step.error = None
    agent.memory.steps.append(step)
    raise error from None
