"""Values that are computed on first use, and then kept."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class lazy(Generic[T]):
    """`functools.cached_property` without its lock, which all instances share before 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


def once(compute: Callable[[S], T]) -> Callable[[S], T]:
    """Keep a function's result on its one argument, so that it lives no longer than that does."""
    name = compute.__name__

    @wraps(compute)
    def remembered(subject: S) -> T:
        if not hasattr(subject, name):
            setattr(subject, name, compute(subject))
        result: T = getattr(subject, name)
        return result

    return remembered
