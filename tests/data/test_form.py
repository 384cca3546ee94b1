import asyncio
import enum
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pytest
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    create_model,
    field_validator,
    model_validator,
)

from askcard import InvalidReply, InvalidRequest, NotAnswered, Session


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Stopping(BaseModel):
    patience: int = Field(5, ge=1)
    metric: Literal["loss", "auc"] = "loss"


class Training(BaseModel):
    name: str
    epochs: int = 20
    stopping: Stopping = Stopping(patience=3)

    @field_validator("name")
    @classmethod
    def is_a_slug(cls, name):
        if " " in name:
            raise ValueError("No spaces.")
        return name.lower()

    @model_validator(mode="after")
    def can_stop(self):
        if self.stopping.patience >= self.epochs:
            raise ValueError("Too patient.")
        return self


class Tree(BaseModel):
    child: "Tree | None" = None


def answering(line):
    return Session(answerer=lambda request: line)


def with_field(annotation, default=..., **config):
    return create_model("Config", __config__=ConfigDict(**config), x=(annotation, default))


@pytest.mark.parametrize(
    ("annotation", "line", "value"),
    [
        (bool, "no", False),
        (Level, "HIGH", Level.HIGH),
        (Literal[8, 16], "16", 16),
        (Annotated[float, Field(gt=0, le=1)], "0,5", 0.5),
        (Decimal, "1.10", Decimal("1.10")),
        (date, "2024-02-29", date(2024, 2, 29)),
        (datetime, "2024-02-29 08:30", datetime(2024, 2, 29, 8, 30)),
        (Path, "out/a b.csv", Path("out/a b.csv")),
        (int | None, "skip", None),
        (Level | None, "LOW", Level.LOW),
        (list[Literal["x", "y", "z"]], "x, z", ["x", "z"]),
        (set[Level], "skip", set()),
        (Literal[tuple(f"name_{n}" for n in range(300))], "name_299", "name_299"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_each_type_is_read_and_can_be_filled_in(annotation, line, value, strict):
    model = with_field(annotation, strict=strict)
    assert repr(answering(line).form(model).x) == repr(value)
    if line != "skip":
        assert answering("all recommended").form(model, initial={"x": value}).x == value


def test_what_is_left_out_keeps_its_default_and_says_so():
    session = answering("1: Base; 4: auc")
    config = asyncio.run(session.form_async(Training))
    assert config == Training(name="base", stopping=Stopping(patience=3, metric="auc"))
    assert "epochs" not in config.model_fields_set
    statuses = {answer.question.id: answer.status for answer in session.history[0].answers}
    assert statuses == {
        "name": "answered",
        "epochs": "defaulted",
        "stopping.patience": "defaulted",
        "stopping.metric": "answered",
    }


def test_initial_values_factories_and_aliases():
    class Run(BaseModel):
        seed: int = Field(default_factory=lambda: 7, alias="randomSeed")
        rate: float = 0.1
        tag: str = ""
        cap: int | None = 9

    filled = answering("4: skip").form(Run, initial={"rate": np.float32(0.5)})
    assert dict(filled) == {"seed": 7, "rate": 0.5, "tag": "", "cap": None}
    earlier = Run(randomSeed=1, tag="old")
    assert answering("3: skip").form(Run, initial=earlier) == Run(randomSeed=1)
    with pytest.raises(InvalidRequest, match=r"initial\.rat: unknown keyword; did you mean 'rate'"):
        answering("skip").form(Run, initial={"rat": 1})


def test_an_optional_group_is_none_until_one_of_its_fields_is_filled_in():
    model = with_field(Stopping | None, None)
    assert answering("skip").form(model).x is None
    assert answering("2: auc").form(model).x == Stopping(metric="auc")


def test_a_nested_models_message_goes_by_its_first_field():
    with pytest.raises(InvalidReply, match="Q1, Name: Too patient"):
        answering("1: run; 2: 1").form(with_field(Training))


def test_in_a_terminal_the_models_messages_are_shown_and_it_asks_again(typed, capsys):
    typed += ["2: 5", "1: my run", "1: run; 2: 3", "1: run; 2: 4"]
    assert Session().form(Training).epochs == 4
    printed = capsys.readouterr().out
    for line in [
        "Default: 20",
        "loss (default)",
        "Q1: This",
        "Q1, Name: No spaces.",
        "Too patient.",
    ]:
        assert line in printed


def test_a_form_is_replayed_while_its_validators_still_agree(log, typed):
    taken = set()

    class Run(BaseModel):
        name: str
        epochs: int = 20

        @field_validator("name")
        @classmethod
        def is_free(cls, name):
            assert name not in taken
            return name

    typed += ["1: first", "1: second"]
    assert [Session(record=log).form(Run).name for _ in range(2)] == ["first", "first"]
    taken.add("first")
    assert Session(record=log).form(Run).name == "second"


def test_a_validator_that_crashes_is_reported():
    model = with_field(Annotated[int, AfterValidator(lambda key: {}[key])])
    with pytest.raises(InvalidReply, match="check failed with KeyError"):
        answering("3").form(model)


def test_without_a_person(typed):
    with pytest.raises(NotAnswered, match="declined"):
        answering("decline").form(Training)
    unattended = Session(unattended="recommended")
    assert unattended.form(Training, initial={"name": "x"}).stopping.patience == 3
    with pytest.raises(NotAnswered, match="name"):
        unattended.form(Training)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (with_field(SecretStr), "Config.x: a secret"),
        (with_field(SecretStr | None, SecretStr("hunter2")), "Config.x: a secret"),
        (with_field(dict[str, int]), r"Config.x: a form cannot ask for dict\[str, int\]"),
        (with_field(list[str]), r"cannot ask for list\[str\]"),
        (with_field(list[Stopping]), "cannot ask for list"),
        (with_field(int | str), r"cannot ask for int \| str"),
        (
            with_field(np.ndarray, np.ones(2), arbitrary_types_allowed=True),
            "cannot ask for ndarray",
        ),
        (Tree, "Tree.child: a form cannot hold a model that holds itself"),
        (Stopping(), "must be a pydantic model"),
    ],
)
def test_what_a_form_cannot_ask_is_refused_by_name(model, message):
    with pytest.raises(InvalidRequest, match=message):
        Session(answerer=pytest.fail).form(model)
