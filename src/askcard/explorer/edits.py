"""What the person has changed and not saved. The fields that they left alone follow the file."""

from typing import Any

from askcard.explorer.editor import Values, values_of
from askcard.fixtures.cases import Case
from askcard.text.plaintext import shared_start


class Edits:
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
    """Whether one change replaced the message, as against editing, trimming or extending it.

    Nothing else holds a message that is not saved, so there a paste over a part of it counts too.
    """
    start = shared_start(old, new)
    kept = start + shared_start(old[start:][::-1], new[start:][::-1])
    shorter = min(len(old), len(new))
    is_replaced = kept < shorter / 2 or not new.strip() or (not is_saved and shorter - kept > 8)
    return is_replaced and len(old.strip()) > 1
