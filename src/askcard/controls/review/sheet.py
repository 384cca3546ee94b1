"""One review: its rows, its verdicts, its rules, and what the log already knows of it."""

import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, NamedTuple

from pydantic import ConfigDict, NonNegativeInt, TypeAdapter

from askcard.controls.date import DateControl
from askcard.controls.number import NumberControl
from askcard.model import Question, limits
from askcard.model.base import Text, brief
from askcard.model.control import Content
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.secrets import MASK, is_secret_name, masked_text
from askcard.text.columns import CHUNK, Column, cell_text, is_null
from askcard.text.tables import UNSURE, RowTable
from askcard.text.wording import counted

# With more verdicts than these, a row has a picker and no keys.
_MOST_KEYS = 12
_KEYS = set(string.ascii_uppercase + string.digits)
_SUGGESTIONS_TRIED = 20
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class RowDecision(NamedTuple):
    """`verdict` is a label, or None. `edits` has the text typed for each column, by its name."""

    verdict: str | None = None
    note: str = ""
    edits: dict[str, str] = {}  # noqa: RUF012 (never changed in place)

    def summary(self) -> str:
        note = [f"“{self.note}”"] if self.note else []
        return "; ".join([self.verdict or "undecided", *edits_text(self.edits), *note])


def edits_text(edits: Mapping[str, object]) -> list[str]:
    """Such as "income = 15". An emptied cell is null."""
    return [f"{name} = {text if str(text).strip() else 'null'}" for name, text in edits.items()]


@dataclass
class Decisions:
    """A RowDecision for each position, stored so that a million rows cost a pointer each."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    verdicts: list[str | None]
    notes: dict[NonNegativeInt, Text] = field(default_factory=dict)
    edits: dict[NonNegativeInt, dict[str, Text]] = field(default_factory=dict)

    def __getitem__(self, at: int) -> RowDecision:
        return RowDecision(self.verdicts[at], self.notes.get(at, ""), self.edits.get(at, {}))

    def __setitem__(self, at: int, decision: RowDecision) -> None:
        self.verdicts[at] = decision.verdict
        self.notes.pop(at, None)
        self.edits.pop(at, None)
        if decision.note.strip():
            self.notes[at] = decision.note
        if decision.edits:
            self.edits[at] = decision.edits

    def copy(self) -> "Decisions":
        return Decisions(self.verdicts.copy(), self.notes.copy(), self.edits.copy())

    def undecided(self) -> list[int]:
        return [at for at, verdict in enumerate(self.verdicts) if verdict is None]

    def count_decided(self) -> int:
        return len(self.verdicts) - self.verdicts.count(None)

    def as_data(self) -> dict[str, Any]:
        """The form that `Answer.data` has."""
        return {
            "verdicts": self.verdicts,
            "notes": {str(at): note for at, note in sorted(self.notes.items())},
            "edits": {str(at): edits for at, edits in sorted(self.edits.items())},
        }


@cache
def _reader() -> TypeAdapter[Decisions]:
    return TypeAdapter(Decisions)


def decisions_in(data: object) -> Decisions:
    """Read an answer's `data`. Raises ValidationError if it has another form."""
    return _reader().validate_python(data)


class Sheet:
    """`keywords` are those of `review`. Raises InvalidRequest if one does not fit the rows."""

    def __init__(self, question: Question, rows: object, keywords: Mapping[str, Any]) -> None:
        self.options = question.options
        self.labels = [option.label for option in self.options]
        self.places = {label: at for at, label in enumerate(self.labels)}
        self._values = {option.label: option.value for option in self.options}
        self.table = table = RowTable(rows, keywords.get("id"))
        table.looked_up([], self._values)  # refuses verdicts that its library cannot hold
        self.editable = {c.name: c for c in table.named("editable", keywords.get("editable"))}
        for column in self.editable.values():
            self._require_editable(column)
        self.suffixes: Sequence[str] = keywords.get("compare") or ()
        self.pairs = self._paired_columns()
        self.unique = keywords.get("unique", False)
        if not isinstance(self.unique, bool):
            raise InvalidRequest(f"unique: must be True or False, got {brief(self.unique)}")
        self.preview: Callable[[Any], object] | None = keywords.get("preview")
        if not (self.preview is None or callable(self.preview)):
            raise InvalidRequest(f"preview: must be a function of a row, got {brief(self.preview)}")
        # `decided` and the log fill these in: the decisions that stand, the earlier ones that are
        # only offered, and the rows that a person has seen as they are and left undecided.
        self.settled = Decisions([None] * len(table))
        self.offers: dict[int, RowDecision] = {}
        self.left_undecided: set[int] = set()
        # Tells the person where the settled and the offered decisions came from.
        self.remark = ""
        # The person asked to look at the settled rows again.
        self.is_reopened = False
        self.suggest = keywords.get("suggest")
        self._recommended = next((o.label for o in self.options if o.recommended), None)
        self._check_suggestions()
        if (decided := keywords.get("decided")) is not None:
            self._settle(decided)

    @property
    def has_suggestions(self) -> bool:
        return self.suggest is not None or self._recommended is not None

    @cached_property
    def keys(self) -> list[str]:
        """The key of each verdict: its own marker or its initial, or else a digit or a letter."""
        if len(self.labels) > _MOST_KEYS:
            return []
        initials = [(o.marker or o.label.strip())[0].upper() for o in self.options]
        if len(set(initials)) == len(initials) and set(initials) <= _KEYS:
            return initials
        # Beside a verdict such as "10", the key 1 would mislead.
        takes_digits = len(initials) < 10 and not any(map(str.isdigit, initials))
        return list(string.digits[1:] if takes_digits else string.ascii_uppercase)[: len(initials)]

    def unseen(self) -> list[int]:
        """The undecided rows, but for those that a person has seen and left undecided."""
        return [at for at in self.settled.undecided() if at not in self.left_undecided]

    def safe_names(self, positions: Sequence[int]) -> list[str]:
        """The rows' names without secrets, for whatever is stored or sent on."""
        if any(is_secret_name(column.name) for column in self.table.ids):
            return [MASK] * len(positions)
        return list(map(masked_text, self.table.names(positions)))

    def suggestions(self, positions: Sequence[int]) -> Iterator[str | None]:
        """The label that is suggested for each row. The caller's function may raise anything."""
        for start in range(0, len(positions), CHUNK):
            chunk = positions[start : start + CHUNK]
            if isinstance(self.suggest, Column):
                yield from map(self._label_of, self.suggest.take(chunk))
            elif self.suggest is not None:
                yield from (self._label_of(self.suggest(row)) for row in self.table.dicts(chunk))
            else:
                yield from [self._recommended] * len(chunk)

    def fill(self, decisions: Decisions, rows: Sequence[int], labels: Iterable[str | None]) -> None:
        """Give each of `rows` its label, except a unique one that is taken or wanted twice."""
        wanted = list(labels)
        uses = Counter([*decisions.verdicts, *wanted] if self.unique else [])
        for at, label in zip(rows, wanted, strict=True):
            if uses[label] <= 1:
                decisions.verdicts[at] = label

    def row_problem(self, decision: RowDecision) -> str | None:
        if decision.verdict is not None and decision.verdict not in self.places:
            return f"{brief(decision.verdict)} is not one of the verdicts."
        for name, text in decision.edits.items():
            if problem := self.edit_problem(name, text):
                return f"{name}: {problem}"
        return limits.size_problem(decision.note)

    def edited_value(self, name: str, text: str) -> Any:
        """The value for `text`, typed into column `name`; None for a blank. Raises InvalidReply."""
        column = self.editable[name]
        return column.fitted(_parsed(text, column) if text.strip() else None, text)

    def edit_problem(self, name: str, text: str) -> str | None:
        if name not in self.editable:
            return "This column cannot be edited."
        try:
            self.edited_value(name, text)
        except InvalidReply as error:
            return str(error)
        return limits.size_problem(text)

    def problem(self, decisions: Decisions) -> str | None:
        """The first thing that is wrong with `decisions`, in words for the person."""
        count, touched = len(self.table), {*decisions.notes, *decisions.edits}
        if len(decisions.verdicts) != count or max(touched, default=-1) >= count:
            return f"There are {count:,} rows, and each needs a verdict or a null."
        uses = Counter(filter(None, decisions.verdicts))
        unknown = (decisions.verdicts.index(label) for label in uses if label not in self.places)
        for at in sorted([*touched, *unknown]):
            if problem := self.row_problem(decisions[at]):
                return f"Row {self.table.names([at])[0]}, {problem}"
        for label, times in uses.items():
            if self.unique and times > 1:
                rows = [at for at, verdict in enumerate(decisions.verdicts) if verdict == label]
                names = " and ".join(self.table.names(rows[:2]))
                return f"{brief(label)} can be used once, but rows {names} have it."
        return None

    def result(self, decisions: Decisions) -> Any:
        """The table that `review` returns."""
        edits: dict[Column, dict[int, Any]] = defaultdict(dict)
        for at, typed in decisions.edits.items():
            for name, text in typed.items():
                edits[self.editable[name]][at] = self.edited_value(name, text)
        return self.table.result(self._values, decisions.verdicts, decisions.notes, edits)

    @cached_property
    def _labels_by_value(self) -> dict[object, str]:
        by_value: dict[object, str] = {label: label for label in self.labels}
        for option in self.options:
            with suppress(TypeError):  # a value without a hash is looked for one by one
                by_value[option.value] = option.label
        return by_value

    def _label_of(self, suggested: object) -> str | None:
        """The label of a verdict that is suggested by its label or its value; None for a blank."""
        if is_null(suggested):
            return None
        with suppress(KeyError, TypeError):
            return self._labels_by_value[suggested]
        for option in self.options:
            if option.value is suggested:
                return option.label
        if cell_text(suggested).strip():
            raise InvalidRequest(
                f"suggest: {brief(suggested)} is not one of the verdicts, {brief(self.labels)}"
            )
        return None

    def _settle(self, decided: object) -> None:
        """Apply `decided=`, which has a verdict, or one with a note and edits, by a row's hash."""
        if not isinstance(decided, Mapping):
            raise InvalidRequest(f"decided: must be a dict, got {brief(decided)}")
        for at, key in enumerate(self.table.value_keys()):
            if key not in decided or UNSURE in key:
                continue
            match decided[key]:
                case (str() | None as verdict, str(note)):
                    decision = RowDecision(verdict, note)
                case (str() | None as verdict, str(note), dict(edits)):
                    decision = RowDecision(verdict, note, {n: str(t) for n, t in edits.items()})
                case str() | None as verdict:
                    decision = RowDecision(verdict)
                case other:
                    raise InvalidRequest(f"decided: {brief(other)} is no verdict with a note")
            if problem := self.row_problem(decision):
                raise InvalidRequest(f"decided: {problem}")
            self.settled[at] = decision
            if decision.verdict is None:
                self.left_undecided.add(at)
        if count := self.settled.count_decided():
            self.remark = f"The cell holds your verdicts for {counted(count, 'row')}."

    def _check_suggestions(self) -> None:
        """Fail before a card opens. A function is tried only on the first rows: it may be slow."""
        if self.suggest is None or not self.table.columns:
            return
        if callable(self.suggest):
            list(self.suggestions(range(min(len(self.table), _SUGGESTIONS_TRIED))))
            return
        (column,) = self.table.named("suggest", [self.suggest])
        self.suggest = column
        for value in column.values.unique().to_list() if column.is_typed else column:
            self._label_of(value)

    def _require_editable(self, column: Column) -> None:
        if column in self.table.ids or column in self.table.index:
            cause = "identifies the row"
        elif is_secret_name(column.name):
            cause = "is named like a secret, and edits are stored in the draft and the log"
        elif column.type is object:
            cause = "holds values that are not all text, all numbers, all booleans or all dates"
        else:
            return
        raise InvalidRequest(f"editable: {column.name!r} {cause}, so it cannot be edited")

    def _paired_columns(self) -> dict[str, tuple[Column, Column]]:
        """The two columns of each field that `compare` names."""
        if not self.suffixes or not self.table.columns:
            return {}
        ends = self.suffixes if isinstance(self.suffixes, list | tuple) else ()
        if len(ends) != 2 or not all(isinstance(end, str) for end in ends) or ends[0] == ends[1]:
            raise InvalidRequest(
                'compare: must be two endings of column names, such as ("_left", "_right"), '
                f"got {brief(self.suffixes)}"
            )
        left, right = ends
        by_name = {column.name: column for column in self.table.columns}
        fields = [name.removesuffix(left) for name in by_name if name.endswith(left)]
        pairs = {f: (by_name[f + left], by_name[f + right]) for f in fields if f + right in by_name}
        if not pairs:
            raise InvalidRequest(
                f"compare: no two columns differ only by the endings {left!r} and {right!r}; "
                f"the columns are {brief(list(by_name))}"
            )
        return pairs


def _parsed(text: str, column: Column) -> Any:
    """Read `text` as a question of the column's type would. Raises InvalidReply."""
    if column.type is str:
        return text
    if column.type is bool:
        if (value := _BOOLEANS.get(text.strip().lower())) is None:
            raise InvalidReply("Enter true or false.")
        return value
    question = Question(text="?", type=float if column.type is Decimal else column.type)
    box = NumberControl(question) if column.is_number else DateControl(question)
    if problem := box.problem(Content(custom=text)):
        raise InvalidReply(problem)
    if column.type is Decimal:
        return Decimal(box.spelling(text) or text.strip())
    return box.convert(text)
