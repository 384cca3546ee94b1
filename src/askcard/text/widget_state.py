"""What askcard needs to know of the caller's widget. It alone touches ipywidgets' internals."""

import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from askcard.text.fingerprint import fingerprint

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_REFERENCE = re.compile(r"(?:IPY_MODEL_|anywidget:)(\w+)")
# These differ between runs, views or releases of the very same picture.
_INCIDENTAL = re.compile(r"_view_count|_(model|view)_module_version|dom_element_id")
# Their messages carry only gestures, or repeat what their state holds.
_SHOW_ONLY_THEIR_STATE = ("ipywidgets", "jscatter")


class _NotInState(Exception):
    """The widget shows something that its state does not hold."""


def model_id_of(widget: Any) -> str | None:
    """None unless `widget` is an open widget. An anywidget need not be an ipywidgets.Widget."""
    if _is_ipywidget(widget):
        return str(widget.model_id) if widget.comm else None
    if not type(getattr(widget, "_repr_mimebundle_", None)).__module__.startswith("anywidget"):
        return None
    return str(widget._repr_mimebundle_()[0][_WIDGET_VIEW]["model_id"])


def state_hash(widget: Any) -> str:
    """Hash the synced state of `widget` and all inside it; "" if that is not all that it shows."""
    try:
        return fingerprint(_state_of(widget, [])).hash
    except _NotInState:
        return ""


def holds_password(widget: Any) -> bool:
    return any(
        getattr(each, "_model_name", "") == "PasswordModel" for each in _with_children(widget)
    )


def is_settable(widget: Any, name: str) -> bool:
    return _is_ipywidget(widget) and widget.has_trait(name) and not widget.traits()[name].read_only


def validated(widget: Any, name: str, value: object) -> object:
    """What the trait would hold if it were set to `value`: a slider moves it into its range."""
    return widget.traits()[name]._validate(widget, value)


def _is_ipywidget(thing: object) -> bool:
    ipywidgets = sys.modules.get("ipywidgets")
    return ipywidgets is not None and isinstance(thing, ipywidgets.Widget)


def _with_children(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", None) or ():
        yield from _with_children(child)


def _state_of(widget: Any, met: list[Any]) -> object:
    """Its synced state. `met` has the widgets so far; one that is met again is only numbered."""
    if not _is_ipywidget(widget) or _has_other_sources(widget):
        raise _NotInState
    if widget in met:
        return met.index(widget)
    met.append(widget)
    state = widget.get_state()
    names = sorted(name for name in state if not _INCIDENTAL.fullmatch(name))
    return _resolved({name: state[name] for name in names}, met)


def _has_other_sources(widget: Any) -> bool:
    """Whether it gets content through messages, or from the page as an Output widget does."""
    if widget._model_name == "OutputModel":
        return True
    handlers = widget._msg_callbacks.callbacks
    modules = (str(getattr(each, "__module__", "")) for each in handlers)
    return not all(module.startswith(_SHOW_ONLY_THEIR_STATE) for module in modules)


def _resolved(value: Any, met: list[Any]) -> object:
    """`value` with the state of each widget that it refers to, in place of that widget's id."""
    if isinstance(value, Mapping):
        if value.get("url") or value.get("format") == "url":  # the page loads the data itself
            raise _NotInState
        return {key: _resolved(item, met) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_resolved(item, met) for item in value]
    if isinstance(value, str) and (reference := _REFERENCE.fullmatch(value)):
        look_up = sys.modules["ipywidgets"].widget_serialization["from_json"]
        return _state_of(look_up(f"IPY_MODEL_{reference[1]}", None), met)
    return value.tobytes() if isinstance(value, memoryview) else value
