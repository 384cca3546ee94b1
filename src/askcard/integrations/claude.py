"""Claude Agent SDK: a `can_use_tool` callback that answers `AskUserQuestion`."""

import logging
from typing import Any

from typing_extensions import Self

from askcard.errors import InvalidRequest
from askcard.formats import claude
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.session import Session

with needs_extra("claude"):
    from claude_agent_sdk import (  # type: ignore[import-not-found, unused-ignore]
        CanUseTool,
        PermissionResult,
        PermissionResultAllow,
        PermissionResultDeny,
        ToolPermissionContext,
    )

__all__ = ["can_use_tool"]


def can_use_tool(
    fallback: CanUseTool | None = None,
    *,
    session: Session | None = None,
    timeout: float | None = None,
) -> "_Callback":
    """The callback for `ClaudeAgentOptions`. Other tools go to `fallback`, or are denied.

    The SDK shows a callback's errors to the model, so when nobody can answer, the callback
    stops the turn instead. Run the agent inside `with can_use_tool() as callback:` to get
    the CannotAsk itself; otherwise it is logged.
    """
    return _Callback(User(session=session, timeout=timeout), fallback)


class _Callback:
    def __init__(self, user: User, fallback: CanUseTool | None) -> None:
        self._user = user
        self._fallback = fallback
        self._errors_by_block: list[list[Exception]] = []

    def __enter__(self) -> Self:
        self._errors_by_block.append([])
        return self

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        # With an error in hand, an Exception is only the SDK's account of the same failure.
        if (errors := self._errors_by_block.pop()) and isinstance(raised, Exception | None):
            raise errors[0]

    def _stop_turn(self, error: Exception) -> PermissionResult:
        if not self._errors_by_block:
            logging.getLogger("askcard").error("The user could not be asked: %s", error)
        for errors in self._errors_by_block:
            errors.append(error)
        return PermissionResultDeny(message=str(error), interrupt=True)

    async def __call__(
        self, tool_name: str, tool_input: dict[str, Any], context: ToolPermissionContext
    ) -> PermissionResult:
        if tool_name == "AskUserQuestion":
            return await self._answer(tool_input)
        if self._fallback is None:
            return PermissionResultDeny(
                message=f"{tool_name} was denied: this application has no way to approve it."
            )
        return await self._fallback(tool_name, tool_input, context)

    async def _answer(self, tool_input: dict[str, Any]) -> PermissionResult:
        try:
            response = await self._user.ask(claude.to_request(tool_input))
            updated = claude.from_response(response, tool_input)
        except InvalidRequest as error:
            return PermissionResultDeny(message=correction(error))
        except Exception as error:
            return self._stop_turn(error)
        if response.outcome != "submitted":
            # Allowed, a time-out would reach the model as something that the user said.
            return PermissionResultDeny(message=updated["response"])
        return PermissionResultAllow(updated_input=updated)
