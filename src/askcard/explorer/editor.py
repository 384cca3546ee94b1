"""The fields of one case that a person can change."""

import json
import threading
from collections.abc import Callable, Sequence
from typing import Any, get_args

import ipywidgets

from askcard.explorer import views
from askcard.explorer.parts import box, set_shown
from askcard.fixtures import TOOLS, ExpectedQuestion, Fixture, FixtureError
from askcard.fixtures.cases import Case
from askcard.parsing import Scope

Values = dict[str, Any]

_WHOLE = 100
_EXAMPLE = '[{"text": "Which one?", "options": ["This", "That"]}]'


def values_of(case: Case) -> Values:
    """What the fields hold before any edit. "expected" is None where nothing is expected."""
    fixture = case.fixture
    return {
        "message": fixture.message,
        "tool": fixture.tool,
        "strict": fixture.strict,
        "scope": fixture.scope,
        "about": fixture.about,
        "note": fixture.pending,
        "expected": _as_json(fixture.questions) if case.path else None,
    }


class CaseForm:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._filling = threading.Lock()  # held while it is not the person who sets a field
        self._has_expectation = False
        self.about = ipywidgets.Text(description="About", placeholder="What this case shows")
        self.note = ipywidgets.Text(description="Note", placeholder="What the parser gets wrong")
        self._fields = fields = {
            "message": ipywidgets.Textarea(
                description="Message", placeholder="Paste an agent's message", rows=11
            ).add_class("ax-source"),
            "tool": ipywidgets.Dropdown(
                description="Read as",
                options=[("message", ""), *((f"{name} call", name) for name in TOOLS)],
            ),
            "strict": ipywidgets.Checkbox(
                description="Strict", indent=False, tooltip="Read lettered options only"
            ),
            "scope": ipywidgets.Dropdown(description="Scope", options=get_args(Scope)),
            "about": self.about,
            "note": self.note,
            "expected": ipywidgets.Textarea(description="Expected JSON", rows=8).add_class(
                "ax-source"
            ),
        }
        self._streamed = ipywidgets.IntSlider(
            _WHOLE, max=_WHOLE, description="Streamed %", tooltip="Cut the message short"
        ).add_class("ax-grow")
        self.widget = box(
            "stack",
            fields["message"],
            box("row", fields["tool"], fields["strict"], fields["scope"]),
            box("row", self._streamed),
        )
        hint = ipywidgets.HTML(views.remark(f"Such as {_EXAMPLE}, or [] for no card."))
        self.expectation = ipywidgets.Accordion(
            [box("stack", fields["expected"], hint)], titles=["Expected questions"]
        )
        for control in (*fields.values(), self._streamed):
            control.observe(self._changed, "value")

    @property
    def values(self) -> Values:
        values = {name: field.value for name, field in self._fields.items()}
        return values if self._has_expectation else {**values, "expected": None}

    @property
    def streamed(self) -> str:
        """As much of the message as the slider lets through."""
        message: str = self._fields["message"].value
        return message[: len(message) * self._streamed.value // _WHOLE]

    def fill(self, values: Values) -> None:
        with self._filling:
            self._has_expectation = values["expected"] is not None
            self._streamed.value = _WHOLE
            for name, value in values.items():
                self._fields[name].value = "" if value is None else value

    def suggest(self, questions: Sequence[ExpectedQuestion]) -> None:
        """Until something is expected, the box follows the parse, as a start for editing."""
        if not self._has_expectation:
            with self._filling:
                self._fields["expected"].value = _as_json(questions)

    def fixture(self, original: Fixture) -> Fixture:
        """`original` as edited. FixtureError if the expectation cannot be read."""
        values = self.values
        edits = {name: values[name] for name in ("message", "tool", "strict", "scope", "about")}
        try:
            questions = [] if values["expected"] is None else json.loads(values["expected"])
        except (ValueError, RecursionError) as error:
            raise FixtureError(f'"Expected questions" is not valid JSON: {error}') from None
        if not isinstance(questions, list):
            raise FixtureError(f'"Expected questions" must be a list, such as {_EXAMPLE}')
        return Fixture.model_validate({**dict(original), **edits, "questions": questions})

    def _changed(self, change: dict[str, Any]) -> None:
        for name in ("strict", "scope"):
            set_shown(self._fields[name], not self._fields["tool"].value)
        if not self._filling.locked():
            self._has_expectation |= change["owner"] is self._fields["expected"]
            self._on_change()


def _as_json(questions: Sequence[ExpectedQuestion]) -> str:
    dumped = [question.model_dump(exclude_defaults=True) for question in questions]
    return json.dumps(dumped, indent=2, ensure_ascii=False)
