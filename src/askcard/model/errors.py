"""What askcard raises or warns of. Each message names the cause and the cure."""

import warnings
from typing import Any

from typing_extensions import Self


class AskError(Exception):
    """Base of every error that askcard raises on purpose.

    Example:
        >>> import askcard
        >>> try:
        ...     askcard.ask("Which?", option=["a", "b"])
        ... except askcard.AskError as error:
        ...     print(error)  # doctest: +ELLIPSIS
        option: unknown keyword; did you mean 'options'?
    """


class _Invalid(AskError, ValueError):
    """Takes one argument for each problem, and shows them on a line each."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class InvalidRequest(_Invalid):
    """The questions cannot be shown as given. No card was opened.

    Example:
        >>> import askcard
        >>> try:
        ...     askcard.Question("How many?", min=1)
        ... except askcard.InvalidRequest as error:
        ...     print(error)  # doctest: +ELLIPSIS
        min: 1 needs type=int or type=float, got type=str
    """


class InvalidReply(_Invalid):
    """An answer does not fit its question. Nothing was accepted.

    Example:
        >>> import askcard
        >>> try:
        ...     askcard.Card("How many?", type=int).respond("few")
        ... except askcard.InvalidReply as error:
        ...     print(error)  # doctest: +ELLIPSIS
        Q1, 'few': Enter a whole number...
    """


class CannotAsk(AskError, RuntimeError):
    """Nobody can answer here, so waiting would hang.

    Example:
        >>> import askcard
        >>> def store() -> str:
        ...     try:
        ...         return askcard.choose("Which store?", ["SQLite", "Postgres"])
        ...     except askcard.CannotAsk:  # as under papermill, or in CI
        ...         return "SQLite"
        >>> with askcard.Session(answerer=lambda request: "Postgres"):
        ...     store()
        'Postgres'
    """

    def __init__(self, cause: str = "", *, lacks_person: bool = False) -> None:
        super().__init__(cause)
        self.cause = cause
        # Where only a person is lacking, the cure depends on what was asked. The asker sets it.
        self.lacks_person = lacks_person
        self.cure = ""
        # A paragraph to follow, such as an earlier answer that could not be replayed.
        self.remark = ""

    @classmethod
    def like(cls, other: "CannotAsk") -> Self:
        """The same error as this subclass, which a framework lets through."""
        error = cls(*other.args)
        vars(error).update(vars(other))
        return error

    def __str__(self) -> str:
        message = f"{self.cause} {self.cure}".rstrip()
        return f"{message}\n\n{self.remark}" if self.remark else message


class NotAnswered(AskError):
    """`choose` or `form` has nothing to return: it was skipped, declined or timed out.

    Args:
        message: What was asked, and how it ended.
        response: The Response, with its `outcome` and the person's `message`.

    Example:
        >>> import askcard
        >>> try:
        ...     askcard.Session(answerer=lambda request: "decline").choose("Which?", [1, 2])
        ... except askcard.NotAnswered as error:
        ...     print(error.response.outcome)
        declined
    """

    def __init__(self, message: str, response: Any = None) -> None:
        super().__init__(message)
        self.response = response


def warn(message: str) -> None:
    """Warn without raising, even where warnings are errors: an answer may be in hand."""
    try:
        warnings.warn(message, stacklevel=2)
    except Warning as warning:
        warnings.showwarning(warning, type(warning), __file__, 0)
