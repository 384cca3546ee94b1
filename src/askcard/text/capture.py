"""Catches what one call prints, displays and plots, while other threads go on undisturbed.

`redirect_stdout` and IPython's `capture_output` act on the whole process, and so does pyplot's
current figure. Here each is routed by a context variable, for as long as any call is being caught.
"""

import importlib
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

_FIGURES = "matplotlib._pylab_helpers"


@dataclass
class Printed:
    pieces: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(self.pieces)


@dataclass
class Published:
    """Output that was displayed as data by MIME type, and not as an object."""

    data: dict[str, Any]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self.data

    def __str__(self) -> str:
        return str(self.data.get("text/plain", ""))


class Capture:
    """Stands in for the streams and for IPython's display. `outputs` are in the order made."""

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


class _Routing:
    """Puts the routed stand-ins in place for the first block, and removes them after the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open_blocks = 0
        # The owner and the name of each attribute that is replaced, and what the owner had there.
        self._replaced: list[tuple[Any, str, object]] = []

    def __enter__(self) -> None:
        methods: list[tuple[Any, str]] = [(sys.stdout, "write"), (sys.stderr, "write")]
        if shell := running_shell():
            methods += [(shell.display_pub, "publish"), (shell.display_pub, "clear_output")]
            methods.append((shell.display_formatter, "format"))
        with self._lock:
            self._open_blocks += 1
            for owner, name in methods:
                with suppress(AttributeError, TypeError):  # a stream may be None, or take none
                    self._replace(owner, name, _RoutedMethod(name, getattr(owner, name)))
            if figures := sys.modules.get(_FIGURES):
                self._replace(figures.Gcf, "figs", _RoutedFigures(figures.Gcf.figs))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._open_blocks -= 1
            while self._replaced and not self._open_blocks:
                owner, name, own = self._replaced.pop()
                if not _is_routed(owner, name):  # IPython sets `write` anew for each cell
                    continue
                if own is None:
                    delattr(owner, name)
                else:
                    setattr(owner, name, own)

    def _replace(self, owner: Any, name: str, routed: object) -> None:
        if not _is_routed(owner, name):
            own = vars(owner).get(name)
            setattr(owner, name, routed)
            self._replaced.append((owner, name, own))


def _is_routed(owner: Any, name: str) -> bool:
    return isinstance(vars(owner).get(name), _RoutedMethod | _RoutedFigures)


_routing = _Routing()


def running_shell() -> Any:
    """IPython's shell, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@contextmanager
def captured() -> Iterator[Capture]:
    """Within the block pyplot starts with no figure, and those that it makes end with it."""
    with suppress(ImportError):  # imported now, since the call may be the first to use it
        importlib.import_module(_FIGURES)
    capture = Capture()
    with _routing:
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
    outer = _listener.get()
    _listener.set(listener)
    try:
        with _routing if listener else nullcontext():
            yield
    finally:
        _listener.set(outer)  # not `reset`: a coroutine may be closed in another context


def open_figures() -> list[Any]:
    """pyplot's figures. Its public way to them changes which one is current."""
    helpers = sys.modules.get(_FIGURES)
    managers = helpers.Gcf.get_all_fig_managers() if helpers else []
    return [each.canvas.figure for each in sorted(managers, key=lambda each: each.num)]
