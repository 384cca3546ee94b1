"""Carries an error out of a callback whose framework would keep it from the caller."""

import logging

from typing_extensions import Self


class RaisesSwallowed:
    """As it ends, each open `with` block raises the first error that was reported within it."""

    def __init__(self) -> None:
        self._reported: list[list[Exception]] = []

    def report(self, error: Exception) -> None:
        if not self._reported:
            logging.getLogger("askcard").error("The user could not be asked: %s", error)
        for errors in self._reported:
            errors.append(error)

    def __enter__(self) -> Self:
        self._reported.append([])
        return self

    def __exit__(self, kind: object, raised: BaseException | None, traceback: object) -> None:
        # With a report in hand, an Exception is only the framework's account of the same failure.
        if (errors := self._reported.pop()) and isinstance(raised, Exception | None):
            raise errors[0]
