"""Codex: an `approval_handler` that answers its requests for user input."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from askcard.blocking import run_without_loop
from askcard.errors import InvalidRequest
from askcard.formats import codex
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, correction
from askcard.session import Session

with needs_extra("codex"):
    import openai_codex  # type: ignore[import-not-found, unused-ignore]  # noqa: F401

__all__ = ["approval_handler"]

_Handler = Callable[[str, dict[str, Any] | None], dict[str, Any]]

_LEGACY_DENIAL = {"decision": {"denied": {"rejection": "This application cannot approve it."}}}
_DENIALS: dict[str, dict[str, Any]] = {
    "item/commandExecution/requestApproval": {"decision": "decline"},
    "item/fileChange/requestApproval": {"decision": "decline"},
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
    """The handler for `CodexClient`. Other requests go to `fallback`, or are denied."""
    user = User(session=session, timeout=timeout, blocks=True)

    def handle(method: str, params: dict[str, Any] | None) -> dict[str, Any]:
        if method == "item/tool/requestUserInput":
            return _answer(user, params or {})
        return deepcopy(_DENIALS.get(method, {})) if fallback is None else fallback(method, params)

    return handle


def _answer(user: User, params: dict[str, Any]) -> dict[str, Any]:
    # Any other error ends the client's reader, which raises it in whoever waits for the turn.
    try:
        return codex.from_response(run_without_loop(user.ask(codex.to_request(params))), params)
    except InvalidRequest as error:
        return codex.unanswered(params, correction(error))
