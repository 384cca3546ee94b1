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
from askcard.model.option import (
    Option,
    are_plain_labels,
    literal_options,
    with_preview_maker,
    with_whole_name,
)
from askcard.model.secrets import masked, masked_text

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
    labels = names
    if not are_plain_labels(names) or masked_text(joined := "\n".join(names)) != joined:
        labels = list(map(_label_of, names))
    # Strings that are their own labels need hold nothing, unless two are to be numbered.
    if all(map(operator.is_, labels, values)) and len(set(map(str.strip, labels))) == len(labels):
        return literal_options(labels, repeat(UNSET), preview)
    options = literal_options(labels, values, preview)
    for at, (name, shown, value) in enumerate(zip(names, labels, values, strict=True)):
        if type(value) is Option:
            options[at] = with_preview_maker(value, preview)
        elif name is not shown and ("…" in shown or "..." in shown):
            whole = _name_of(name)
            is_abridged = not isinstance(name, str) and ("…" in whole or "..." in whole)
            options[at] = with_whole_name(options[at], name if is_abridged else whole)
    return options


def _label_of(thing: object) -> str:
    if isinstance(thing, str) and are_plain_labels([thing]):
        return masked(thing)  # type: ignore[no-any-return]
    text = " ".join(well_formed(_name_of(thing)).split()) or "(empty)"
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


def _name_of(thing: object) -> str:
    if isinstance(thing, Enum):
        return thing.name or str(thing)
    if type(thing) is tuple:  # as of a MultiIndex, whose unused levels are empty
        return " / ".join(filter(None, map(_name_of, thing)))
    if isclass(thing) or isroutine(thing):
        return thing.__name__
    text = str(masked(thing))
    if text == object.__repr__(thing):
        return type(thing).__name__
    return masked_text(_ADDRESS.sub("", text))
