"""Nothing that is stored holds a secret, and the caller still gets the real values."""

import json
from dataclasses import dataclass

import pandas as pd
import polars as pl
import pyarrow as pa
import pydantic
import pytest
from click.testing import CliRunner

import askcard
from askcard import CannotAsk, Option, Session
from askcard.cli import main
from askcard.model.secrets import MASK
from askcard.text.evidence import Exhibit
from tests.log.notebook import CellRun
from tests.support.prompts import record_for, view_for

URL = "postgres://me:hunter2@db/shop"


@pytest.fixture
def session(log, typed):
    """After the test, all that it has stored is searched."""
    session = Session(record=log)
    yield session
    records = [record_for(response) for response in session.history]
    stored = json.dumps([log.read_text("utf-8"), session.recorded_text(), records])
    assert records
    assert "hunter" not in stored


@dataclass
class Login:
    user: str
    password: str


def test_a_guarded_function_gets_its_secrets_and_the_card_does_not(session, typed):
    @session.needs_approval(reason=f"It reads {URL}.")
    def load(url, login, options, command, api_key="hunter3", max_tokens=5, tokenizer="bert"):
        return url, login.password, options, api_key

    options = {"headers": {"Authorization": "Bearer hunter4"}, "pin": pydantic.SecretStr("hunter5")}
    typed.append("y")
    got = load(URL, Login("me", "hunter6"), options, "mysql -phunter3")
    assert got == (URL, "hunter6", options, "hunter3")
    view = view_for(session.history[0].request).model_dump_json()
    assert ("hunter" in view, "bert" in view) == (False, True)


def test_an_edit_keeps_each_secret_and_may_bring_a_new_one(session, typed):
    args = {"url": URL, "db": {"password": 1234, "token": "hunter3", "port": 1}, "api_key": "old"}
    edited = '{"token": "•••3•••", "password": "•••2•••", "port": 2}'
    typed += ["e url", f"postgres://me:{MASK}@copy/shop", "e db", edited]
    typed += ["e api_key", "hunter4", "y"]
    approval = session.approve("connect", args, editable=True)
    assert approval.args == {
        "url": "postgres://me:hunter2@copy/shop",
        "db": {"password": 1234, "token": "hunter3", "port": 2},
        "api_key": "hunter4",
    }
    assert "hunter" not in approval.text


@pytest.mark.parametrize(
    "options",
    [
        [{"host": host, "auth": {"user": "me", "pin": "hunter2"}} for host in "ab"],
        [Login(user, "hunter2") for user in "ab"],
        [f"{URL}_{name}" for name in "ab"],
        [Option(f"{URL}_{name}", description=URL) for name in "ab"],
    ],
)
def test_a_pick_is_stored_masked_and_replayed_whole(session, typed, log, options):
    typed.append("B")
    picked = getattr(options[1], "value", options[1])
    for asking in (session, Session(record=log)):
        assert asking.choose(f"Which, besides {URL}?", options) == picked


def test_a_forms_own_secrets_stay_in_python_through_an_edit_and_a_replay(session, typed, log):
    class Settings(pydantic.BaseModel):
        pin: pydantic.Secret[str] = pydantic.Secret[str]("hunter3")
        api_key: str = "hunter4"
        url: str = URL
        max_tokens: int = 5

    typed.append(f"3: postgres://me:{MASK}@copy/shop")
    for asking in (session, Session(record=log)):
        filled = asking.form(Settings)
        assert (filled.pin.get_secret_value(), filled.api_key) == ("hunter3", "hunter4")
        assert filled.url == "postgres://me:hunter2@copy/shop"
    assert "hunter" not in view_for(session.history[0].request).model_dump_json()


@pytest.mark.parametrize(
    ("name", "kind"), [("pin", pydantic.Secret[str]), ("password", str), ("url", str)]
)
def test_a_secret_typed_into_a_form_is_returned_and_asked_for_again(
    session, typed, log, name, kind
):
    model = pydantic.create_model("Settings", **{name: (kind, ...)})
    typed.append(said := URL if name == "url" else "hunter2")
    value = getattr(session.form(model), name)
    assert (value.get_secret_value() if name == "pin" else value) == said
    with pytest.raises(CannotAsk, match="held a secret"):
        Session(record=log).form(model)


@pytest.mark.parametrize(
    ("text", "line"),
    [("What is your API key?", "hunter2"), ("Where?", URL), ("Go?", f"decline: use {URL}")],
)
def test_a_typed_secret_reaches_the_caller_and_its_mask_is_never_replayed(
    session, typed, log, text, line
):
    typed.append(line)
    assert "hunter2" in session.ask(text).text
    with pytest.raises(CannotAsk):
        Session(record=log).ask(text)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
def test_evidence_is_masked_in_the_record_and_still_counts_in_full(session, typed, log, kind):
    def table(password):
        return kind({"db_password": [password], "url": [URL], "user": ["ada"]})

    typed.append("yes")
    record = record_for(session.ask("Right?", show=table("hunter3")), show=table("hunter3"))
    assert ("hunter" in str(record), "ada" in record["text/html"]) == (False, True)
    with pytest.raises(CannotAsk):
        Session(record=log).ask("Right?", show=table("hunter4"))


def test_an_older_line_with_a_secret_is_listed_with_masks(log):
    answer = {
        "id": "password",
        "question": f"For {URL}?",
        "custom": "hunter3",
        "status": "answered",
    }
    line = {"version": 1, "outcome": "submitted", "answers": [answer], "match": "0"}
    log.write_text(json.dumps(line))
    assert askcard.read_log(log)[0]["answer"] == MASK
    assert f'For postgres://me:{MASK}@db/shop? -> "{MASK}"' in Session(record=log).recorded_text()


def test_an_older_lines_secrets_reach_only_the_code_that_replays_it(log):
    CellRun(log).answer(f"Besides {URL}?", URL.replace("2", "3"), key="k")
    line = json.loads(log.read_text()) | {"version": 2}
    line["answers"] = [{"question": f"Besides {URL}?", "custom": URL, "status": "answered"}]
    call = {"action": "load", "arguments": [{"name": "api_key", "kind": "text", "text": "hunter4"}]}
    edits = json.dumps({"message": "", "edits": {"api_key": "hunter5"}})
    answer = {"question": "Run?", "call": call, "custom": edits, "status": "answered"}
    approval = line | {"id": "b", "once": True, "answers": [answer], "before": URL, "message": URL}
    log.write_text(stored := f"{json.dumps(line)}\n{json.dumps(approval)}\n")
    assert CellRun(log).replay(f"Besides {URL}?", key="k") == URL
    offers = [
        CellRun(log).offer("And besides?", key="k"),
        CellRun(log).offer(f"Besides {URL}?", key="k", refresh=True),
    ]
    assert all("held a secret" in offer.reason for offer in offers)
    flags = ["--all", "--markdown"]
    listed = [CliRunner().invoke(main, ["log", str(log), flag]).output for flag in flags]
    assert all("Besides postgres://me:" in output for output in listed)
    assert "hunter" not in repr([offers, listed, askcard.read_log(log)])
    assert log.read_text() == stored


def test_an_older_lines_value_of_a_secret_type_is_not_offered(log, typed):
    answer = {"id": "pin", "question": "Pin", "custom": "hunter2", "status": "answered"}
    line = {"version": 1, "key": "k", "outcome": "submitted", "answers": [answer], "match": "0"}
    log.write_text(json.dumps(line))
    model = pydantic.create_model("Settings", pin=(pydantic.Secret[str], ...))
    with pytest.raises(CannotAsk, match="held a secret") as raised:
        Session(record=log).form(model, key="k")
    assert "hunter" not in str(raised.value)


SHAPES = {
    "table": lambda table: table,
    "styled": lambda table: table.style.highlight_null(),
    "styled index": lambda table: table.set_index(table.columns[1]).style,
    "one column": lambda table: table.set_index("user").iloc[:, 0],
    "one row": lambda table: table.iloc[0],
    "transposed": lambda table: table.T,
    "index": lambda table: table.set_index(table.columns[1]),
    "levels": lambda table: table.set_index(list(table)).index,
    "two headings": lambda table: pd.concat({"users": table}, axis=1),
    "name used twice": lambda table: pd.concat([table, table], axis=1),
    "in a dict": lambda table: {"users": table},
    "polars": pl.from_pandas,
    "arrow": pa.Table.from_pandas,
}


@pytest.mark.parametrize("name", ["token", "password"])
@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_shown_column_of_secrets_is_masked_in_a_table_of_any_shape(shape, name):
    table = pd.DataFrame({"user": ["ada"], name: ["hunter2"]})
    exhibit = Exhibit(shape(table))
    assert "hunter" not in exhibit.html + exhibit.text
    assert ("ada" in exhibit.html, MASK in exhibit.html) == (True, True)
    assert table[name][0] == "hunter2"


def test_a_series_is_masked_by_its_name_but_a_count_for_a_secret_column_is_not():
    assert "hunter" not in Exhibit(pl.Series("token", ["hunter2"])).html
    assert "12345" in Exhibit(pd.Series({"user": 0, "password": 12345})).html
