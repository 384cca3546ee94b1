"""Tells the surrounding chat what its agent is working on. Outside a chat, it does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

THINKING = "Thinking"


class Indicator(Protocol):
    def work_on(self, activity: str) -> None: ...

    def count_questions(self, change: int) -> None:
        """Add `change` to the count of open questions. While any is open, show no activity."""


indicator: ContextVar[Indicator | None] = ContextVar("askcard_indicator", default=None)


def tool_started(name: str) -> None:
    if shown := indicator.get():
        shown.work_on(f"Running {name}")


def tool_ended() -> None:
    if shown := indicator.get():
        shown.work_on(THINKING)


@contextmanager
def running_tool(name: str) -> Iterator[None]:
    tool_started(name)
    try:
        yield
    finally:
        tool_ended()


@contextmanager
def awaiting_person() -> Iterator[None]:
    if shown := indicator.get():
        shown.count_questions(1)
    try:
        yield
    finally:
        if shown:
            shown.count_questions(-1)
