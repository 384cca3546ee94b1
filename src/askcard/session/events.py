"""What a session tells its `on_event` callback. Nothing is sent anywhere else."""

import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from askcard.model import Request, Response
from askcard.preferences import Permission

T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    """`answered` is a submission or a refusal; `skipped`, an asking that ended with neither."""

    kind: Literal["asked", "answered", "skipped", "permission_changed"]
    request: Request | None = None
    response: Response | None = None
    permission: Permission | None = None


def call_safely(callback: Callable[[T], object], argument: T) -> None:
    """A caller's callback that fails must not take the person's answer with it."""
    try:
        callback(argument)
    except Exception:
        warn(f"An askcard callback failed; the answer is kept.\n{traceback.format_exc()}")


def warn(message: str) -> None:
    """Warn without raising, even where warnings are errors: an answer may be in hand."""
    try:
        warnings.warn(message, stacklevel=2)
    except Warning as warning:
        warnings.showwarning(warning, type(warning), __file__, 0)
