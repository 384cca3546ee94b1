"""Sessions: who is asked, whether they are asked, and what is remembered."""

from askcard.chat.loop import FORMAT_HINT, ChatResult
from askcard.session.events import Event
from askcard.session.session import Session, current_session
from askcard.session.shortcuts import (
    ask,
    ask_async,
    choose,
    choose_async,
    confirm,
    confirm_async,
    settings,
)

__all__ = [
    "FORMAT_HINT",
    "ChatResult",
    "Event",
    "Session",
    "ask",
    "ask_async",
    "choose",
    "choose_async",
    "confirm",
    "confirm_async",
    "current_session",
    "settings",
]
