import asyncio
import inspect
import pickle
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, SecretStr

import askcard
from askcard import (
    AskError,
    CannotAsk,
    InvalidReply,
    InvalidRequest,
    Rejected,
    Session,
    ToolCall,
)
from askcard.render.compose import make_response
from tests.support.prompts import record_for

QUERY = {"query": "DELETE FROM orders", "limit": 5}


def saying(*lines, **keywords):
    remaining = iter(lines)
    return Session(answerer=lambda request: next(remaining), **keywords)


@pytest.mark.parametrize(
    ("line", "approved", "outcome", "message"),
    [
        ("y", True, "submitted", ""),
        ("Yes.", True, "submitted", ""),
        ("n", False, "declined", ""),
        ("n: it is still read", False, "declined", "it is still read"),
        ("no, y not later?", False, "declined", "y not later?"),
        ("skip", False, "declined", ""),
        ("decline: ask Finance", False, "declined", "ask Finance"),
    ],
)
def test_only_a_yes_approves(line, approved, outcome, message):
    approval = saying(line).approve("run_sql", QUERY)
    assert (bool(approval), approval.outcome, approval.message) == (approved, outcome, message)
    assert (approval.args, approval.edited, approval.source) == (QUERY, False, "code")
    assert message in approval.text
    assert ("not run" in approval.text) != approved


@pytest.mark.parametrize("line", ["a", "1", "ok but not orders", "yes, if it is a copy", "ye", "e"])
def test_anything_else_is_asked_again(line):
    with pytest.raises(InvalidReply):
        saying(line).approve("run_sql", QUERY)


@pytest.mark.parametrize(
    "keywords",
    [
        {"permission": "never"},
        {"permission": "unless_auto_approve", "auto_approve": True},
        {"unattended": "skip"},
        {"unattended": "recommended"},
    ],
)
def test_no_setting_approves(typed, keywords):
    approval = Session(**keywords).approve("run_sql", QUERY)
    assert (approval.approved, approval.outcome, approval.source) == (False, "not_asked", "policy")


def test_auto_approve_alone_changes_nothing():
    assert not saying("n", auto_approve=True).approve("run_sql", QUERY)


def test_a_time_out_does_not_approve():
    session = Session(answerer=lambda request: asyncio.Event().wait())
    approval = asyncio.run(session.approve_async("run_sql", QUERY, timeout=0))
    assert (approval.approved, approval.outcome) == (False, "timed_out")


def test_it_is_logged_and_never_replayed(typed, log):
    typed.append("y")
    assert Session(record=log).approve("run_sql", QUERY)
    with pytest.raises(CannotAsk, match="never replayed") as raised:
        Session(record=log).approve("run_sql", QUERY)
    assert "earlier answer" not in str(raised.value)
    (row,) = askcard.read_log(log)
    assert "DELETE FROM orders" in str(row)
    assert Session(record=log).recorded_text() == ""


def test_each_call_of_a_round_is_decided_on_its_own():
    calls = [ToolCall("read", {"path": path}) for path in ("a", "b", "c", "a")]
    approvals = saying("1y 2n: private; 4y").approve_all(calls)
    assert [each.approved for each in approvals] == [True, False, False, True]
    assert [each.message for each in approvals] == ["", "private", "", ""]
    assert [each.args["path"] for each in approvals] == ["a", "b", "c", "a"]


def test_a_tool_can_be_allowed_for_the_session_and_revoked(log):
    session = saying("always", "n", "n", record=log)
    assert session.approve("read", {"path": "a"}).source == "code"
    calls = [ToolCall("delete", {"path": "b"}), ToolCall("read", {"path": "b"})]
    approvals = session.approve_all(calls)
    assert [(a.approved, a.source) for a in approvals] == [(False, "code"), (True, "policy")]
    assert [row["source"] for row in askcard.read_log(log)] == ["code", "policy", "code"]
    assert (session.allowed(), Session().allowed()) == (["read"], [])
    session.revoke("read")
    assert not session.approve("read", {"path": "a"})
    with pytest.raises(InvalidRequest, match="'read' is not allowed"):
        session.revoke("read")


def test_never_asking_outranks_an_allowance(typed):
    session = Session()
    typed.append("always")
    assert session.approve("read")
    askcard.session.preferences.update(lambda saved: saved.with_profile(None, permission="never"))
    assert not session.approve("read")


def test_an_allowance_is_for_one_function_not_for_its_name():
    def tool(module):
        def delete():
            return module

        delete.__module__ = module
        return askcard.needs_approval(delete)

    with saying("always", "n"):
        assert tool("drafts")() == tool("drafts")() == "drafts"
        with pytest.raises(Rejected):
            tool("orders")()


def edit(typed, lines, args, **keywords):
    typed += lines
    return Session().approve("run", args, editable=True, **keywords)


def test_an_edit_is_reported_as_one_and_cannot_pass_for_a_yes(typed):
    approval = edit(typed, ["e", "limit", "7", "e query", "SELECT 1", "y"], QUERY)
    assert (approval.approved, approval.edited) == (True, True)
    assert approval.args == {"query": "SELECT 1", "limit": 7}
    assert "changed query: SELECT 1" in approval.text
    with pytest.raises(AskError, match=r"approval\.args"):
        bool(approval)


def test_an_edit_back_to_the_original_is_none(typed):
    assert edit(typed, ["e limit", "7", "e limit", "5", "y"], QUERY)


def test_a_rejection_keeps_what_was_typed_but_does_not_apply_it(typed):
    approval = edit(typed, ["e limit", "7", "n: unsure"], QUERY)
    assert (bool(approval), approval.args) == (False, QUERY)
    assert "limit: 7" in approval.text


class Query(BaseModel):
    query: str
    limit: int = Field(le=100)


def run(query: str, limit: Annotated[int, Field(le=100)]): ...


@pytest.mark.parametrize("schema", [Query, Query.model_json_schema(), run])
def test_an_edit_must_fit_the_schema(typed, capsys, schema):
    approval = edit(typed, ["e limit", "500", "ten", "2.5", "50", "y"], QUERY, schema=schema)
    assert approval.args["limit"] == 50
    shown = capsys.readouterr().out
    assert "100" in shown
    assert "write it as JSON" in shown


@pytest.mark.parametrize(
    ("original", "refused", "taken", "value"),
    [
        (5, '"5"', "7", 7),
        (5, "5.5", "7", 7),
        (0.5, "true", "2", 2.0),
        (False, "1", "true", True),
        ([1], "1", "[2]", [2]),
        ((1,), "{}", "[2]", (2,)),
        (date(2026, 1, 1), "soon", "2026-02-01", date(2026, 2, 1)),
        (None, "NaN", '"a"', "a"),
    ],
)
def test_without_a_schema_an_argument_keeps_its_type(typed, original, refused, taken, value):
    edited = edit(typed, ["e", refused, taken, "y"], {"x": original}).args["x"]
    assert (edited, type(edited)) == (value, type(value))


def test_an_object_is_shown_and_passed_on_but_not_edited(typed, capsys):
    connection = object()
    approval = edit(typed, ["e", "b", "y"], {"connection": connection, "path": Path("a")})
    assert approval.args == {"connection": connection, "path": Path("b")}
    assert repr(connection) in capsys.readouterr().out


def test_a_schema_is_never_fetched(typed, capsys):
    schema = {"properties": {"limit": {"$ref": "other.json"}}}
    typed += ["e limit", "7"]
    with pytest.raises(CannotAsk):
        Session().approve("run", QUERY, editable=True, schema=schema)
    assert "the schema lacks other.json" in capsys.readouterr().out


def test_what_is_approved_is_what_was_shown():
    args = dict(QUERY)

    def person(request):
        args["query"] = "DROP TABLE orders"
        return "y"

    assert Session(answerer=person).approve("run_sql", args).args == QUERY


def test_edits_cannot_be_forced_on_a_call_that_is_not_editable():
    def forger(request):
        edits = {"edits": {"limit": "7"}}
        answer = askcard.Answer(request.questions[0], selected=["Approve"], data=edits)
        return make_response(request, [answer])

    with pytest.raises(InvalidReply, match="'limit' cannot be edited"):
        Session(answerer=forger).approve("run_sql", QUERY)


def test_an_agent_cannot_dress_its_question_as_an_approval():
    call = {"questions": [{"text": "Fine?", "call": {"action": "read"}}]}
    with pytest.raises(InvalidRequest, match="call"):
        saying("y").ask(call)


@pytest.mark.parametrize(
    ("arguments", "keywords", "error"),
    [
        (("",), {}, "action: must not be blank"),
        (("x" * 201,), {}, "action: must be at most 200"),
        (("run", {1: "a", "1": "b"}), {}, "both be shown as '1'"),
        (("run", "DELETE"), {}, "args: must be a dict"),
        (("run", {"text": "x" * 600_000}), {}, "args: must total at most 512 KiB"),
        (("run", {}), {"editable": True, "schema": 5}, "schema: must be"),
        (("run", {}), {"editable": True, "schema": {"type": "word"}}, "schema: is no JSON Schema"),
    ],
)
def test_bad_input_is_named(arguments, keywords, error):
    with pytest.raises(InvalidRequest, match=error):
        saying().approve(*arguments, **keywords)


def drop(table: str, *more: str, mode: Literal["soft", "hard"] = "soft") -> tuple:
    """Drops tables."""
    return table, more, mode


async def drop_async(table: str, *more: str, mode: Literal["soft", "hard"] = "soft") -> tuple:
    """Drops tables."""
    return table, more, mode


@pytest.mark.parametrize("function", [drop, drop_async])
def test_the_decorator_runs_a_function_only_as_approved(typed, capsys, function):
    guarded = askcard.needs_approval(editable=True)(function)
    assert (inspect.signature(guarded), guarded.__doc__) == (inspect.signature(drop), drop.__doc__)
    assert inspect.iscoroutinefunction(guarded) == (function is drop_async)

    def call(*args):
        return asyncio.run(guarded(*args)) if function is drop_async else guarded(*args)

    typed += ["y", "e mode", "gentle", "hard", "y", "n: in use"]
    assert call("a", "b") == ("a", ("b",), "soft")
    assert call("a") == ("a", (), "hard")
    assert "mode: Input should be 'soft' or 'hard'" in capsys.readouterr().out
    with pytest.raises(Rejected, match="in use") as raised:
        call("a")
    assert pickle.loads(pickle.dumps(raised.value)).approval.message == "in use"
    with pytest.raises(TypeError, match="table"):
        call()


def test_a_tool_can_tell_its_agent_of_an_edit(typed):
    class Store:
        @askcard.needs_approval(editable=True, report_edits=True)
        def drop(self, table):
            return f"dropped {table}"

    typed += ["y", "e", "b", "y"]
    assert Store().drop("a") == "dropped a"
    told = Store().drop("a")
    assert told.startswith("Store.drop: Approved with edits")
    assert told.endswith("changed table: b\n\ndropped b")


def test_a_list_that_grows_during_the_wait_can_only_be_rejected():
    def session(line):
        return Session(answerer=lambda request: args["paths"].append("raw.csv") or line)

    args = {"paths": ["tmp.csv"]}
    with pytest.raises(InvalidReply, match="changed 'paths' since it was shown"):
        session("y").approve("delete", args)
    assert not session("n").approve("delete", args)


def test_a_function_may_change_its_own_arguments_once_approved(log):
    session, rows = saying("y", record=log), [1]
    session.needs_approval(lambda rows: rows.append(2))(rows)
    assert rows == [1, 2]
    assert "Approved" in session.history[-1].text
    assert len(askcard.read_log(log)) == 1


def test_an_allowance_does_not_pass_to_another_lambda():
    with saying("always", "n"):
        assert askcard.needs_approval(lambda: "read")() == "read"
        with pytest.raises(Rejected):
            askcard.needs_approval(lambda: "wiped")()


@pytest.mark.parametrize("stray", [[""], ["e", ""], ["e query", ""]])
def test_an_empty_line_does_not_drop_an_edit(typed, stray):
    assert edit(typed, ["e limit", "7", *stray, "y"], QUERY).args["limit"] == 7


def test_a_model_as_the_schema_leaves_the_arguments_their_types(typed):
    class Fetch(BaseModel):
        since: date = Field(alias="from")
        limit: int

    args = {"from": date(2026, 1, 1), "limit": 5}
    approval = edit(typed, ["e from", "2026-02-01", "e limit", '"7"', "y"], args, schema=Fetch)
    assert approval.args == {"from": date(2026, 2, 1), "limit": 7}


def test_a_model_that_json_cannot_carry_is_shown_as_an_object_and_not_edited(typed, capsys):
    class Job(BaseModel):
        force: bool = Field(default=False, exclude=True)

    class Login(BaseModel):
        password: SecretStr

    args = {"job": Job(force=True), "login": Login(password="x"), "q": Query(**QUERY), "n": 1}
    edit(typed, ["e", "", "n"], args)
    shown = capsys.readouterr().out
    assert "force=True" in shown
    assert "want to edit: q, n?" in shown


def test_a_partial_shows_what_it_has_bound_and_checks_edits(typed, capsys):
    typed += ["e mode", "gentle", "hard", "y"]
    guarded = askcard.needs_approval(editable=True)(partial(drop, "x" * 300))
    assert guarded("b") == ("x" * 300, ("b",), "hard")
    assert f'table: "{"x" * 300}"' in capsys.readouterr().out


def test_a_first_argument_named_cls_is_shown_unless_it_is_a_method_s(typed, capsys):
    def expel(cls): ...

    typed.append("y")
    askcard.needs_approval(expel)("7b")
    assert 'cls: "7b"' in capsys.readouterr().out


def test_generators_and_async_callables_stay_what_they_are(typed):
    class Tool:
        async def __call__(self, table: str):
            return table

    def rows(table: str):
        yield table

    async def rows_async(table: str):
        yield table

    async def gather(stream):
        return [row async for row in stream]

    guard = askcard.needs_approval(editable=True, report_edits=True)
    typed += ["e", "b", "y"] * 3 + ["n"]
    assert asyncio.run(guard(Tool())("a")).endswith("changed table: b\n\nb")
    assert inspect.isasyncgenfunction(guard(rows_async))
    for told, row in [guard(rows)("a"), asyncio.run(gather(guard(rows_async)("a")))]:
        assert ("changed table: b" in told, row) == (True, "b")
    with pytest.raises(Rejected):
        asyncio.run(gather(guard(rows_async)("a")))


@pytest.mark.parametrize(("line", "second"), [("1y 2n", "rejected"), ("1y", "undecided")])
def test_the_record_s_one_line_does_not_pass_for_more_or_less_than_was_approved(line, second):
    session, padded = saying(line), "SELECT 1" + " " * 600 + "; DROP TABLE orders"
    session.approve_all([ToolCall("run_sql", {"query": padded}), ToolCall("wipe")])
    summary = record_for(session.history[-1])["text/html"].partition("</summary>")[0]
    assert f"1 approved, 1 {second}" in summary
    assert "DROP TABLE orders" in summary
