"""What askcard raises or warns of. Each message names the cause and the cure."""

import warnings
from typing import NoReturn


class AskError(Exception):
    """Base of every error that askcard raises on purpose."""


class InvalidRequest(AskError, ValueError):
    """The questions cannot be shown as given. No card was opened."""


class InvalidReply(AskError, ValueError):
    """An answer does not fit its question. Nothing was accepted."""


class CannotAsk(AskError, RuntimeError):
    """Nobody can answer here, so waiting would hang."""


def warn(message: str) -> None:
    """Warn without raising, even where warnings are errors: an answer may be in hand."""
    try:
        warnings.warn(message, stacklevel=2)
    except Warning as warning:
        warnings.showwarning(warning, type(warning), __file__, 0)


def refuse_to_drop(reason: str) -> NoReturn:
    raise AskError(f"`value` would drop part of the answer: {reason}. Read `answers` instead.")
