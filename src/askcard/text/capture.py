"""Catches what one call prints, displays and plots, while other threads go on undisturbed.

`redirect_stdout` and IPython's `capture_output` act on the whole process, and so does pyplot's
current figure. Here each is routed by a context variable instead.
"""

import importlib
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

_FIGURES = "matplotlib._pylab_helpers"


@dataclass
class Printed:
    pieces: list[str] = field(default_factory=list)


@dataclass
class Published:
    """Output that was displayed as data by MIME type, and not as an object."""

    data: dict[str, Any]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self.data

    def __str__(self) -> str:
        return str(self.data.get("text/plain", ""))


class Capture:
    """`outputs` are in the order in which they were made."""

    def __init__(self) -> None:
        self.outputs: list[object] = []
        self.figure_managers: OrderedDict[int, Any] = OrderedDict()

    def write(self, text: str) -> int:
        if not (self.outputs and isinstance(last := self.outputs[-1], Printed)):
            self.outputs.append(last := Printed())
        last.pieces.append(text)
        return len(text)

    def format(self, thing: object, *_: object, **__: object) -> tuple[object, object]:
        self.outputs.append(thing)
        return {}, {}  # `display` then has nothing to publish

    def publish(self, data: dict[str, Any], *_: object, **__: object) -> None:
        self.outputs.append(Published(data))

    def clear_output(self, wait: bool = False) -> None:
        self.outputs.clear()


_current: ContextVar[Capture | None] = ContextVar("capture", default=None)
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class _RoutedMethod:
    def __init__(self, name: str, original: Callable[..., Any]) -> None:
        self._name, self._original = name, original

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        capture = _current.get()
        if capture:
            return getattr(capture, self._name)(*args, **kwargs)
        result = self._original(*args, **kwargs)
        if (listener := _listener.get()) and self._name == "write":
            listener(args[0])
        elif listener and self._name == "publish":
            listener(f"{Published(args[0] if args else kwargs['data'])}\n")
        return result


class _RoutedFigures:
    """Stands in for `Gcf.figs`, pyplot's table of open figures."""

    def __init__(self, original: object) -> None:
        self._original = original

    def __get__(self, _instance: object, _owner: object) -> object:
        capture = _current.get()
        return capture.figure_managers if capture else self._original


@contextmanager
def captured() -> Iterator[Capture]:
    """Within the block pyplot starts with no figure, and those that it makes end with it."""
    _route_outputs()
    _route_figures()
    capture = Capture()
    token = _current.set(capture)
    try:
        yield capture
    finally:
        if capture.figure_managers:
            sys.modules[_FIGURES].Gcf.destroy_all()
        _current.reset(token)


@contextmanager
def overheard(listener: Callable[[str], None] | None) -> Iterator[None]:
    """Output goes where it would, and its text to `listener` too. With None, to no listener."""
    if listener:
        _route_outputs()
    outer = _listener.get()
    _listener.set(listener)
    try:
        yield
    finally:
        _listener.set(outer)  # not `reset`: a coroutine may be closed in another context


def open_figures() -> list[Any]:
    """pyplot's figures. Its public way to them changes which one is current."""
    helpers = sys.modules.get(_FIGURES)
    managers = helpers.Gcf.get_all_fig_managers() if helpers else []
    return [each.canvas.figure for each in sorted(managers, key=lambda each: each.num)]


def _route_outputs() -> None:
    """This is never undone: a preview may outlast its cell, and outside one it changes nothing."""
    methods: list[tuple[Any, str]] = [(sys.stdout, "write"), (sys.stderr, "write")]
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        methods += [(shell.display_pub, "publish"), (shell.display_pub, "clear_output")]
        methods.append((shell.display_formatter, "format"))
    for owner, name in methods:
        with suppress(AttributeError):  # a stream may be None, or have no room for attributes
            if not isinstance(original := getattr(owner, name), _RoutedMethod):
                setattr(owner, name, _RoutedMethod(name, original))


def _route_figures() -> None:
    with suppress(ImportError):  # imported now, since the call may be the first to use it
        registry = importlib.import_module(_FIGURES).Gcf
        if not isinstance(vars(registry)["figs"], _RoutedFigures):
            registry.figs = _RoutedFigures(registry.figs)
