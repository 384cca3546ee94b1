"""Carries an error out of a callback whose framework would keep it from the caller."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class Relay:
    def __init__(self) -> None:
        self._inboxes: dict[object, list[Exception]] = {}

    def report(self, error: Exception) -> None:
        """Have every open `watch` raise `error`. With none open, log it."""
        if not self._inboxes:
            logging.getLogger("askcard").error("The user could not be asked: %s", error)
        for inbox in list(self._inboxes.values()):
            inbox.append(error)

    @contextmanager
    def watch(self) -> Iterator[None]:
        key = object()
        inbox = self._inboxes[key] = []
        try:
            yield
        except Exception:
            # With a report in hand, this is only the framework's account of the same failure.
            if not inbox:
                raise
        finally:
            del self._inboxes[key]
        if inbox:
            raise inbox[0]
