"""`review` from its arguments to its table, with each kind of table."""

import copy
import enum
import io
import json
import os
import sys
from datetime import date, datetime
from decimal import Decimal

import pandas as pd
import pexpect
import polars as pl
import pyarrow as pa
import pytest

import askcard
from askcard import Answer, InvalidReply, InvalidRequest, Option, Request, Response, Session
from askcard.controls.review import portable
from askcard.model.control import control_of
from askcard.session.review import review_prompt

ROWS = [
    {"id": "c", "name": "Ada", "income": 10, "score": 0.5},
    {"id": "a", "name": None, "income": 20, "score": None},
    {"id": "b", "name": "<b>Cy</b>", "income": 30, "score": 2.25},
]
VERDICTS = ["Keep", "Drop"]
KINDS = {
    "dicts": (copy.deepcopy, list),
    "pandas": (pd.DataFrame, lambda t: t.astype(object).where(t.notna(), None).to_dict("records")),
    "polars": (pl.DataFrame, pl.DataFrame.to_dicts),
    "pyarrow": (pa.Table.from_pylist, pa.Table.to_pylist),
}


def reviewed(reply, rows=ROWS, verdicts=VERDICTS, **keywords):
    return Session(answerer=lambda _: reply).review("Real?", rows, verdicts, **keywords)


def column(rows, name="verdict"):
    return [row[name] for row in rows]


@pytest.mark.parametrize("kind", KINDS)
def test_the_result_is_a_new_table_of_the_kind_given(kind):
    make, as_dicts = KINDS[kind]
    table = make(ROWS)
    reply = "c: Keep; b: income = 3 500; b: score =; b: Drop: a test"
    result = reviewed(reply, table, id="id", editable=["income", "score"])
    assert type(result) is type(table)
    assert as_dicts(table) == ROWS
    assert as_dicts(result) == [
        ROWS[0] | {"verdict": "Keep", "note": None},
        ROWS[1] | {"verdict": None, "note": None},
        ROWS[2] | {"income": 3500, "score": None, "verdict": "Drop", "note": "a test"},
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("verdicts", [[3, 5], [True, False], [0.5, 1.5]])
def test_a_verdict_comes_out_as_it_went_in(kind, verdicts):
    make, as_dicts = KINDS[kind]
    given = column(as_dicts(reviewed(f"1: {verdicts[1]}", make(ROWS), verdicts)))
    assert given == [verdicts[1], None, None]
    assert type(given[0]) is type(verdicts[1])


def test_objects_are_verdicts_where_the_table_can_hold_them():
    Fate = enum.Enum("Fate", "KEEP DROP")
    for make in (pd.DataFrame, pl.DataFrame):
        assert list(reviewed("DROP", make(ROWS), Fate)["verdict"]) == [Fate.DROP] * 3
    with pytest.raises(InvalidRequest, match="pyarrow table cannot hold"):
        reviewed("DROP", pa.Table.from_pylist(ROWS), Fate)


@pytest.mark.filterwarnings("ignore:overflow encountered in cast")
def test_pandas_keeps_its_index_and_dtypes_through_edits():
    table = pd.DataFrame(
        {
            "small": pd.array([1, 2], "int8"),
            "maybe": pd.array([None, None], "Int64"),
            "ratio": pd.array([0.5, 1], "float32"),
            "tier": pd.Categorical(["gold", "tin"]),
            "seen": pd.to_datetime(["2024-01-01", "2024-02-01"]).tz_localize("Europe/Paris"),
            "flag": [True, True],
            7: ["x", "y"],
        }
    ).set_axis([9, 9])
    edits = (
        "small = 5; maybe = 4; ratio = 0.1; tier = tin; seen = 2024-07-01 09:00; flag = no; 7 = z"
    )
    reply = "; ".join(f"1: {edit}" for edit in edits.split("; "))
    result = reviewed(reply, table, editable=list(table.columns))
    pd.testing.assert_series_equal(result[table.columns].dtypes, table.dtypes)
    pd.testing.assert_index_equal(result.index, table.index)
    seen = pd.Timestamp("2024-07-01 09:00", tz="Europe/Paris")
    assert list(result.iloc[0])[:7] == [5, 4, pytest.approx(0.1), "tin", seen, False, "z"]
    assert result["small"].tolist() == [5, 2]
    for edit, cause in {
        "small = 300": "int8, and cannot hold '300'",
        "small =": "is int8, and cannot be left empty",
        "small = 1.5": "whole number",
        "ratio = 1e300": "cannot hold",
        "tier = lead": "one of its categories, such as gold, tin",
        "flag = perhaps": "true or false",
        "flag =": "cannot be left empty",
        "seen = soon": "Enter a date",
    }.items():
        with pytest.raises(InvalidReply, match=cause):
            reviewed(f"1: {edit}", table, editable=list(table.columns))


@pytest.mark.parametrize("as_kind", [lambda table: table, pl.DataFrame.to_arrow])
def test_polars_and_pyarrow_keep_their_dtypes_through_edits(as_kind):
    values = {"n": [1, 2], "day": [date(2024, 1, 1)] * 2, "price": [Decimal("1.50")] * 2}
    values |= {"at": [datetime(2024, 1, 1)] * 2, "tier": ["gold", "tin"]}
    types = {"n": pl.UInt8, "at": pl.Datetime("ms"), "tier": pl.Categorical}
    table = as_kind(pl.DataFrame(values, schema_overrides=types))
    reply = (
        "2: n = 9; 2: day = 2025-03-04; 2: price = 2,25; 2: at = 2025-01-01 10:00; 2: tier = gold"
    )
    result = reviewed(reply, table, editable=list(values))
    assert result.select(list(values)).schema == table.schema
    expected = 9, date(2025, 3, 4), Decimal("2.25"), datetime(2025, 1, 1, 10), "gold"
    assert pl.DataFrame(result).row(1)[:5] == expected
    for edit in ("n = -1", "price = 1.2345"):
        with pytest.raises(InvalidReply, match="cannot hold"):
            reviewed(f"1: {edit}", table, editable=list(values))


def test_the_id_may_be_the_index_or_several_columns():
    indexed = pd.DataFrame(ROWS).set_index("id")
    assert reviewed("a: Drop; rest: Keep", indexed, id="id").verdict["a"] == "Drop"
    assert column(reviewed("b / 30: Drop", id=["id", "income"])) == [None, None, "Drop"]
    grouped = pd.DataFrame(ROWS).groupby("id").agg({"income": ["min", "max"]})
    assert reviewed("Keep", grouped, id="id")["verdict"].tolist() == ["Keep"] * 3


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("rows", "keywords", "cause"),
    [
        ([*ROWS, ROWS[1]], {"id": "id"}, "'id' must be unique, but has duplicates: a"),
        (ROWS, {"id": "name"}, "'name' is missing in row 2"),
        (ROWS, {"id": "score"}, "'score' is missing in row 2"),
        (ROWS, {"id": "nme"}, "id: nme: unknown column; did you mean 'name'"),
        ([{"verdict": 1}], {}, "has a column 'verdict'"),
        ([{"note": 1}], {}, "has a column 'note'"),
        (ROWS, {"id": "id", "editable": "id"}, "identifies the row"),
        ([{"api_key": "x"}], {"editable": "api_key"}, "named like a secret"),
        ([{"tags": [1]}], {"editable": "tags"}, "cannot be edited"),
        (ROWS, {"suggest": "name"}, "is not one of the verdicts"),
        (ROWS, {"suggest": lambda row: "Toss"}, "'Toss' is not one of the verdicts"),
        (ROWS, {"compare": ("_a", "_b")}, "no two columns differ only by"),
        (ROWS, {"compare": "ab"}, "must be two endings"),
        (ROWS, {"editible": []}, "did you mean 'editable'"),
    ],
)
def test_what_cannot_be_reviewed_is_refused_by_name(kind, rows, keywords, cause):
    with pytest.raises(InvalidRequest, match=cause):
        reviewed("Keep", KINDS[kind][0](rows), **keywords)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (pl.DataFrame(ROWS).lazy(), "collect it first"),
        (pd.Series([1]), "got a Series"),
        ([1], r"rows\[0\]: must be a dict"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "2 columns named 'a'"),
        ([{}] * 1_000_001, "at most 1,000,000"),
    ],
    ids=range(5),
)
def test_other_things_than_a_table_are_refused(rows, cause):
    with pytest.raises(InvalidRequest, match=cause):
        reviewed("Keep", rows)


def test_a_table_without_rows_asks_nothing():
    empty = pd.DataFrame(ROWS).iloc[:0]
    assert list(reviewed("decline", empty, id="id").columns)[-2:] == ["verdict", "note"]
    assert reviewed("decline", [], id="id", suggest="hint") == []


def test_declining_raises_and_the_history_has_the_response():
    session = Session(answerer=lambda _: "decline: later")
    with pytest.raises(askcard.NotAnswered, match="declined, with the message 'later'"):
        session.review("Real?", ROWS, VERDICTS)
    assert session.history[-1].outcome == "declined"


def test_the_response_has_the_table_and_tells_an_agent_no_other_values():
    session = Session(answerer=lambda _: "Keep\nskip\nDrop: odd")
    result = session.review("Real?", ROWS, VERDICTS, id="id")
    (response,) = session.history
    assert response.value == result
    assert "3 rows: 1 Keep, 1 Drop, 1 undecided" in response.text
    assert "Row b: Drop; “odd”" in response.text
    assert "Ada" not in response.text + response.model_dump_json()


def test_an_answerer_sees_the_rows_and_may_return_data():
    def answer(request, verdicts=("Keep", None, "Drop")):
        assert "Row c: name: Ada; income: 10; score: 0.5" in askcard.format_request(request)
        data = {"verdicts": list(verdicts)}
        return Response(request, answers=[Answer(request.questions[0], data=data)])

    assert column(Session(answerer=answer).review("Real?", ROWS, VERDICTS, id="id"))[2] == "Drop"
    for verdicts, cause in [(["Keep"], "There are 3 rows"), (["Toss"] * 3, "'Toss' is not one")]:
        with pytest.raises(InvalidReply, match=cause):
            Session(answerer=lambda r, v=verdicts: answer(r, v)).review(
                "?", ROWS, VERDICTS, id="id"
            )


def test_unique_verdicts_are_used_once():
    with pytest.raises(InvalidReply, match="can be used once, and row 1 has it"):
        reviewed("Keep; Keep", unique=True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_grid_sorts_and_searches_alike_in_every_library(kind):
    prompt = review_prompt("Real?", KINDS[kind][0](ROWS), VERDICTS, {"id": "id"})
    control = control_of(prompt.request.questions[0])

    def listed(**listing):
        reply = control.exchange({"want": "page", "state": {}, "listing": listing})
        return "".join(row["name"] for row in reply["rows"])

    assert [listed(sort=0), listed(sort=3), listed(sort=3, descending=True)] == [
        "abc",
        "cba",
        "bca",
    ]
    searches = ["ADA", "20", ".25 <b>", "nan", "none", "("]
    assert [listed(search=words) for words in searches] == ["c", "a", "b", "", "", ""]
    assert [row.cells[3] for row in control.view().first_page.rows] == ["0.50", None, "2.25"]


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_a_search_finds_what_the_grid_shows(dtype):
    table = pd.DataFrame({"name": ["Ada", "Bo", "Cy"], "price": [11.5, 1.04, None]})
    prompt = review_prompt("Real?", table.astype({"price": dtype}), VERDICTS, {"editable": "name"})
    control = control_of(prompt.request.questions[0])
    view = control.view()
    assert [row.cells[2] for row in view.first_page.rows] == ["11.50", "1.04", None]
    typed = {"hash": "", "note": "Phoned twice", "edits": {"name": "Dave"}}
    state = {"basis": view.basis, "steps": [{"rows": {2: typed}}]}

    def found(words):
        reply = control.exchange({"want": "page", "state": state, "listing": {"search": words}})
        return [row["position"] for row in reply["rows"]]

    searches = ["11.50", "1.04", "dave", "phoned dave", "phoned ada"]
    assert list(map(found, searches)) == [[0], [1], [2], [2], []]


def test_a_real_terminal_takes_keys_names_and_commands():
    code = f"import askcard; print([r['verdict'] for r in askcard.review('?', {ROWS}, {VERDICTS})])"
    child = pexpect.spawn(
        sys.executable,
        ["-c", code],
        encoding="utf-8",
        timeout=60,
        env={**os.environ, "TERM": "xterm"},
    )
    for row, typed in [(1, "k"), (2, "back"), (1, "Drop: odd"), (2, "keep"), (3, "done")]:
        child.expect(f"Row {row} ")
        child.expect("> ")
        child.send(f"{typed}\r")
    child.expect_exact("['Drop', 'Keep', None]")
    child.close()


def type_in(monkeypatch, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_a_terminal_asks_one_row_at_a_time(monkeypatch, capsys):
    type_in(
        monkeypatch, "k", "back", "kee", "income = x", "income = 11", "drop: odd", "skip", "done"
    )
    result = askcard.review(
        "Real?", ROWS, VERDICTS, id="id", editable="income", suggest=lambda _: "Keep"
    )
    assert result[0] == ROWS[0] | {"income": 11, "verdict": "Drop", "note": "odd"}
    assert column(result) == ["Drop", None, None]
    printed = capsys.readouterr().out
    for part in ("Row a (2 of 3)", "name: null", "(suggested: Keep)", "'kee' is not a verdict"):
        assert part in printed
    assert "1 Drop, 2 undecided, 1 edited" in printed


def test_without_a_log_a_terminal_review_goes_on_where_it_was_cut_short(monkeypatch, capsys):
    type_in(monkeypatch, "drop: odd", "income = 11")
    with pytest.raises(askcard.CannotAsk):
        askcard.review("Cut short?", ROWS, VERDICTS, id="id", editable="income")
    assert "for 2 rows is kept until Python exits" in capsys.readouterr().out
    type_in(monkeypatch, "k", "d")
    result = askcard.review("Cut short?", ROWS, VERDICTS, id="id", editable="income")
    assert "for 2 rows is restored" in capsys.readouterr().out
    assert column(result) == ["Drop", "Keep", "Drop"]
    assert (result[0]["note"], result[1]["income"]) == ("odd", 11)
    type_in(monkeypatch, "done")
    assert column(askcard.review("Cut short?", ROWS, VERDICTS, id="id")) == [None] * 3


def test_a_verdict_named_like_a_command_keeps_its_name(monkeypatch, capsys):
    type_in(monkeypatch, "done", "/skip", "Skip")
    assert column(askcard.review("State?", ROWS, ["Done", "Skip"])) == ["Done", None, "Skip"]
    assert '"/done" ends' in capsys.readouterr().out


def test_with_nobody_there_the_policy_decides(monkeypatch):
    type_in(monkeypatch)
    with pytest.raises(askcard.CannotAsk, match="3 rows: c, a, b"):
        askcard.review("Real?", ROWS, VERDICTS, id="id")
    assert column(Session(unattended="skip").review("Real?", ROWS, VERDICTS)) == [None] * 3
    session = Session(unattended="recommended")
    result = session.review("Real?", ROWS, VERDICTS, suggest=lambda row: row["name"] and "Drop")
    assert column(result) == ["Drop", None, "Drop"]
    assert session.history[-1].answers[0].status == "defaulted"
    verdicts = [Option("Keep", recommended=True), "Drop"]
    assert column(session.review("Real?", ROWS, verdicts)) == ["Keep"] * 3


def test_a_review_crosses_to_another_process_without_its_secrets():
    def elsewhere(request):
        sent = json.dumps(portable.as_json(control_of(request.questions[0])))
        assert "hunter22" not in sent
        there = Request.model_validate_json(request.model_dump_json())
        portable.from_json(there.questions[0], json.loads(sent))
        data = askcard.parse_reply(there, "1: day = 2025-02-03; 1: Drop").answers[0].data
        return Response(request, answers=[Answer(request.questions[0], data=data)])

    rows = [{"day": date(2024, 1, 1), "password": "hunter22"}]
    (row,) = Session(answerer=elsewhere).review("Real?", rows, VERDICTS, editable="day")
    assert row == rows[0] | {"day": date(2025, 2, 3), "verdict": "Drop", "note": None}


@pytest.mark.parametrize("convert", [lambda frame: frame, pl.from_pandas, pa.Table.from_pandas])
def test_floats_are_shown_without_the_noise_of_their_storage(convert):
    narrow = pd.Series([1.04, 142.3, None], dtype="float32")
    rows = convert(pd.DataFrame({"narrow": narrow, "summed": [0.1 + 0.2, 12.5, 1e-7]}))
    request = review_prompt("?", rows, VERDICTS, {"editable": "narrow"}).request
    page = control_of(request.questions[0]).view().first_page.rows
    assert [row.cells[-2:] for row in page] == [
        ["1.04", "0.3"],
        ["142.30", "12.5"],
        [None, "1e-07"],
    ]
    assert page[1].originals == {"narrow": "142.3"}
    assert "narrow: 1.04;" in askcard.format_request(request)


def test_a_category_is_typed_in_any_case_that_tells_it_apart():
    rows = pd.DataFrame({"grape": pd.Categorical([None], ["Barolo", "Rose", "ROSE"])})

    def edit(text):
        session = Session(answerer=lambda _: f"1: grape = {text}; Keep")
        return session.review("?", rows, VERDICTS, editable="grape").grape[0]

    assert [edit("barolo"), edit("ROSE")] == ["Barolo", "ROSE"]
    with pytest.raises(InvalidReply, match="such as Rose, ROSE"):
        edit("rose")


def grid_for(rows):
    return control_of(review_prompt("?", rows, VERDICTS, {}).request.questions[0])


def verdicts_in(grid, state):
    """What a draft amounts to once `grid` has carried it over, and what the person is told."""
    reply = grid.exchange({"want": "carry", "state": state, "listing": {}})
    state = grid.State(**reply["state"])
    verdicts = grid.content(state).data["verdicts"]
    assert sum(step.gained for step in state.done()) == len(list(filter(None, verdicts)))
    return verdicts, reply["text"]


@pytest.mark.parametrize("kind", KINDS)
def test_bulk_verdicts_follow_their_rows_and_no_new_row_gets_one(kind):
    make, _ = KINDS[kind]
    grid, state = grid_for(make(ROWS)), {}
    for target, listing in [(1, {"search": "ada"}), (0, {})]:
        query = {"want": "set", "target": target, "state": state, "listing": listing}
        state = grid.exchange(query)["state"]
    changed = grid_for(make([ROWS[2], ROWS[1] | {"income": 21}, ROWS[0], ROWS[0]]))
    verdicts, told = verdicts_in(changed, state)
    assert verdicts == ["Keep", None, None, "Drop"]
    assert "your decisions on 1 row" in told
    assert verdicts_in(changed, state | {"undone": 1}) == ([None, None, None, "Drop"], "")
    state = changed.exchange({"want": "carry", "state": state, "listing": {}})["state"]
    assert verdicts_in(grid_for(make(ROWS)), state) == (["Drop", "Keep", "Keep"], "")


def test_a_bulk_action_that_is_too_large_for_hashes_holds_for_the_same_table(monkeypatch):
    monkeypatch.setattr("askcard.controls.review.draft._MOST_BULK_HASHES", 2)
    state = grid_for(ROWS).exchange({"want": "set", "state": {}, "listing": {}})["state"]
    assert verdicts_in(grid_for(ROWS), state) == (["Keep"] * 3, "")
    verdicts, told = verdicts_in(grid_for(ROWS[::-1]), state)
    assert (verdicts, "on 3 rows" in told) == ([None] * 3, True)
