"""Turn an AI agent's question into a card in a notebook, wait, and hand the answer back."""

import importlib
from typing import TYPE_CHECKING

from askcard import controls, formats  # noqa: F401 (controls registers itself with the model)
from askcard.errors import AskError, CannotAsk, InvalidReply, InvalidRequest, NotAnswered
from askcard.log import read_log
from askcard.model import Answer, Option, Question, Request, Response
from askcard.parsing import Explanation, explain, is_asking, parse
from askcard.reply import format_request, parse_reply
from askcard.session import (
    FORMAT_HINT,
    ChatResult,
    Event,
    Session,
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
    "Answer",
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
    "Request",
    "Response",
    "Session",
    "ask",
    "ask_async",
    "choose",
    "choose_async",
    "confirm",
    "confirm_async",
    "explain",
    "explore",
    "format_request",
    "formats",
    "is_asking",
    "parse",
    "parse_reply",
    "read_log",
    "settings",
]

if TYPE_CHECKING:
    from askcard.explorer.widget import explore
    from askcard.session.card import Card
else:
    # Loaded on first use: these bring in IPython and anywidget.
    _WIDGETS = {"Card": "askcard.session.card", "explore": "askcard.explorer.widget"}

    def __getattr__(name: str) -> object:
        if name in _WIDGETS:
            return getattr(importlib.import_module(_WIDGETS[name]), name)
        if name in ("decisions", "integrations"):
            return importlib.import_module(f"askcard.{name}")
        raise AttributeError(f"module 'askcard' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
