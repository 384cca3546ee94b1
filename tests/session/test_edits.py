"""An edit changes what was edited, and nothing else."""

import gc
import logging
import math
import weakref
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

import pytest
from pydantic import AfterValidator, BaseModel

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


class Price(NamedTuple):
    count: int
    each: Decimal


MORNING = datetime(2026, 1, 5, 9, tzinfo=ZoneInfo("Europe/Berlin"))


class Slot(BaseModel):
    start: datetime
    seats: int = 7
    room: str = "hall"


class Booking(BaseModel):
    slots: list[Slot]


@pytest.mark.parametrize(
    "make",
    [
        lambda n: Price(n, Decimal("1.10")),
        lambda n: {"most": math.inf, "n": n},
        lambda n: [MORNING.replace(minute=n)],
        lambda n: Slot(start=MORNING, seats=n),
        lambda n: Booking(slots=[Slot(start=MORNING, seats=n)]),
    ],
    ids=["named tuple", "infinity", "zone", "model", "nested model"],
)
@pytest.mark.parametrize("schema", [None, untyped, {"type": "object"}])
def test_what_is_beside_an_edit_stays_as_it_was(make, schema):
    assert repr(edited(make(7), "7", "8", schema)) == repr(make(8))


def test_only_the_edited_field_of_a_model_becomes_set():
    assert edited(Slot(start=MORNING), "7", "8").model_fields_set == {"start", "seats"}


def test_a_key_that_a_model_would_drop_is_refused():
    with pytest.raises(InvalidReply, match=r"x\.slots\.0\.saets: There is no such field"):
        edited(Booking(slots=[Slot(start=MORNING, seats=2)]), "seats", "saets")


def test_a_new_order_of_keys_is_an_edit():
    assert list(edited({"a": 1, "b": 2}, '"a": 1, "b": 2', '"b": 2, "a": 1')) == ["b", "a"]


Cents = Annotated[int, AfterValidator(lambda dollars: dollars * 100)]


def pay(x: Cents): ...
def pay_all(x: dict[str, list[Cents | date]]): ...


def test_a_validator_does_not_change_what_was_approved():
    assert edited(500, "500", "400", pay) == 400
    assert edited({"a": [500]}, "]", ', "2026-01-02"]', pay_all) == {"a": [500, date(2026, 1, 2)]}


class Query:
    def __init__(self):
        self.tables, self.log, self._uses = ["drafts"], logging.getLogger(__name__), 0


@pytest.mark.parametrize("hold", [lambda x: x, lambda x: [x], lambda x: {"all": (x,)}])
def test_a_plain_object_that_changes_while_the_card_is_open_cannot_be_approved(hold):
    query = Query()
    session = Session(answerer=lambda request: query.tables.append("orders") or "y")
    with pytest.raises(InvalidReply, match="has changed 'query'"):
        session.approve("drop", {"query": hold(query)})


def test_the_inner_workings_of_an_object_may_change():
    query = Query()

    def work_and_approve(request):
        vars(query)["_uses"] += 1
        query.log.getChild("new")
        return "y"

    assert Session(answerer=work_and_approve).approve("drop", {"query": query})


def test_a_session_does_not_keep_the_arguments_alive():
    session, args = Session(answerer=lambda request: "y"), {"query": Query()}
    assert session.approve("drop", args)
    reference = weakref.ref(args.pop("query"))
    gc.collect()
    assert reference() is None
    assert session.history[0].value.verdict == "Approve"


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
