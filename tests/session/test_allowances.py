"""An allowance belongs to one tool, and what the model and the record say of a decision is true."""

from functools import partial

import pytest

from askcard import Rejected, Session, ToolCall, approve, needs_approval
from askcard.model.call import OwnedCall
from tests.support.prompts import record_for


class Store:
    def __init__(self, name):
        self.name = name

    def drop(self, table):
        return self.name

    @needs_approval
    def wipe(self, table):
        return self.name

    def ask_first(self, table):
        return checked(approve("drop", {"table": table}), self)

    def __call__(self, table):
        return self.name


def closure(store):
    return needs_approval(lambda table: store.name)


def checked(approval, store):
    if not approval:
        raise Rejected(approval)
    return store.name


def with_default(store):
    return needs_approval(lambda table, store=store: store.name)


def drop_in(store, table):
    return store.name


TOOLS = {
    "method": lambda store: store.wipe,
    "bound method": lambda store: needs_approval(store.drop),
    "callable": needs_approval,
    "closure": closure,
    "default": with_default,
    "approve in a method": lambda store: store.ask_first,
    "approve in a closure": lambda store: lambda table: checked(approve("drop"), store),
    "partial": lambda store: needs_approval(partial(drop_in, store)),
}


@pytest.fixture
def cards():
    """The questions put to someone who allows the first tool and rejects every other."""
    asked = []

    def answer(request):
        asked.append(request.questions[0].text)
        return "n" if asked[1:] else "always"

    with Session(answerer=answer):
        yield asked


@pytest.mark.parametrize("tool_of", TOOLS.values(), ids=TOOLS)
def test_it_covers_the_same_tool_and_not_that_of_another_object(cards, tool_of):
    staging, prod = Store("staging"), Store("prod")
    assert tool_of(staging)("a") == tool_of(staging)("b") == "staging"
    with pytest.raises(Rejected):
        tool_of(prod)("a")
    assert len(cards) == 2


def test_a_bare_approve_is_allowed_for_the_function_that_asks(cards):
    def drop_drafts():
        return [approve("drop").approved for _ in range(2)]

    def drop_orders():
        return approve("drop").approved

    assert (drop_drafts(), drop_drafts(), drop_orders()) == ([True] * 2, [True] * 2, False)
    assert len(cards) == 2


def test_all_top_level_code_shares_an_allowance(cards):
    for cell in ("assert approve('drop')", "assert all(approve('drop', {'n': n}) for n in (1, 2))"):
        exec(cell, {"approve": approve})
    assert len(cards) == 1


@pytest.mark.parametrize("kind", ["method", "bound method", "callable"])
def test_the_card_names_the_object(cards, kind):
    TOOLS[kind](Store("staging"))("a")
    assert cards[0].endswith(" of `staging`?")


def test_an_objects_name_stays_text_and_shows_no_secret(cards):
    Store("`db://ada:hunter22@host`").wipe("a")
    assert ("hunter22" in cards[0], " of `` `db://ada:" in cards[0]) == (False, True)


def test_a_call_for_a_person_neither_uses_nor_gives_one():
    session = Session(answerer=lambda request: "always")
    marked, plain = OwnedCall("run", needs_person=True), OwnedCall("run")
    sources = [session.approve_all([call])[0].source for call in (marked, plain, plain, marked)]
    assert sources == ["code", "code", "policy", "code"]


def test_an_undecided_call_is_not_run_and_not_counted_as_rejected(typed):
    session = Session()
    typed.append("1y 2skip 3n")
    approvals = session.approve_all(map(ToolCall, "abc"))
    assert [each.approved for each in approvals] == [True, False, False]
    assert "Rejected" not in approvals[1].text
    assert "1 approved, 1 undecided, 1 rejected" in record_for(session.history[-1])["text/html"]
