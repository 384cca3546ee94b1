"""A review as JSON, so that another process can ask it. Its answer fits the original control."""

import math
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from askcard.controls.review.control import ReviewControl
from askcard.controls.review.sheet import RowDecision, Sheet, decisions_in
from askcard.model import Question
from askcard.model.control import attach
from askcard.model.secrets import masked
from askcard.text.columns import Column, cell_text, is_null

# The types that JSON holds only as text.
_FROM_TEXT: dict[str, Any] = {
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "Decimal": Decimal,
    "float": float,
}


def as_json(control: ReviewControl) -> dict[str, Any]:
    """All of the review but its preview, with the secrets masked."""
    sheet = control.sheet
    table, everything = sheet.table, range(len(sheet.table))
    has_safe_ids = sheet.safe_names(everything) == table.names(everything)
    return {
        "columns": {column.name: _values(column) for column in table.columns},
        "types": {column.name: column.type.__name__ for column in table.columns},
        "id": [column.name for column in table.ids if has_safe_ids],
        "editable": list(sheet.editable),
        "compare": list(sheet.suffixes),
        "unique": sheet.unique,
        "suggestions": list(sheet.suggestions(everything)) if sheet.has_suggestions else None,
        "settled": sheet.settled.as_data(),
        "remark": sheet.remark,
        "is_reopened": sheet.is_reopened,
        "offers": {str(at): list(offer) for at, offer in sheet.offers.items()},
    }


def from_json(question: Question, data: dict[str, Any]) -> Question:
    """Give `question` the control that `as_json` describes, and return it."""
    columns = {}
    for name, values in data["columns"].items():
        try:
            read = _FROM_TEXT[data["types"][name]]
            columns[name] = [read(v) if isinstance(v, str) else v for v in values]
        except (KeyError, ValueError, ArithmeticError):  # it needs no reading, or is masked
            columns[name] = values
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    keywords = {name: data[name] for name in ("id", "editable", "compare", "unique")}
    sheet = Sheet(question, rows, keywords)
    if data["suggestions"] is not None:
        sheet.suggest = Column("suggestion", data["suggestions"])
    sheet.settled = decisions_in(data["settled"])
    sheet.offers = {int(at): RowDecision(*offer) for at, offer in data["offers"].items()}
    sheet.remark, sheet.is_reopened = data["remark"], data["is_reopened"]
    return attach(ReviewControl(question, sheet))


def _values(column: Column) -> list[Any]:
    def plain(value: object) -> object:
        if is_null(value):
            return None
        is_json = type(value) in (int, bool) or (type(value) is float and math.isfinite(value))
        safe = masked(value, column.name)
        return value if is_json and safe is value else cell_text(safe)

    return list(map(plain, column))
