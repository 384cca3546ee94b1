"""One body of async code that serves a blocking call too."""

from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


async def awaited(awaitable: Awaitable[T]) -> T:
    return await awaitable


def run_without_loop(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that blocks wherever it would suspend."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("a blocking call tried to suspend")
