"""Turn an AI agent's question into a card in a notebook, wait, and hand the answer back."""

import importlib
from typing import TYPE_CHECKING

from askcard import controls  # noqa: F401 (controls registers itself with the model)
from askcard.model import Answer, Option, Question, Request, Response
from askcard.model.approval import Approval, Rejected
from askcard.model.call import ToolCall
from askcard.model.errors import AskError, CannotAsk, InvalidReply, InvalidRequest, NotAnswered
from askcard.session import Session
from askcard.session.events import Event
from askcard.session.shortcuts import (
    allowed,
    approve,
    approve_all,
    approve_all_async,
    approve_async,
    ask,
    ask_async,
    ask_widget,
    ask_widget_async,
    choose,
    choose_async,
    confirm,
    confirm_async,
    form,
    form_async,
    inbox,
    needs_approval,
    review,
    review_async,
    revoke,
    settings,
)

__version__ = "0.3.0"

__all__ = [
    "FORMAT_HINT",
    "Answer",
    "Approval",
    "AskError",
    "CannotAsk",
    "Card",
    "ChatResult",
    "Event",
    "Explanation",
    "InvalidReply",
    "InvalidRequest",
    "NotAnswered",
    "Option",
    "Question",
    "Rejected",
    "Request",
    "Response",
    "Session",
    "ToolCall",
    "allowed",
    "approve",
    "approve_all",
    "approve_all_async",
    "approve_async",
    "ask",
    "ask_async",
    "ask_widget",
    "ask_widget_async",
    "choose",
    "choose_async",
    "confirm",
    "confirm_async",
    "explain",
    "explore",
    "form",
    "form_async",
    "format_request",
    "formats",
    "inbox",
    "is_asking",
    "needs_approval",
    "parse",
    "parse_reply",
    "python_tool",
    "read_log",
    "review",
    "review_async",
    "revoke",
    "settings",
]

if TYPE_CHECKING:
    from askcard import formats
    from askcard.chat.loop import FORMAT_HINT, ChatResult
    from askcard.explorer.widget import explore
    from askcard.hosts.terminal.printing import format_request
    from askcard.hosts.terminal.replies import parse_reply
    from askcard.log import read_log
    from askcard.parsing import Explanation, explain, is_asking, parse
    from askcard.session.card import Card
    from askcard.session.python_tool import python_tool
else:
    # Loaded on first use, so that a kernel's first card does not wait for them.
    _HOMES = {
        **dict.fromkeys(["FORMAT_HINT", "ChatResult"], "chat.loop"),
        "format_request": "hosts.terminal.printing",
        "parse_reply": "hosts.terminal.replies",
        **dict.fromkeys(["Explanation", "explain", "is_asking", "parse"], "parsing"),
        "Card": "session.card",
        "explore": "explorer.widget",
        "python_tool": "session.python_tool",
        "read_log": "log",
    }

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(importlib.import_module(f"askcard.{_HOMES[name]}"), name)
        if name in ("decisions", "formats", "integrations"):
            return importlib.import_module(f"askcard.{name}")
        raise AttributeError(f"module 'askcard' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
