"""What a session tells its `on_event` callback."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from askcard.model import Request, Response
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest, warn
from askcard.session.preferences import Permission

T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    """What a session tells its `on_event` callback.

    Attributes:
        kind: "asked"; "answered" for a submission or a refusal; "skipped" for an asking that ended
            with neither; or "permission_changed".
        request, response, permission: Whichever go with that kind.
        question, notebook, command: With "asked", what a notification says: the question in one
            line without secrets, the notebook or script, and the command that answers it ("" if
            it is not in an inbox).

    Example:
        >>> from askcard import Session
        >>> session = Session(answerer=lambda _: "yes", on_event=lambda event: print(event.kind))
        >>> _ = session.confirm("Go on?")
        asked
        answered
    """

    kind: Literal["asked", "answered", "skipped", "permission_changed"]
    request: Request | None = None
    response: Response | None = None
    permission: Permission | None = None
    question: str = ""
    notebook: str = ""
    command: str = ""


def call_safely(callback: Callable[[T], object], argument: T) -> None:
    """A caller's callback that fails must not take the person's answer with it."""
    try:
        callback(argument)
    except Exception:
        warn(f"An askcard callback failed; the answer is kept.\n{traceback.format_exc()}")


def require_plain_callback(name: str, callback: object) -> None:
    if not callable(callback) or inspect.iscoroutinefunction(callback):
        raise InvalidRequest(
            f"{name}: must be a plain function, got {brief(callback)}; "
            "to run async code, start a task from one"
        )
