"""Codex: an `approval_handler` that answers its requests for user input."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any
from uuid import uuid4

from askcard.formats import codex
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.model.call import ToolCall
from askcard.model.errors import InvalidRequest
from askcard.session import Session

with needs_extra("codex"):
    from openai_codex.client import (  # type: ignore[import-not-found, unused-ignore]
        CodexClient,
        CodexConfig,
    )

__all__ = ["Client", "approval_handler"]

_Handler = Callable[[str, dict[str, Any] | None], dict[str, Any]]

_COMMAND = "item/commandExecution/requestApproval"
_FILE_CHANGE = "item/fileChange/requestApproval"
# What a command's request says about what will run. Its other keys are ids and suggestions.
_COMMAND_KEYS = ("command", "cwd", "networkApprovalContext", "additionalPermissions")
_LEGACY_DENIAL = {"decision": {"denied": {"rejection": "This application cannot approve it."}}}
_DENIALS: dict[str, dict[str, Any]] = {
    _COMMAND: {"decision": "decline"},
    _FILE_CHANGE: {"decision": "decline"},
    "item/permissions/requestApproval": {"permissions": {}, "scope": "turn"},
    "item/tool/call": {"contentItems": [], "success": False},
    "mcpServer/elicitation/request": {"action": "decline", "content": None},
    "applyPatchApproval": _LEGACY_DENIAL,
    "execCommandApproval": _LEGACY_DENIAL,
}


def approval_handler(
    fallback: _Handler | None = None,
    *,
    session: Session | None = None,
    timeout: float | None = None,
) -> _Handler:
    """The handler for `CodexClient`. It answers Codex's questions.

    Args:
        fallback: Your own handler for every other request. Without it, they are denied.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> approval_handler()("item/fileChange/requestApproval", {})
        {'decision': 'decline'}
    """
    user = User(session=session, timeout=timeout, blocks=True)

    def handle(method: str, params: dict[str, Any] | None) -> dict[str, Any]:
        if method == "item/tool/requestUserInput":
            return _answer(user, params or {})
        return deepcopy(_DENIALS.get(method, {})) if fallback is None else fallback(method, params)

    return handle


class Client(CodexClient):  # type: ignore[misc, unused-ignore]
    """`CodexClient` with cards for Codex's questions, its commands and its file changes.

    A handler alone cannot do it: the diff of a file change comes in an earlier notification.

    Args:
        config: As for `CodexClient`.
        fallback: Your own handler for every other request. Without it, they are denied.
        session, timeout: As for `approval_handler`.

    Example:
        >>> def work(prompt):
        ...     with Client() as codex:
        ...         codex.initialize()
        ...         return list(codex.stream_text(codex.thread_start().thread.id, prompt))
    """

    def __init__(
        self,
        config: CodexConfig | None = None,
        fallback: _Handler | None = None,
        *,
        session: Session | None = None,
        timeout: float | None = None,
    ) -> None:
        super().__init__(config, approval_handler=self._handle)
        self._user = User(session=session, timeout=timeout, blocks=True)
        self._handle_others = approval_handler(fallback, session=session, timeout=timeout)
        self._changes: dict[str, list[dict[str, Any]]] = {}

    def _coerce_notification(self, method: str, params: Any) -> Any:
        # The only place that sees a notification before the request that follows it.
        if method == "item/started" and params["item"]["type"] == "fileChange":
            self._changes[params["item"]["id"]] = params["item"]["changes"]
        elif method == "item/completed":
            self._changes.pop(params["item"]["id"], None)
        return super()._coerce_notification(method, params)

    def _handle(self, method: str, params: dict[str, Any] | None) -> dict[str, Any]:
        if not (params and (call := self._call(method, params))):
            return self._handle_others(method, params)
        (approval,) = run_without_loop(self._user.approve([call]))
        if approval.message or approval.outcome not in ("submitted", "declined"):
            self._tell_model(approval.text, params)
        return {"decision": "accept" if approval.approved else "decline"}

    def _call(self, method: str, params: dict[str, Any]) -> ToolCall | None:
        """None also for a request that does not show what would run."""
        reason = params.get("reason")
        if method == _COMMAND and (params.get("command") or params.get("networkApprovalContext")):
            action = "write_stdin" if params.get("kind") == "writeStdin" else "exec_command"
            args = {key: params[key] for key in _COMMAND_KEYS if params.get(key)}
            return ToolCall(action, args, reason=reason)
        if method == _FILE_CHANGE and (changes := self._changes.get(params["itemId"])):
            args = dict(map(_described_change, changes))
            if params.get("grantRoot"):
                args["may also write under"] = params["grantRoot"]
            return ToolCall("apply_patch", args, language="diff", reason=reason)
        return None

    def _tell_model(self, text: str, params: dict[str, Any]) -> None:
        """A decision has no room for words, and `turn_steer` would wait on this very thread."""
        turn = {"threadId": params["threadId"], "expectedTurnId": params["turnId"]}
        steering = {**turn, "input": [{"type": "text", "text": text}]}
        self._write_message({"id": str(uuid4()), "method": "turn/steer", "params": steering})


def _described_change(change: dict[str, Any]) -> tuple[str, str]:
    kind, text = change["kind"], change["diff"]
    if sign := {"add": "+", "delete": "-"}.get(kind["type"]):  # These hold the file, not a diff.
        text = "".join(sign + line for line in text.splitlines(keepends=True))
    moved = f", and move it to {kind['move_path']}" if kind.get("move_path") else ""
    return f"{kind['type']} {change['path']}{moved}", text


def _answer(user: User, params: dict[str, Any]) -> dict[str, Any]:
    # Any other error ends the client's reader, which raises it in whoever waits for the turn.
    try:
        return codex.from_response(run_without_loop(user.ask(codex.to_request(params))), params)
    except InvalidRequest as error:
        return codex.unanswered(params, correction(error))
