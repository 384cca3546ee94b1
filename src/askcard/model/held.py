"""The caller's own objects, which ride along with a request but are no part of its data.

They are not fields. So no dump, comparison or hash sees them, and no tool call can set them.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from pydantic import PrivateAttr

from askcard.model.base import Frozen


class Unset(Enum):
    """Stands for an argument that was left out, where None could be meant."""

    UNSET = "unset"

    def __repr__(self) -> str:
        return "..."


UNSET = Unset.UNSET


class FormField(NamedTuple):
    """What a question is filled in with (a `Content`), and the words under its title."""

    default: Any
    description: str


class Held(NamedTuple):
    # Of an option. `preview` is called with the option's value. A twin was numbered to be unique.
    value: Any = UNSET
    preview: Callable[[Any], object] | None = None
    is_twin: bool = False
    # Of a question. Without `lettered`, the agent never gave its options letters to know them by.
    lettered: bool = True
    field: FormField | None = None
    # Of a request. `check` takes a `Content` for each question. It gives a problem or "" for each,
    # and one more for the whole.
    from_agent: bool = False
    # The agent's message that it was read from, and whether a model has reworded that.
    message: str = ""
    is_reworded: bool = False
    shown: Sequence[Any] = ()
    layout: str | None = None
    check: Callable[[Sequence[Any]], list[str]] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Held)

    def __deepcopy__(self, memo: object) -> "Held":
        return self


class Holder(Frozen):
    _held: Held = PrivateAttr(Held())


HolderT = TypeVar("HolderT", bound=Holder)


def held(holder: Holder) -> Held:
    private: Any = holder.__pydantic_private__  # as an attribute it costs 30 times as much
    things: Held = private["_held"]
    return things


def hold(holder: HolderT, **things: Any) -> HolderT:
    """A copy that holds these as well."""
    copy = holder.model_copy()
    object.__setattr__(copy, "__pydantic_private__", {"_held": held(holder)._replace(**things)})
    return copy
