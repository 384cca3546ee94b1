"""What the person has changed and not saved. The fields that they left alone follow the file."""

from typing import Any, NamedTuple

from askcard.explorer.editor import Values, values_of
from askcard.fixtures.cases import Case
from askcard.text.plaintext import shared_start


class _Edit(NamedTuple):
    original: Any
    value: Any


class Edits:
    def __init__(self) -> None:
        self._by_case: dict[str, dict[str, _Edit]] = {}

    def __contains__(self, key: object) -> bool:
        return bool(self._by_case.get(str(key)))

    def values(self, case: Case) -> Values:
        edits = self._by_case.get(case.key, {})
        return values_of(case) | {name: edit.value for name, edit in edits.items()}

    def record(self, case: Case, values: Values) -> None:
        earlier = self._by_case.get(case.key, {})
        self._by_case[case.key] = {
            name: _Edit(earlier[name].original if name in earlier else saved, values[name])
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


def is_another_message(old: str, new: str) -> bool:
    """Whether one change replaced the message, as against editing, trimming or extending it."""
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    is_mostly_new = start + end < min(len(old), len(new)) / 2
    return bool(old.strip()) and (is_mostly_new or not new.strip())
