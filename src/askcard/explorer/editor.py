"""The fields of a case that a person can change, and the changes that are not saved yet."""

import json
import threading
from collections.abc import Callable, Sequence
from typing import Any, get_args

import ipywidgets

from askcard.explorer import views
from askcard.explorer.views import box, set_shown
from askcard.fixtures import TOOLS, ExpectedQuestion, Fixture, FixtureError
from askcard.fixtures.cases import Case
from askcard.parsing import Scope
from askcard.text.plaintext import shared_start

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


class Edits:
    """The unsaved changes to every case. A field that was left alone follows the file."""

    def __init__(self) -> None:
        # By case and field: what the file held when the edit began, and the edited value.
        self._by_case: dict[str, dict[str, tuple[Any, Any]]] = {}

    def __contains__(self, key: object) -> bool:
        return bool(self._by_case.get(str(key)))

    def values(self, case: Case) -> Values:
        edits = self._by_case.get(case.key, {})
        return values_of(case) | {name: value for name, (_, value) in edits.items()}

    def record(self, case: Case, values: Values) -> None:
        earlier = self._by_case.get(case.key, {})
        self._by_case[case.key] = {
            name: (earlier[name][0] if name in earlier else saved, values[name])
            for name, saved in values_of(case).items()
            if values[name] != saved
        }

    def drop(self, case: Case) -> None:
        self._by_case.pop(case.key, None)

    def conflicts(self, case: Case) -> list[str]:
        """The edited fields that have also been changed in the file, to something else."""
        saved = values_of(case)
        edits = self._by_case.get(case.key, {})
        return [name for name, edit in edits.items() if saved[name] not in edit]


def is_another_message(old: str, new: str, *, is_saved: bool) -> bool:
    """Whether one change replaced the message, and did not just edit, trim or extend it.

    An unsaved message has no other copy, so for one a paste over a part of it counts too.
    """
    start = shared_start(old, new)
    kept = start + shared_start(old[start:][::-1], new[start:][::-1])
    shorter = min(len(old), len(new))
    is_replaced = kept < shorter / 2 or not new.strip() or (not is_saved and shorter - kept > 8)
    return is_replaced and len(old.strip()) > 1


class CaseForm:
    """The controls of the open case. `on_change` is called when the person changes one."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._filling = threading.Lock()  # held while it is not the person who sets a field
        self._has_expectation = False
        self.fields = fields = {
            "message": ipywidgets.Textarea(
                description="Message", placeholder="Paste an agent's message", rows=11
            ),
            "tool": ipywidgets.Dropdown(
                description="Read as",
                options=[("message", ""), *((f"{name} call", name) for name in TOOLS)],
            ),
            "strict": ipywidgets.Checkbox(
                description="Strict", indent=False, tooltip="Read lettered options only"
            ),
            "scope": ipywidgets.Dropdown(description="Scope", options=get_args(Scope)),
            "about": ipywidgets.Text(description="About", placeholder="What this case shows"),
            "note": ipywidgets.Text(description="Note", placeholder="What the parser gets wrong"),
            "expected": ipywidgets.Textarea(description="Expected JSON", rows=8),
        }
        self._streamed = ipywidgets.IntSlider(
            _WHOLE, max=_WHOLE, description="Streamed %", tooltip="Cut the message short"
        ).add_class("ax-grow")
        self.widget = box(
            "stack",
            fields["message"].add_class("ax-source"),
            box("row", fields["tool"], fields["strict"], fields["scope"]),
            box("row", self._streamed),
        )
        hint = ipywidgets.HTML(views.remark(f"Such as {_EXAMPLE}, or [] for no card."))
        self.expectation = ipywidgets.Accordion(
            [box("stack", fields["expected"].add_class("ax-source"), hint)],
            titles=["Expected questions"],
        )
        for control in (*fields.values(), self._streamed):
            control.observe(self._changed, "value")

    @property
    def values(self) -> Values:
        values = {name: field.value for name, field in self.fields.items()}
        return values if self._has_expectation else {**values, "expected": None}

    @property
    def streamed(self) -> str:
        """As much of the message as the slider lets through."""
        message: str = self.fields["message"].value
        return message[: len(message) * self._streamed.value // _WHOLE]

    def fill(self, values: Values) -> None:
        with self._filling:
            self._has_expectation = values["expected"] is not None
            self._streamed.value = _WHOLE
            for name, value in values.items():
                self.fields[name].value = "" if value is None else value

    def suggest(self, questions: Sequence[ExpectedQuestion]) -> None:
        """Until something is expected, the box follows the parse, as a start for editing."""
        if not self._has_expectation:
            with self._filling:
                self.fields["expected"].value = _as_json(questions)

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
            set_shown(self.fields[name], not self.fields["tool"].value)
        if not self._filling.locked():
            self._has_expectation |= change["owner"] is self.fields["expected"]
            self._on_change()


def _as_json(questions: Sequence[ExpectedQuestion]) -> str:
    dumped = [question.model_dump(exclude_defaults=True) for question in questions]
    return json.dumps(dumped, indent=2, ensure_ascii=False)
