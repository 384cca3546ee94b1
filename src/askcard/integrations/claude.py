"""Claude Agent SDK: a `can_use_tool` callback that answers `AskUserQuestion`."""

import logging
from typing import Any

from typing_extensions import Self

from askcard.formats import claude
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.model.approval import remark_of
from askcard.model.call import OwnedCall
from askcard.model.errors import InvalidRequest
from askcard.session import Session

with needs_extra("claude"):
    from claude_agent_sdk import (  # type: ignore[import-not-found, unused-ignore]
        CanUseTool,
        HookMatcher,
        PermissionResult,
        PermissionResultAllow,
        PermissionResultDeny,
        ToolPermissionContext,
    )

__all__ = ["can_use_tool"]

_AFTER_A_CALL = ("PostToolUse", "PostToolUseFailure")
_UNCHECKED = "Auto mode's safety check did not run for this call."


def can_use_tool(
    fallback: CanUseTool | None = None,
    *,
    approvals: bool = False,
    session: Session | None = None,
    timeout: float | None = None,
) -> "_PermissionCallback":
    """The callback for `ClaudeAgentOptions`. It answers `AskUserQuestion`.

    The SDK shows a callback's errors to the model, so when nobody can answer, the callback
    stops the turn instead. Run the agent inside `with can_use_tool() as callback:` to get
    the CannotAsk itself; otherwise it is logged.

    Args:
        fallback: Your own callback for other tools. Without it or `approvals`, they are denied.
        approvals: Ask about every other tool on an approval card.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> from claude_agent_sdk import ClaudeAgentOptions
        >>> callback = can_use_tool(approvals=True)
        >>> options = ClaudeAgentOptions(can_use_tool=callback, hooks=callback.edit_hooks())
    """
    if approvals and fallback:
        raise InvalidRequest("fallback: would never be called with approvals=True; give only one")
    return _PermissionCallback(
        User(session=session, timeout=timeout), fallback, approvals=approvals
    )


class _PermissionCallback:
    def __init__(self, user: User, fallback: CanUseTool | None, *, approvals: bool) -> None:
        self._approvals = approvals
        self._can_report_edits = False
        self._remarks: dict[str | None, str] = {}
        self._user = user
        self._fallback = fallback
        # For each `with` block that is open, the errors to raise when it ends.
        self._errors_by_block: list[list[Exception]] = []

    def edit_hooks(self) -> dict[Any, list[HookMatcher]]:
        """The `hooks` that tell the model of an edit. Only with them can a call be edited."""
        self._can_report_edits = True
        return {event: [HookMatcher(hooks=[self._report])] for event in _AFTER_A_CALL}

    async def _report(self, event: Any, tool_use_id: str | None, context: object) -> Any:
        if not (remark := self._remarks.pop(tool_use_id, None)):
            return {}
        output = {"hookEventName": event["hook_event_name"], "additionalContext": remark}
        return {"hookSpecificOutput": output}

    def __enter__(self) -> Self:
        self._errors_by_block.append([])
        return self

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        # After an error of ours, an Exception from the block is the SDK's report of that failure.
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
        if self._approvals:
            return await self._approve(tool_name, tool_input, context)
        if self._fallback is None:
            return PermissionResultDeny(
                message=f"{tool_name} was denied: this application has no way to approve it."
            )
        return await self._fallback(tool_name, tool_input, context)

    async def _approve(
        self, tool_name: str, tool_input: dict[str, Any], context: ToolPermissionContext
    ) -> PermissionResult:
        subagent = getattr(context, "agent_id", None)
        call = OwnedCall(
            tool_name,
            tool_input,
            reason=_reason(context),
            editable=self._can_report_edits,
            owner=f"Claude's subagent {subagent}" if subagent else "Claude",
            tool=(self, subagent),
            needs_person=getattr(context, "auto_mode_unchecked", False),
        )
        try:
            (approval,) = await self._user.approve([call])
        except Exception as error:
            return self._stop_turn(error)
        if not approval.approved:
            return PermissionResultDeny(message=approval.text)
        if self._can_report_edits:
            self._remarks[context.tool_use_id] = remark_of(approval)
        return PermissionResultAllow(updated_input=approval.args)

    async def _answer(self, tool_input: dict[str, Any]) -> PermissionResult:
        try:
            response = await self._user.ask(claude.to_request(tool_input))
            updated = claude.from_response(response, tool_input)
        except InvalidRequest as error:
            return PermissionResultDeny(message=correction(error))
        except Exception as error:
            return self._stop_turn(error)
        if response.outcome != "submitted":
            # If the call were allowed, a time-out would reach the model as the user's words.
            return PermissionResultDeny(message=updated["response"])
        return PermissionResultAllow(updated_input=updated)


def _reason(context: ToolPermissionContext) -> str:
    said = vars(context)  # Older versions have fewer of these.
    path = said.get("blocked_path") and f"It reaches {said['blocked_path']}."
    unchecked = said.get("auto_mode_unchecked") and _UNCHECKED
    return "\n".join(
        filter(None, [said.get("title"), said.get("decision_reason"), path, unchecked])
    )
