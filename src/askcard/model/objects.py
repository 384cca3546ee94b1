"""From a collection of the caller's objects to options that hold them."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Set
from enum import Enum
from inspect import isclass, isroutine
from itertools import islice, repeat
from typing import Any

from askcard.model import limits
from askcard.model.base import UNSET, brief, well_formed
from askcard.model.errors import InvalidRequest
from askcard.model.option import Option, are_plain_labels, literal_options, with_preview_maker

_LONGEST_LABEL = 200
# It differs from run to run, so an answer could never be replayed.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def options_of(
    objects: object,
    label: Callable[[Any], object] | None,
    preview: Callable[[Any], object] | None,
    name: str = "options",
) -> list[Option]:
    for keyword, function in (("label", label), ("preview", preview)):
        if function is not None and not callable(function):
            raise InvalidRequest(
                f"{keyword}: must be a function of an option, got {brief(function)}"
            )
    if isinstance(objects, str | bytes) or not isinstance(objects, Iterable):
        raise InvalidRequest(f"{name}: must be a list, a dict or an Enum, got {brief(objects)}")
    items = list(islice(objects, limits.MAX_OWN_OPTIONS + 1))
    if not 1 <= len(items) <= limits.MAX_OWN_OPTIONS:
        count = "more" if items else "none"
        raise InvalidRequest(f"{name}: must be from 1 to {limits.MAX_OWN_OPTIONS:,}, got {count}")
    if isinstance(objects, Set) and not hasattr(objects, "mapping"):  # a dict's keys have an order
        items.sort(key=_label_of)
    values = [objects[key] for key in items] if isinstance(objects, Mapping) else items
    names: list[Any] = list(map(label, values)) if label else items
    if not are_plain_labels(names):
        names = list(map(_label_of, names))
    # Strings that are their own labels need hold nothing, unless two are to be numbered.
    if all(map(operator.is_, names, values)) and len(set(map(str.strip, names))) == len(names):
        return literal_options(names, repeat(UNSET), preview)
    options = literal_options(names, values, preview)
    return [
        with_preview_maker(value, preview) if type(value) is Option else option
        for option, value in zip(options, values, strict=True)
    ]


def _label_of(thing: object) -> str:
    if isinstance(thing, str) and are_plain_labels([thing]):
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
