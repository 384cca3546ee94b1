"""Sessions: who is asked, whether they are asked, and what is remembered."""

from askcard.chat.loop import FORMAT_HINT, ChatResult
from askcard.session.events import Event
from askcard.session.session import Session, current_session
from askcard.session.shortcuts import (
    allowed,
    approve,
    approve_all,
    approve_all_async,
    approve_async,
    ask,
    ask_async,
    choose,
    choose_async,
    confirm,
    confirm_async,
    form,
    form_async,
    needs_approval,
    revoke,
    settings,
)

__all__ = [
    "FORMAT_HINT",
    "ChatResult",
    "Event",
    "Session",
    "allowed",
    "approve",
    "approve_all",
    "approve_all_async",
    "approve_async",
    "ask",
    "ask_async",
    "choose",
    "choose_async",
    "confirm",
    "confirm_async",
    "current_session",
    "form",
    "form_async",
    "needs_approval",
    "revoke",
    "settings",
]
