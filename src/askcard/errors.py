"""What askcard raises. Each message names the cause and the cure."""


class AskError(Exception):
    """Base of every error that askcard raises on purpose."""


class InvalidRequest(AskError, ValueError):
    """The questions cannot be shown as given. No card was opened."""


class InvalidReply(AskError, ValueError):
    """An answer does not fit its question. Nothing was accepted."""


class CannotAsk(AskError, RuntimeError):
    """Nobody can answer here, so waiting would hang."""
