"""An edit changes what was edited, and nothing else."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import pytest

from askcard import Answer, InvalidReply, Response, Session


def edited(value, old, new, schema=None):
    def person(request):
        (question,) = request.questions
        text = question.call.arguments[0].text
        assert old in text
        data = {"edits": {"x": text.replace(old, new)}}
        return Response(request, answers=[Answer(question, selected=["Approve"], data=data)])

    session = Session(answerer=person)
    return session.approve("run", {"x": value}, editable=True, schema=schema).args["x"]


def untyped(x): ...
def loosely_typed(x: dict[Any, Any]): ...


PAYMENT = {"sum": Decimal("1.10"), "on": date(2026, 1, 2), "to": [Path("a"), (1, 2)], 7: "x"}


@pytest.mark.parametrize("schema", [None, untyped, loosely_typed, {"type": "object"}])
@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ('"x"', '"y"', {7: "y"}),
        ("1.10", "2.20", {"sum": Decimal("2.20")}),
        ("01-02", "03-04", {"on": date(2026, 3, 4)}),
        ('"a"', '"b"', {"to": [Path("b"), (1, 2)]}),
    ],
)
def test_the_rest_of_a_dict_keeps_its_keys_and_types(schema, old, new, changes):
    assert repr(edited(PAYMENT, old, new, schema)) == repr(PAYMENT | changes)


def test_what_is_added_is_like_what_is_there():
    assert edited({0: 1}, "}", ', "2": 3}') == {0: 1, 2: 3}
    assert edited([Path("a")], "[", '["b", ') == [Path("b"), Path("a")]
    assert edited([1, date(2026, 1, 2)], "1, ", "") == [date(2026, 1, 2)]


@pytest.mark.parametrize(("value", "place"), [(5, "x"), ({"limit": 5}, "x.limit"), ([5], "x.0")])
def test_a_whole_number_stays_one_at_any_depth(value, place):
    with pytest.raises(InvalidReply, match=f"{place}: Input should be a valid integer"):
        edited(value, "5", "5.5")


@dataclass
class Order:
    total: int


@pytest.mark.parametrize(
    "change", [lambda x: x.append(Order(2)), lambda x: setattr(x[0], "total", 9)]
)
def test_objects_that_change_while_the_card_is_open_cannot_be_approved(change):
    orders = [Order(1)]
    session = Session(answerer=lambda request: change(orders) or "y")
    with pytest.raises(InvalidReply, match="has changed 'orders'"):
        session.approve("pay", {"orders": orders})
