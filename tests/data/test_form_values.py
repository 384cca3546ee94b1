"""A form changes the fields that the person changed, and no others."""

import enum
import math
import uuid
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    PrivateAttr,
    RootModel,
    create_model,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from askcard import InvalidReply, InvalidRequest, Session, parse_reply
from askcard.card.pending import PendingRequest, fingerprint
from askcard.card.protocol import Action, Look
from askcard.formats import mcp
from tests.support.prompts import prompt_for

BERLIN = ZoneInfo("Europe/Berlin")


class Colour(enum.Enum):
    RED = (1, 0)
    BLUE = "blue"


def on_the_card(**typed):
    """A session in which the person types over these fields, and submits the rest untouched."""

    def person(request):
        pending = PendingRequest(prompt_for(request), look=Look())
        states = [
            state.model_copy(update={"text": typed[q.id]}) if q.id in typed else state
            for q, state in zip(request.questions, pending.draft.answers, strict=True)
        ]
        draft = pending.draft.model_copy(update={"answers": tuple(states)})
        if verdict := pending.act(Action(type="submit", id="1", draft=draft)):
            raise InvalidReply(*filter(None, [*verdict.problems, verdict.problem]))
        return pending.response

    return Session(answerer=person)


def answering(line):
    return Session(answerer=lambda request: line)


TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=6) | st.sampled_from("\t \n")
KINDS = [
    (str, TEXT),
    (str | None, st.none() | TEXT),
    (Annotated[str, AfterValidator(lambda text: f"x{text}")], TEXT),
    (int, st.integers()),
    (Annotated[int, Field(le=100), AfterValidator(lambda n: n * 100)], st.integers(0, 100)),
    (float, st.floats(allow_nan=False)),
    (bool, st.booleans()),
    (Decimal, st.decimals(allow_nan=False, allow_infinity=False)),
    (date, st.dates()),
    (datetime, st.datetimes(timezones=st.sampled_from([None, BERLIN]))),
    (time, st.times()),
    (timedelta, st.timedeltas(timedelta(-9), timedelta(9))),
    (Path, st.sampled_from([Path(), Path("a b/c")])),
    (uuid.UUID, st.uuids()),
    (Colour, st.sampled_from(Colour)),
    (Literal[0, "0", "", None], st.sampled_from([0, "0", "", None])),
    (list[Literal["a", "b", "c"]], st.lists(st.sampled_from("abc"), max_size=4)),
    (set[Colour], st.sets(st.sampled_from(Colour))),
    (SkipJsonSchema[dict], st.dictionaries(TEXT, st.integers(), max_size=2)),
]


@st.composite
def instances(draw, depth=0):
    fields, values = {"name": (str, ...)}, {"name": "first"}
    for at, (kind, strategy) in enumerate(draw(st.lists(st.sampled_from(KINDS), max_size=5))):
        default = draw(st.just(...) | strategy)
        fields[f"f{at}"], values[f"f{at}"] = (kind, default), draw(strategy)
    if depth == 0 and draw(st.booleans()):
        inner = draw(instances(depth=1))
        fields["inner"], values["inner"] = (type(inner), ...), inner
    return create_model("Generated", **fields)(**values)


@settings(derandomize=True, max_examples=80)
@given(instances())
def test_any_instance_comes_back_equal_but_for_what_was_typed(initial):
    model = type(initial)
    assert on_the_card().form(model, initial=initial) == initial
    renamed = on_the_card(name="second").form(model, initial=initial)
    assert (type(renamed), renamed) == (model, initial.model_copy(update={"name": "second"}))
    assert all(value is getattr(initial, name) for name, value in renamed if name != "name")


class Job(BaseModel):
    name: str = "job"
    sep: str = ","
    order: list[Literal["a", "b", "c"]] = ["c", "a"]
    start: datetime = datetime(2026, 1, 5, 9, tzinfo=BERLIN)
    most: float = math.inf


@pytest.mark.parametrize("initial", [None, {"sep": "\t", "order": ["b", "a"]}, Job(sep=" ")])
def test_defaults_and_initial_values_stay_as_they_are(initial):
    expected = initial if isinstance(initial, Job) else Job(**initial or {})
    for session in (on_the_card(name="x"), answering("1: x")):
        assert repr(session.form(Job, initial=initial)) == repr(
            expected.model_copy(update={"name": "x"})
        )


def test_a_changed_field_keeps_its_order_and_its_zone():
    job = answering("3: a, b, c; 4: 2026-02-01 10:00+01:00; 5: -inf").form(Job)
    assert (job.order, job.most) == (["c", "a", "b"], -math.inf)
    assert (job.start.hour, job.start.tzinfo) == (10, BERLIN)


@pytest.mark.parametrize(("typed", "value"), [(" ", " "), ("\t", "\t"), ("\\t", "\t")])
def test_a_space_or_a_tab_can_be_typed(typed, value):
    assert on_the_card(sep=typed).form(Job).sep == value
    assert answering(f'2: "{typed}"').form(Job).sep == value


def test_a_model_validator_is_not_applied_twice_and_private_parts_are_kept():
    class Run(BaseModel):
        model_config = ConfigDict(extra="allow")
        name: str
        folder: str
        double: SkipJsonSchema[str] = ""
        _cache: list = PrivateAttr(default_factory=list)

        @model_validator(mode="after")
        def derive(self):
            self.folder, self.double = f"runs/{self.folder}", self.name * 2
            return self

    initial = Run(name="a", folder="x", more=1)
    initial._cache.append(5)  # noqa: SLF001
    run = on_the_card(name="b").form(Run, initial=initial)
    assert dict(run) == {"name": "b", "folder": "runs/x", "double": "bb", "more": 1}
    assert (run._cache, initial.name) == ([5], "a")  # noqa: SLF001


@pytest.mark.parametrize("typed", [{"low": "50"}, {"low": "50", "high": "10"}])
@pytest.mark.parametrize("low", [..., 1])
def test_a_validator_also_judges_a_field_that_has_its_default(typed, low):
    class Span(create_model("Base", low=(int, low))):
        high: int = 10

        @field_validator("high")
        @classmethod
        def is_above(cls, high, info):
            if high <= info.data["low"]:
                raise ValueError("Must be above low.")
            return high

    with pytest.raises(InvalidReply, match=r"^Must be above low\.$"):
        on_the_card(**typed).form(Span)


@pytest.mark.parametrize(
    ("field", "config"),
    [
        (Field(0.1, validation_alias=AliasPath("opt", "rate")), {}),
        (Field(0.1, validation_alias=AliasPath("rates", 1)), {"extra": "forbid"}),
        (Field(0.1, validation_alias=AliasChoices(AliasPath("a", "b"), "lr")), {}),
        (Field(0.1, alias="lr"), {"validate_by_alias": False, "validate_by_name": True}),
        (Field(0.1), {"alias_generator": str.upper, "frozen": True}),
    ],
)
def test_a_typed_value_reaches_a_field_with_any_alias(field, config):
    model = create_model("Config", __config__=ConfigDict(**config), rate=(float, field))
    assert answering("0.5").form(model).rate == 0.5


def test_none_can_be_picked_in_a_form_and_in_an_mcp_form():
    model = create_model("Fit", penalty=(Literal["l1", None], "l1"))
    assert answering("None").form(model).penalty is None
    for described in [{"enum": ["l1", None]}, {"oneOf": [{"const": "l1"}, {"const": None}]}]:
        payload = {"requestedSchema": {"properties": {"penalty": described}}}
        response = parse_reply(mcp.to_request(payload), "None")
        assert mcp.from_response(response, payload)["content"] == {"penalty": None}


def test_a_default_from_a_factory_keeps_the_draft_and_the_replay(log, typed, capsys):
    class Run(BaseModel):
        name: str
        started: datetime = Field(default_factory=datetime.now)
        run_id: uuid.UUID = Field(default_factory=uuid.uuid4, title="Run")

    typed.append("1: first")
    sessions = [Session(record=log), Session(record=log)]
    first, second = (session.form(Run) for session in sessions)
    assert first == second
    assert len({fingerprint(session.history[0].request) for session in sessions}) == 1
    assert f"default: {first.run_id}" in capsys.readouterr().out


def test_picks_are_filled_in_whatever_the_field_is_called():
    model = create_model("Flags", api_key=(list[bool], [True]))
    session = on_the_card()
    assert session.form(model).api_key == [True]
    assert session.history[0].answers[0].selected == ("Yes",)


class Stamp(BaseModel):
    author: str = "me"
    started: datetime = Field(default_factory=datetime.now)
    folder: Path = Field(default_factory=Path)


@pytest.mark.parametrize("default", [lambda: Field(default_factory=Stamp), Stamp])
def test_a_factory_in_a_nested_default_keeps_the_draft_and_the_replay(default, log, typed):
    typed.append("1: first")
    sessions = [Session(record=log), Session(record=log)]
    first, second = (
        session.form(create_model("Run", name=(str, ...), stamp=(Stamp, default())))
        for session in sessions
    )
    assert dict(first) == dict(second)
    requests = [session.history[0].request for session in sessions]
    assert len(set(map(fingerprint, requests))) == 1
    notes = [question.note for question in requests[0].questions[1:]]
    assert notes == ["Default: me", "", "Default: ."]


def test_an_instance_of_a_subclass_stays_one():
    class NightJob(Job):
        hour: int = 0

    night, renamed = NightJob(hour=3), NightJob(hour=3, name="x")
    assert answering("1: x").form(Job, initial=night) == renamed
    plan = create_model("Plan", job=(Job, ...))
    assert answering("1: x").form(plan, initial={"job": night}).job == renamed


class Proxy(BaseModel):
    host: str | None = None


class Client(BaseModel, validate_default=True):
    name: str = "a"
    retries: int = 3
    proxy: Proxy | None = None


def test_a_default_that_is_left_alone_does_not_count_as_set():
    assert answering("1: b").form(Client).model_dump(exclude_unset=True) == {"name": "b"}


def test_an_optional_model_that_opens_blank_is_not_dropped():
    assert answering("1: b").form(Client, initial={"proxy": {"host": None}}).proxy == Proxy()


def test_a_plain_validator_and_a_root_model_are_asked_as_their_types():
    cents = Annotated[int, PlainValidator(lambda dollars: dollars * 100)]
    model = create_model("Order", price=(cents, 1), code=(RootModel[str], RootModel[str]("a")))
    assert answering("1: 5").form(model).model_dump() == {"price": 500, "code": "a"}
    assert answering("2: b").form(model).model_dump() == {"price": 1, "code": "b"}


@pytest.mark.parametrize("model", [RootModel[int], create_model("File", data=(bytes, b"\xff"))])
def test_a_model_that_cannot_be_shown_is_an_invalid_request(model):
    with pytest.raises(InvalidRequest):
        answering("1").form(model)


def test_empty_quotes_are_a_blank_and_not_two_characters():
    model = create_model("Names", prefix=(str, ""), name=(str, "a"))
    assert answering('1: ""').form(model, initial={"prefix": "old"}).prefix == ""
    with pytest.raises(InvalidReply, match="needs an answer"):
        answering('2: ""').form(model)
