"""Values that are computed on first use, and then kept."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without its lock, which all instances share before 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value


def once(compute: Callable[[S], T]) -> Callable[[S], T]:
    """Keep a function's result on its one argument, so that it lives no longer than that does."""
    key = compute.__qualname__

    @wraps(compute)
    def remembered(subject: S) -> T:
        kept: dict[str, T] = subject.__dict__
        if key not in kept:
            kept[key] = compute(subject)
        return kept[key]

    return remembered
