"""The caller's own widget as the answer. Python reads its value; the draft only holds a copy."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from pydantic import JsonValue

from askcard.model import Question, limits
from askcard.model.base import Synced, brief
from askcard.model.control import (
    Content,
    Control,
    ControlState,
    ControlView,
    Frame,
    Record,
    RecordRow,
    takes_secret,
)
from askcard.model.errors import InvalidRequest
from askcard.model.secrets import MASK, is_secret_name, masked
from askcard.text import widget_state
from askcard.text.markdown import plain_html
from askcard.text.widget_values import Unstorable, decode, describe, encode

Reader = str | Callable[[Any], object]

_ADVICE = (
    "Pass value= with the name of a trait, or a function of the widget, that gives numbers, text, "
    "dates, paths, tuples, lists, dicts or numpy arrays."
)
_OUTDATED = "This widget has changed since the question was asked. Ask again with refresh=True."


class WidgetState(ControlState, extra="ignore"):
    """`value` is JSON text; "" for the widget's initial value, and None for a secret.

    The script keeps a large value elsewhere, and puts its name here. `shows` is the hash of what
    the widget showed. `read_in` is the token of the card on which the value was read from the
    widget. On any other card, it is still to be set on the widget.
    """

    value: str | None = ""
    shows: str = ""
    read_in: str = ""


class WidgetView(ControlView):
    model_id: str
    shows: str
    # The reply of `exchange`, before the script has asked for it.
    reading: "WidgetReading"


class WidgetReading(Synced):
    """The value as a draft holds it, and as the person is told of it."""

    value: str | None
    line: str
    is_problem: bool = False


class _LastAsked(NamedTuple):
    """The hashes of a widget's state before and after it was last asked about."""

    shows: str
    hash_after: str


# An answer changes the widget's state. That must not make the next run's question another one.
_last_asked: WeakKeyDictionary[Any, _LastAsked] = WeakKeyDictionary()


def _hash_as_asked(widget: Any) -> str:
    """The hash of its state; of its earlier state if only an answer has changed it since."""
    now = widget_state.state_hash(widget)
    last = _last_asked.get(widget) if now else None
    return last.shows if last and last.hash_after == now else now


class WidgetControl(Control[WidgetState, WidgetView]):
    """Its `Content.data` has "value", encoded, and "from", the trait's name or ""."""

    State = WidgetState

    def __init__(self, question: Question, widget: Any, reader: Reader) -> None:
        super().__init__(question)
        if (model_id := widget_state.model_id_of(widget)) is None:
            inner = ", but its `.widget` may be" if hasattr(type(widget), "widget") else ""
            raise InvalidRequest(
                f"widget: must be an open ipywidget or anywidget; {brief(widget)} is not{inner}"
            )
        if not (isinstance(reader, str) or callable(reader)):
            raise InvalidRequest(f"value: must be a name or a function, got {brief(reader)}")
        self._widget, self._model_id, self._reader = widget, model_id, reader
        self._name = reader if isinstance(reader, str) else ""
        # An earlier answer that could not be set on the widget, and the widget's value then.
        self._unset: tuple[Content, Content] | None = None
        self._has_settled = False
        self._is_outdated = False
        self._initial, self.shows = self._read(), _hash_as_asked(widget)
        if problem := self._fields(self._initial).get("problem"):
            raise InvalidRequest(f"value: {problem}")

    @property
    def reader_id(self) -> object:
        """Equal for two values of `value=` that read the same thing."""
        return _code_id(getattr(self._reader, "__code__", self._name))

    @property
    def default(self) -> Content:
        return self._initial

    @property
    def _is_secret(self) -> bool:
        is_named = takes_secret(self) or is_secret_name(self._name)
        return is_named or widget_state.holds_password(self._widget)

    def view(self) -> WidgetView:
        if self._has_settled:  # it is shown again, for Change
            self._is_outdated = _hash_as_asked(self._widget) != self.shows
        reading = self._reading()
        return WidgetView(kind="widget", model_id=self._model_id, shows=self.shows, reading=reading)

    def frame(self) -> Frame:
        return Frame()

    def exchange(self, data: JsonValue) -> JsonValue:
        """Read the widget, after setting it to `data` if that is the `value` of a state."""
        if isinstance(data, str) and not self._is_outdated:
            with suppress(ValueError):  # a stored draft may be damaged
                self.put(self._content_of(json.loads(data)) if data else self._initial)
        return self._reading().model_dump()

    def put(self, content: Content) -> None:
        """Make `content` the answer: on the widget where `value` names a trait that takes it."""
        own, self._unset = self._read(), None
        if content == own or self.problem(content):
            return
        if widget_state.is_settable(self._widget, self._name):
            setattr(self._widget, self._name, self.value(content))
        else:
            self._unset = content, own

    def on_settled(self) -> None:
        self._has_settled = True
        if self.shows and not self._is_outdated:
            _last_asked[self._widget] = _LastAsked(
                self.shows, widget_state.state_hash(self._widget)
            )

    def content(self, state: WidgetState) -> Content:
        if self._is_outdated:
            return Content(data={"problem": _OUTDATED})
        own = self._read()
        if self._unset and self._unset[1] != own:  # the person has used the widget since
            self._unset = None
        return self._unset[0] if self._unset else own

    def state_of(self, content: Content) -> WidgetState:
        value = "" if content == self._initial else json.dumps(self._fields(content).get("value"))
        return WidgetState(value=value, shows=self.shows)

    def problem(self, content: Content) -> str | None:
        fields = self._fields(content)
        if "problem" in fields:
            return str(fields["problem"])
        with suppress(Exception):  # the widget's validators may raise anything
            value = self.value(content)
            if content != self._read() and widget_state.is_settable(self._widget, self._name):
                value = widget_state.validated(self._widget, self._name, value)
            if content == self._content_of(encode(value)):
                return None
        return "This is not a value that the widget can have."

    def value(self, content: Content) -> Any:
        return decode(self._fields(content)["value"])

    def summary(self, content: Content, remark: str) -> list[str]:
        return [self._line(content) + (" (left as it was)" if remark else "")]

    def record(self, content: Content, *, is_default: bool) -> Record:
        if content.is_blank:
            return Record([])
        line = plain_html(self._line(content))
        return Record([RecordRow("✓", f"{line} <i>(default)</i>" if is_default else line, line)])

    def _read(self) -> Content:
        """The widget's value now. If that cannot be an answer, the data has only a "problem"."""
        widget, reader, kind = self._widget, self._reader, type(self._widget).__name__
        try:
            value = getattr(widget, reader) if isinstance(reader, str) else reader(widget)
            content = self._content_of(encode(value))
            size = len(json.dumps(content.data, ensure_ascii=False).encode())
        except Unstorable as error:
            problem = f"The {kind}'s value holds a {error.kind}, which cannot be logged. {_ADVICE}"
        except Exception as error:
            problem = f"The {kind}'s value cannot be read: {error!r}. {_ADVICE}"
        else:
            if size <= limits.MAX_WIDGET_VALUE_BYTES:
                return content
            problem = (
                f"The value is over the limit of {limits.MAX_WIDGET_VALUE_BYTES // 2**20} MiB."
            )
        return Content(data={"problem": problem})

    def _reading(self) -> WidgetReading:
        content = self.content(WidgetState())
        if problem := self._fields(content).get("problem"):
            return WidgetReading(value=None, line=problem, is_problem=True)
        value, line = self.state_of(content).value or "", self._line(content)
        if self._unset:
            line += " (from earlier; the widget does not show it)"
        elif content == self._initial:
            line += " (default)"
        is_kept = self.without_secrets(content) == content
        return WidgetReading(value=value if is_kept or not value else None, line=line)

    def without_secrets(self, content: Content) -> Content:
        if self._is_secret and not content.is_blank:
            return self._content_of(MASK)
        return Content(data=masked(content.data))

    def _line(self, content: Content) -> str:
        if "value" not in self._fields(content):
            return "no value"
        return describe(self.value(self.without_secrets(content)))

    def _content_of(self, encoded: JsonValue) -> Content:
        return Content(data={"value": encoded, "from": self._name})

    @staticmethod
    def _fields(content: Content) -> dict[str, Any]:
        return content.data if isinstance(content.data, dict) else {}


def _code_id(code: Any) -> object:
    """What a function's code does, without where it is; any other value as it is."""
    if not hasattr(code, "co_code"):
        return code
    return code.co_code, code.co_names, tuple(map(_code_id, code.co_consts))
