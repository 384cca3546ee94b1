"""smolagents: `add_ask_user(agent)`.

A tool alone is not enough here. Only the agent can lift the time limit that discards a slow
answer, or let an error out instead of showing it to the model.
"""

import sys
from collections.abc import Iterator
from typing import Any, TypeVar

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.session import Session

with needs_extra("smolagents"):
    from smolagents import (  # type: ignore[import-untyped]
        ActionStep,
        CodeAgent,
        LocalPythonExecutor,
        MultiStepAgent,
        Tool,
    )

__all__ = ["add_ask_user"]

_Agent = TypeVar("_Agent", bound=MultiStepAgent)

# A CodeAgent's prompt has each input's description but not its schema.
_SHAPE = (
    'A list such as [{"question": "...", "note": "...", "multi": False, "options": '
    '[{"label": "...", "description": "...", "recommended": True}]}].'
)
_SAVED_TOOL = """\
from smolagents import Tool


class AskUserTool(Tool):
    name = {tool.name!r}
    description = {tool.description!r}
    inputs = {tool.inputs!r}
    output_type = {tool.output_type!r}

    def forward(self, questions):
        import askcard

        return askcard.ask(questions).text
"""


def add_ask_user(
    agent: _Agent, *, session: Session | None = None, timeout: float | None = None
) -> _Agent:
    """Give `agent` and the agents that it manages the `ask_user` tool, and return it.

    It also readies them for tools under `askcard.needs_approval`.

    Args:
        agent: A `CodeAgent` with a local executor, or a `ToolCallingAgent`.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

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
    for executor in executors:
        executor.timeout_seconds = None
    for member in team:
        member.tools[ask_user.NAME] = AskUserTool(
            User(session=session, timeout=timeout, blocks=True)
        )
        member.step_callbacks.register(ActionStep, _raise_cannot_ask)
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
        questions = ask_user.schema()["properties"]["questions"]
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
        """smolagents saves a tool as source that stands alone, which this class's does not."""
        code = _SAVED_TOOL.format(tool=self)
        return {"name": self.name, "code": code, "requirements": ["askcard", "smolagents"]}


def _team(agent: MultiStepAgent) -> Iterator[MultiStepAgent]:
    yield agent
    for member in agent.managed_agents.values():
        yield from _team(member)


def _raise_cannot_ask(step: ActionStep) -> None:
    """One from the user's own tool, which smolagents has made into an error for the model."""
    error = step.error
    while error is not None:
        if isinstance(error, CannotAsk):
            raise error
        error = error.__cause__ or error.__context__


def _raise_escaped(_step: ActionStep) -> None:
    # Step callbacks run in a `finally`, so an escape is still in flight here.
    escape = sys.exc_info()[1]
    if isinstance(escape, _Escape):
        raise escape.args[0] from None
