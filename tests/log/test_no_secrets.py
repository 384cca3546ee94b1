"""Nothing that is stored holds a secret, and the caller still gets the real values."""

import json
from dataclasses import dataclass

import pandas as pd
import polars as pl
import pydantic
import pytest

import askcard
from askcard import CannotAsk, Option, Session
from askcard.model.secrets import MASK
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


def test_an_older_line_with_a_secret_is_read_whole_but_not_passed_on(log):
    answer = {
        "id": "password",
        "question": f"For {URL}?",
        "custom": "hunter3",
        "status": "answered",
    }
    line = {"version": 1, "outcome": "submitted", "answers": [answer], "match": "0"}
    log.write_text(json.dumps(line))
    assert askcard.read_log(log)[0]["answer"] == "hunter3"
    assert f'For postgres://me:{MASK}@db/shop? -> "{MASK}"' in Session(record=log).recorded_text()
