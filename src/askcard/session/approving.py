"""`approve` and its relatives, written once for a Session and for the package's own functions."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, overload

from askcard.controls.approval import ALWAYS, APPROVE
from askcard.hosts.blocking import run_without_loop
from askcard.hosts.host import CURES
from askcard.model import Answer, Request, Response
from askcard.model.base import as_tuple, brief
from askcard.model.call import ToolCall
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.render.compose import make_response
from askcard.session.approvals import Approval, approvals_of, question_for
from askcard.session.arguments import AskOptions, with_shown
from askcard.session.guarding import guard
from askcard.session.state import SessionState
from askcard.session.turn import Turn

Function = TypeVar("Function", bound=Callable[..., Any])
_CURE = (
    "An approval is never replayed. Run it where a person can answer, decide in code with "
    'Session(answerer=...), or have it refused with Session(unattended="skip").'
)


class ApprovalMethods(ABC):
    @property
    @abstractmethod
    def shared(self) -> SessionState:
        """For askcard's own use."""

    def approve(
        self,
        action: str,
        args: Mapping[str, Any] | None = None,
        *,
        language: str | None = None,
        reason: str | None = None,
        editable: bool = False,
        schema: Any = None,
        show: object = None,
        timeout: float | None = None,
    ) -> Approval:
        """Show a call that is about to run, and wait for the person to approve or reject it.

        It is logged and never replayed. No time-out, skip or setting approves.

        Args:
            action: The tool's name.
            args: Its arguments by name. All of them are shown.
            language: How to highlight the code among them, such as "sql" or "python".
            reason: Why the agent wants to run it.
            editable: Let the person change the arguments. Then run `approval.args`.
            schema: What edits must fit: a JSON Schema, a pydantic model, or the function itself.
                Without one, an argument keeps its type.
            show: Your own objects to display above the call.
            timeout: Seconds to wait; without it there is no limit.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "y")
            >>> if session.approve("run_sql", {"query": "DELETE FROM drafts"}, language="sql"):
            ...     print("running")
            running
        """
        call = ToolCall(
            action, args, language=language, reason=reason, editable=editable, schema=schema
        )
        return self.approve_all([call], show=show, timeout=timeout)[0]

    async def approve_async(
        self,
        action: str,
        args: Mapping[str, Any] | None = None,
        *,
        language: str | None = None,
        reason: str | None = None,
        editable: bool = False,
        schema: Any = None,
        show: object = None,
        timeout: float | None = None,
    ) -> Approval:
        """As `approve`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.Session(answerer=lambda _: "n").approve_async("wipe")).approved
            False
        """
        call = ToolCall(
            action, args, language=language, reason=reason, editable=editable, schema=schema
        )
        return (await self.approve_all_async([call], show=show, timeout=timeout))[0]

    def approve_all(
        self, calls: Iterable[ToolCall], *, show: object = None, timeout: float | None = None
    ) -> list[Approval]:
        """Ask about several calls on one card. Each is decided on its own.

        Args:
            calls: Up to 100 calls. The approvals come back in the same order.
            show, timeout: As for `approve`.

        Example:
            >>> from askcard import Session, ToolCall
            >>> calls = [ToolCall("read", {"path": "a.csv"}), ToolCall("delete", {"path": "a.csv"})]
            >>> [each.approved for each in Session(answerer=lambda _: "1y 2n").approve_all(calls)]
            [True, False]
        """
        return run_without_loop(_decide(self.shared, calls, show, timeout, blocking=True))

    async def approve_all_async(
        self, calls: Iterable[ToolCall], *, show: object = None, timeout: float | None = None
    ) -> list[Approval]:
        """As `approve_all`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.approve_all_async([]))
            []
        """
        return await _decide(self.shared, calls, show, timeout, blocking=False)

    @overload
    def needs_approval(self, function: Function, /) -> Function: ...

    @overload
    def needs_approval(
        self,
        /,
        *,
        language: str | None = None,
        reason: str | None = None,
        editable: bool = False,
        report_edits: bool = False,
        timeout: float | None = None,
    ) -> Callable[[Function], Function]: ...

    def needs_approval(
        self,
        function: Any = None,
        /,
        *,
        language: str | None = None,
        reason: str | None = None,
        editable: bool = False,
        report_edits: bool = False,
        timeout: float | None = None,
    ) -> Any:
        """Make a sync or async function ask before each call, and raise Rejected without leave.

        Args:
            function: The function. It keeps its name, signature and docstring.
            language, reason, editable, timeout: As for `approve`. Edits must fit its annotations.
            report_edits: After an edit, return text that says what was changed and then gives
                the result. Use it for a tool, whose agent sees only what it returns.

        Example:
            >>> import askcard
            >>> @askcard.needs_approval
            ... def drop_table(name: str) -> str:
            ...     return f"dropped {name}"
            >>> with askcard.Session(answerer=lambda request: "y"):
            ...     drop_table("staging")
            'dropped staging'
        """

        async def ask(name: str, args: dict[str, Any], schema: Any, blocking: bool) -> Approval:
            call = ToolCall(
                name, args, language=language, reason=reason, editable=editable, schema=schema
            )
            return (await _decide(self.shared, [call], None, timeout, blocking=blocking))[0]

        decorate = functools.partial(guard, ask=ask, report_edits=report_edits)
        return decorate if function is None else decorate(function)

    def allowed(self) -> list[str]:
        """The tools that the person has allowed for the rest of the session. Takes no arguments.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "always")
            >>> session.approve("read_file").approved, session.allowed()
            (True, ['read_file'])
        """
        return self.shared.allowances.actions()

    def revoke(self, action: str | None = None) -> None:
        """Ask again before a tool that was allowed for the session.

        Args:
            action: The tool's name. Without one, every tool.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "always")
            >>> _ = session.approve("read_file")
            >>> session.revoke("read_file")
            >>> session.allowed()
            []
        """
        allowed = self.allowed()
        if action is not None and action not in allowed:
            raise InvalidRequest(
                f"action: {brief(action)} is not allowed in this session, which allows {allowed}; "
                "if the call was made in a Session of your own, use its `revoke`"
            )
        self.shared.allowances.revoke(action)


class _AllowedTurn(Turn):
    def unasked(self) -> Response:
        if (skipped := super().unasked()) is not None:
            return skipped
        answers = [Answer(question=q, selected=(APPROVE, ALWAYS)) for q in self._request.questions]
        return make_response(self._request, answers, source="policy")


async def _decide(
    session: SessionState,
    calls: Iterable[ToolCall],
    show: object,
    timeout: float | None,
    *,
    blocking: bool,
) -> list[Approval]:
    options = AskOptions(timeout=timeout)
    try:
        given = as_tuple(calls)
    except ValueError as error:
        raise InvalidRequest(f"calls: {error}") from None
    questions = list(map(question_for, given))
    allowed = [at for at, call in enumerate(given) if call in session.allowances]
    others = [at for at in range(len(given)) if at not in allowed]
    approvals: dict[int, Approval] = {}
    for kind, places in [(_AllowedTurn, allowed), (Turn, others)]:
        if places:
            request = with_shown(Request(questions=[questions[at] for at in places]), show)
            turn = kind(session, request, options, kind="approval")
            try:
                response = await turn.ask_async(blocking=blocking)
            except CannotAsk as error:
                raise CannotAsk(str(error).replace(CURES, _CURE)) from None
            approvals.update(zip(places, approvals_of(response), strict=True))
            for at, answer in zip(places, response.answers, strict=True):
                if ALWAYS in answer.selected and response.source != "policy":
                    session.allowances.grant(given[at], turn.kernel)
    return [approvals[at] for at in range(len(given))]
