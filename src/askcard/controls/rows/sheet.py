"""One review: its rows, its verdicts, its rules, and what the log already knows of it."""

import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from askcard.controls.rows.column import CHUNK, Column, cell_text, is_null
from askcard.controls.rows.decisions import Decisions, RowDecision
from askcard.controls.rows.table import UNSURE, RowTable
from askcard.model import Question, limits
from askcard.model.base import brief
from askcard.model.errors import InvalidReply, InvalidRequest
from askcard.model.secrets import MASK, is_secret_name, masked_text
from askcard.text.wording import counted

# With more verdicts than these, a row has a picker and no keys.
MOST_KEYS = 12
_SUGGESTIONS_TRIED = 20


class Sheet:
    """`keywords` are those of `review`. Raises InvalidRequest if one does not fit the rows."""

    def __init__(self, question: Question, rows: object, keywords: Mapping[str, Any]) -> None:
        self.options = question.options
        self.labels = [option.label for option in self.options]
        self.places = {label: at for at, label in enumerate(self.labels)}
        self.table = table = RowTable(rows, keywords.get("id"))
        table.series_of([option.value for option in self.options])  # refuses what it cannot hold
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
        # Tells the person about those.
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
        if len(self.labels) > MOST_KEYS:
            return []
        initials = [(o.marker or o.label.strip())[0].upper() for o in self.options]
        if len(set(initials)) == len(initials) and set(initials) <= _KEYS:
            return initials
        # Beside a verdict such as "10", the key 1 would mislead.
        takes_digits = len(initials) < 10 and not any(map(str.isdigit, initials))
        return list(string.digits[1:] if takes_digits else string.ascii_uppercase)[: len(initials)]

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

    def fill(self, decisions: Decisions, rows: Sequence[int], labels: Iterator[str | None]) -> None:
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

    def edit_problem(self, name: str, text: str) -> str | None:
        if name not in self.editable:
            return "This column cannot be edited."
        try:
            self.editable[name].read(text)
        except InvalidReply as error:
            return str(error)
        return limits.size_problem(text)

    def problem(self, decisions: Decisions) -> str | None:
        count, touched = len(self.table), {*decisions.notes, *decisions.edits}
        if len(decisions.verdicts) != count or max(touched, default=-1) >= count:
            return f"There are {count:,} rows, and each needs a verdict or a null."
        uses = Counter(filter(None, decisions.verdicts))
        unknown = (decisions.verdicts.index(label) for label in uses if label not in self.places)
        for at in sorted([*touched, *unknown]):
            if problem := self.row_problem(decisions[at]):
                return f"Row {self.table.names([at])[0]}, {problem}"
        for label, times in uses.most_common(1):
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
                edits[self.editable[name]][at] = self.editable[name].read(text)
        code_of = {label: code for code, label in enumerate([None, *self.labels])}
        codes = [code_of[verdict] for verdict in decisions.verdicts]
        return self.table.result([o.value for o in self.options], codes, decisions.notes, edits)

    @cached_property
    def _labels_by_value(self) -> dict[object, str]:
        by_value: dict[object, str] = {label: label for label in self.labels}
        for option in self.options:
            with suppress(TypeError):  # a value without a hash is looked for one by one
                by_value[option.value] = option.label
        return by_value

    def _label_of(self, suggested: object) -> str | None:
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
        """Give each row the decision that was made for its very values, if there is one."""
        if not isinstance(decided, Mapping):
            raise InvalidRequest(f"decided: must be a dict, got {brief(decided)}")
        for at, key in enumerate(self.table.value_keys()):
            if key not in decided or UNSURE in key:
                continue
            match decided[key]:
                case (str() | None as verdict, str(note)):
                    decision = RowDecision(verdict, note)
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


_KEYS = set(string.ascii_uppercase + string.digits)
