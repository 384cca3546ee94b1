"""Codex: an `approval_handler` that answers its requests for user input."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from askcard.formats import codex
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.model.approval import Approval
from askcard.model.call import OwnedCall
from askcard.model.errors import CannotAsk, InvalidRequest
from askcard.session import Session, current_session

with needs_extra("codex"):
    from openai_codex.client import (  # type: ignore[import-not-found, unused-ignore]
        CodexClient,
        CodexConfig,
    )

__all__ = ["Client", "approval_handler"]

_Json = dict[str, Any]
_Handler = Callable[[str, _Json | None], _Json]

_COMMAND = "item/commandExecution/requestApproval"
_FILE_CHANGE = "item/fileChange/requestApproval"
_ELICITATION = "mcpServer/elicitation/request"
# What a command's request says about what will run. Its other keys are ids and suggestions.
_COMMAND_KEYS = ("command", "cwd", "networkApprovalContext", "additionalPermissions")
_NOBODY_ASKED = (
    "The application refused that request because it cannot show it. "
    "The user was not asked, and has not rejected it."
)
_LOST_CHARS = 20_000
_LEGACY_DENIAL = {"decision": {"denied": {"rejection": "This application cannot approve it."}}}
_DENIALS: dict[str, _Json] = {
    _COMMAND: {"decision": "decline"},
    _FILE_CHANGE: {"decision": "decline"},
    "item/permissions/requestApproval": {"permissions": {}, "scope": "turn"},
    "item/tool/call": {"contentItems": [], "success": False},
    # "decline" would reach the model as the user's refusal.
    _ELICITATION: {"action": "cancel", "content": None},
    "applyPatchApproval": _LEGACY_DENIAL,
    "execCommandApproval": _LEGACY_DENIAL,
}


def approval_handler(
    fallback: _Handler | None = None,
    *,
    session: Session | None = None,
    timeout: float | None = None,
) -> _Handler:
    """The handler for `CodexClient`. It shows cards for Codex's questions and MCP calls.

    Args:
        fallback: Your own handler for all but the questions. Without it, whatever gets no card
            is denied.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> approval_handler()("item/fileChange/requestApproval", {})
        {'decision': 'decline'}
    """
    return _RequestHandler(User(session=session, timeout=timeout, blocks=True), fallback)


class Client(CodexClient):  # type: ignore[misc, unused-ignore]
    """`CodexClient` with cards for Codex's questions, commands, file changes and MCP calls.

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
        self._session = session
        self._handler = _RequestHandler(
            User(session=session, timeout=timeout, blocks=True), fallback
        )
        self._changes: dict[str, list[_Json]] = {}
        super().__init__(config, approval_handler=self._handle)

    def _request_raw(self, *args: Any, **kwargs: Any) -> Any:
        # Codex's requests come on the reader's thread, which has no session of its own.
        with suppress(CannotAsk):  # It is raised again if a question comes.
            session = self._session or current_session()
            self._handler.user = self._handler.user.model_copy(update={"session": session})
        return super()._request_raw(*args, **kwargs)

    def _coerce_notification(self, method: str, params: Any) -> Any:
        # The only place that sees a notification before the request that follows it.
        if method == "item/started" and params["item"]["type"] == "fileChange":
            self._changes[params["item"]["id"]] = params["item"]["changes"]
        elif method == "item/completed":
            self._changes.pop(params["item"]["id"], None)
        return super()._coerce_notification(method, params)

    def _handle(self, method: str, params: _Json | None) -> _Json:
        if not (params and (call := self._call(method, params))):
            if not self._handler.fallback and method in _DENIALS and (params or {}).get("turnId"):
                self._tell_model(_NOBODY_ASKED, params or {})
            return self._handler(method, params)
        approval = self._handler.approve(call)
        if approval.message or approval.outcome not in ("submitted", "declined"):
            self._tell_model(approval.text, params)
        return _decision(method, approval)

    def _call(self, method: str, params: _Json) -> OwnedCall | None:
        """Return the call that a request asks to approve, or None if it does not show one."""
        call = partial(OwnedCall, reason=params.get("reason"), owner="Codex", tool=(self,))
        if method == _COMMAND and (params.get("command") or params.get("networkApprovalContext")):
            action = "write_stdin" if params.get("kind") == "writeStdin" else "exec_command"
            return call(action, {key: params[key] for key in _COMMAND_KEYS if params.get(key)})
        if method == _FILE_CHANGE and (changes := self._changes.get(params["itemId"])):
            args = dict(section for change in changes for section in _sections(change))
            if params.get("grantRoot"):
                args["may also write under"] = params["grantRoot"]
            return call("apply_patch", args, language="diff")
        return self._handler.mcp_call(method, params)

    def _tell_model(self, text: str, params: _Json) -> None:
        """Send `text` into the turn, because a decision has no room for words.

        Not through `turn_steer`, which would wait for a reply on this very thread.
        """
        turn = {"threadId": params["threadId"], "expectedTurnId": params["turnId"]}
        steering = {**turn, "input": [{"type": "text", "text": text}]}
        self._write_message({"id": str(uuid4()), "method": "turn/steer", "params": steering})


@dataclass(eq=False)
class _RequestHandler:
    """Answers questions and MCP approvals, whose cards need no earlier notification."""

    user: User
    fallback: _Handler | None

    def __call__(self, method: str, params: _Json | None) -> _Json:
        if method == "item/tool/requestUserInput":
            return self._answer(params or {})
        if self.fallback:
            return self.fallback(method, params)
        if call := self.mcp_call(method, params or {}):
            return _decision(method, self.approve(call))
        return deepcopy(_DENIALS.get(method, {}))

    def approve(self, call: OwnedCall) -> Approval:
        return run_without_loop(self.user.approve([call]))[0]

    def mcp_call(self, method: str, params: _Json) -> OwnedCall | None:
        """Return the MCP call that a request asks to approve; None for a server's own form."""
        meta = params.get("_meta") or {}
        if method != _ELICITATION or meta.get("codex_approval_kind") != "mcp_tool_call":
            return None
        # Older versions name the tool only in their question.
        quoted = re.search(r'run tool "(.+)"', params["message"])
        name = meta.get("tool_name") or (quoted and quoted[1])
        return OwnedCall(
            name or "a tool",
            meta.get("tool_params"),
            reason=None if name else params["message"],
            owner=f"Codex's MCP server {params['serverName']}",
            tool=(self, params["serverName"]),
            needs_person=not name,
        )

    def _answer(self, params: _Json) -> _Json:
        # Any other error ends the client's reader, which raises it in whoever waits for the turn.
        try:
            response = run_without_loop(self.user.ask(codex.to_request(params)))
            return codex.from_response(response, params)
        except InvalidRequest as error:
            return codex.unanswered(params, correction(error))


def _decision(method: str, approval: Approval) -> _Json:
    if method != _ELICITATION:
        return {"decision": "accept" if approval.approved else "decline"}
    if approval.approved:
        return {"action": "accept", "content": {}}
    return {"action": "decline" if approval.outcome == "declined" else "cancel", "content": None}


def _sections(change: _Json) -> list[tuple[str, str]]:
    """Return headings and diffs for the card. Adding or moving can overwrite a file."""
    kind, path, text = change["kind"], change["path"], change["diff"]
    if kind["type"] == "delete":  # This and "add" hold the file, not a diff.
        return [(f"delete {path}", _marked("-", text))]
    if kind["type"] == "add":
        if (lost := _lost_text(path)) is None:
            return [(f"add {path}", _marked("+", text))]
        return [(f"overwrite {path}", lost + _marked("+", text))]
    if not (target := kind.get("move_path")):
        return [(f"{kind['type']} {path}", text)]
    moving = (f"{kind['type']} {path}, and move it to {target}", text)
    lost = _lost_text(target) if target != path else None
    return [moving] if lost is None else [moving, (f"overwrite {target}", lost)]


def _lost_text(path: str) -> str | None:
    """Return what the file at `path` holds, as removed lines, or None if there is none."""
    if not os.path.lexists(path):
        return None
    text = "(all that it holds now, which cannot be shown as text)"
    if Path(path).is_file():  # Reading a pipe would wait for ever.
        with suppress(OSError, ValueError), Path(path).open(encoding="utf-8") as file:
            text = file.read(_LOST_CHARS + 1)
    if len(text) > _LOST_CHARS:
        text = f"{text[:_LOST_CHARS]}\n(and the rest of the file)"
    return _marked("-", text.removesuffix("\n") + "\n")


def _marked(sign: str, text: str) -> str:
    return "".join(sign + line for line in text.splitlines(keepends=True))
