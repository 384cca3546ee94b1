"""From a collection of the caller's objects to options that hold them."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from enum import Enum
from inspect import isclass, isroutine
from itertools import islice
from typing import Any

from askcard.errors import InvalidRequest
from askcard.model import limits
from askcard.model.base import brief, well_formed
from askcard.model.held import Held, held, hold
from askcard.model.request import Option

_LONGEST_LABEL = 200
# It differs from run to run, so an answer could never be replayed.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_PLAIN = dict(Option("?", literal=True))
_GIVEN = {"label", "literal"}


def options_of(
    objects: object, label: Callable[[Any], object] | None, preview: Callable[[Any], object] | None
) -> list[Option]:
    for name, function in (("label", label), ("preview", preview)):
        if function is not None and not callable(function):
            raise InvalidRequest(f"{name}: must be a function of an option, got {brief(function)}")
    if isinstance(objects, str | bytes) or not isinstance(objects, Iterable):
        raise InvalidRequest(f"options: must be a list, a dict or an Enum, got {brief(objects)}")
    items = list(islice(objects, limits.MAX_OWN_OPTIONS + 1))
    if not 1 <= len(items) <= limits.MAX_OWN_OPTIONS:
        count = "more" if items else "none"
        raise InvalidRequest(f"options: must be from 1 to {limits.MAX_OWN_OPTIONS:,}, got {count}")
    if isinstance(objects, Set) and not hasattr(objects, "mapping"):  # a dict's keys have an order
        items.sort(key=_label_of)
    values = [objects[key] for key in items] if isinstance(objects, Mapping) else items
    names = map(label, values) if label else items
    return [_option(name, value, preview) for name, value in zip(names, values, strict=True)]


def _option(name: object, value: object, preview: Callable[[Any], object] | None) -> Option:
    if type(value) is Option:
        return hold(value, preview=held(value).preview or preview)
    # What unpickling does. Validation would take most of the time that a long list needs to show.
    option = object.__new__(Option)
    option.__setstate__(
        {
            "__dict__": {**_PLAIN, "label": _label_of(name)},
            "__pydantic_fields_set__": _GIVEN,
            "__pydantic_private__": {"_held": Held(value, preview)},
        }
    )
    return option


def _label_of(thing: object) -> str:
    if type(thing) is str and thing.isprintable() and thing.strip():
        return thing
    text = " ".join(well_formed(_name_of(thing)).split()) or "(empty)"
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


def _name_of(thing: object) -> str:
    if isinstance(thing, Enum):
        return thing.name or str(thing)
    if type(thing) is tuple:  # as of a MultiIndex, whose unused levels are empty
        return " / ".join(filter(None, map(_name_of, thing)))
    if isclass(thing) or isroutine(thing):
        return thing.__name__
    text = str(thing)
    return type(thing).__name__ if text == object.__repr__(thing) else _ADDRESS.sub("", text)
