import re
from datetime import datetime

import jsonschema
import pytest
from markdown_it import MarkdownIt

from askcard import InvalidReply, InvalidRequest, parse_reply
from askcard.formats import mcp
from askcard.model.control import Content, problem_with
from tests.formats.replies import SKIP, pick, reply, typed

TITLED = [{"const": "pg", "title": "Postgres"}, {"const": "lite", "title": "SQLite"}]
STORE = {"type": "string", "oneOf": TITLED, "default": "lite"}
FORMATS = {"type": "array", "items": {"type": "string", "enum": ["csv", "xml", "Other"]}}


def find_problem(question, selected, custom):
    return problem_with(question, Content(selected, custom))


def form(required=(), message="Set up", **properties):
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return {"mode": "form", "message": message, "requestedSchema": schema}


def question_for(schema, **options):
    (question,) = mcp.to_request(form(field=schema, **options)).questions
    return question


def test_the_card_names_the_server_and_shows_its_words():
    request = mcp.to_request(
        form(db_name={"type": "string"}, n={"type": "integer", "title": "N", "description": "Few"}),
        server_name="depot",
    )
    assert (request.title, request.before) == ('The MCP server "depot" asks', "Set up")
    assert [(q.id, q.text, q.note) for q in request.questions] == [
        ("db_name", "db_name", ""),
        ("n", "N", "Few"),
    ]
    assert "MCP server" in mcp.to_request(form()).title


@pytest.mark.parametrize(
    "text",
    ["[here](https://example.com) <https://example.com>", "# __init__ *a* `b` &amp;", "1. a\\"],
)
def test_a_servers_words_stay_plain_text(text):
    request = mcp.to_request(form(message=text, a={**STORE, "title": text, "description": text}))
    for source in (request.before, request.questions[0].text, request.questions[0].note):
        _, inline, _ = MarkdownIt().parse(source)
        assert [(token.type, token.content) for token in inline.children] == [("text", text)]


@pytest.mark.parametrize(
    ("schema", "answer", "value"),
    [
        (STORE, pick("Postgres"), "pg"),
        ({"type": "string", "enum": ["a", "b"], "enumNames": ["A", "B"]}, pick("B"), "b"),
        ({"enum": ["a", "b"], "enumNames": ["Same", "Same"]}, pick('Same ("b")'), "b"),
        ({"type": "integer", "enum": [1, 2]}, pick("2"), 2),
        ({"type": "string", "enum": ["", "a"]}, pick("(empty)"), ""),
        ({"type": "string", "const": "ok"}, pick("ok"), "ok"),
        (FORMATS, pick("Other", "csv"), ["csv", "Other"]),
        ({"type": "array", "items": {"anyOf": TITLED}}, pick("SQLite"), ["lite"]),
        ({"type": "boolean"}, pick("No"), False),
        ({"type": "integer"}, typed(" ３ "), 3),
        ({"type": "number"}, typed("0.5"), 0.5),
        ({"anyOf": [{"type": "integer"}, {"type": "null"}], "default": None}, typed("0"), 0),
        ({"type": ["string", "null"]}, typed(" as typed "), " as typed "),
        ({"type": "string", "format": "email"}, typed(" a@example.com "), "a@example.com"),
        ({"type": "string", "format": "date"}, typed("2026-03-01"), "2026-03-01"),
        (
            {"type": "string", "format": "date-time"},
            typed("2026-03-01 09:30+02:00"),
            "2026-03-01T09:30:00+02:00",
        ),
    ],
)
def test_an_answer_goes_back_as_the_schemas_value(schema, answer, value):
    payload = form(field=schema)
    result = reply(mcp, payload, answer)
    assert result == {"action": "accept", "content": {"field": value}}
    assert type(result["content"]["field"]) is type(value)
    jsonschema.validate(result["content"], payload["requestedSchema"])


def test_a_time_without_an_offset_gets_the_local_one():
    payload = form(at={"type": "string", "format": "date-time"})
    sent = datetime.fromisoformat(reply(mcp, payload, typed("2026-03-01 09:30"))["content"]["at"])
    assert sent == datetime(2026, 3, 1, 9, 30).astimezone()


@pytest.mark.parametrize(
    ("schema", "refused", "taken"),
    [
        ({"type": "integer"}, "1.5", "1"),
        ({"type": "integer", "minimum": 1, "maximum": 8}, "9", "8"),
        ({"type": "integer", "exclusiveMinimum": 0, "minimum": -5}, "0", "1"),
        ({"type": "integer", "exclusiveMaximum": 2.5}, "3", "2"),
        ({"type": "number", "exclusiveMaximum": 1}, "1", "0.999"),
        ({"type": "string", "minLength": 2}, "a", "ab"),
        ({"type": "string", "maxLength": 2}, "abc", "ab"),
        ({"type": "string", "format": "uri"}, "example", "https://example.com"),
        ({"type": "string", "format": "date"}, "2026-02-30", "2026-02-28"),
    ],
)
def test_text_that_the_server_would_reject_is_caught_at_the_field(schema, refused, taken):
    assert find_problem(question_for(schema), [], refused)
    assert not find_problem(question_for(schema), [], taken)


@pytest.mark.parametrize(
    ("bounds", "wording"),
    [
        ({"exclusiveMinimum": 0}, "more than 0"),
        ({"exclusiveMaximum": 0}, "less than 0"),
        ({"exclusiveMinimum": 0.1, "maximum": 1}, "more than 0.1 and at most 1"),
        ({"minimum": 1 / 3}, "at least 0.3333333333333333"),
    ],
)
def test_a_bound_is_shown_as_the_server_gave_it(bounds, wording):
    question = question_for({"type": "number", **bounds})
    assert find_problem(question, (), "x") == f"Enter a number, {wording}."


def test_the_card_offers_only_what_the_form_takes():
    assert not question_for(STORE).allow_custom
    assert not question_for(STORE).required
    assert question_for(STORE, required=["field"]).required
    counted = question_for({**FORMATS, "minItems": 1, "maxItems": 2})
    assert (counted.min_picks, counted.max_picks) == (1, 2)


@pytest.mark.parametrize("bounds", [{}, {"minItems": 0}, {"maxItems": 2}, {"default": ["csv"]}])
def test_a_required_list_may_be_empty(bounds):
    payload = form(["formats"], formats={**FORMATS, **bounds})
    assert not find_problem(mcp.to_request(payload).questions[0], [], "")
    assert reply(mcp, payload, SKIP) == {"action": "accept", "content": {"formats": []}}
    assert reply(mcp, payload, pick("csv", status="defaulted")) == {"action": "cancel"}


def test_a_list_with_a_least_size_may_not_be_empty():
    payload = form(["formats"], formats={**FORMATS, "minItems": 1})
    assert find_problem(mcp.to_request(payload).questions[0], [], "")
    assert reply(mcp, payload, SKIP) == {"action": "cancel"}


def test_an_optional_list_can_be_emptied_of_its_default():
    payload = form(formats={**FORMATS, "default": ["csv"]})
    assert reply(mcp, payload, pick("(none)"))["content"] == {"formats": []}
    assert reply(mcp, payload, SKIP)["content"] == {}


def test_a_default_is_shown():
    assert [option.recommended for option in question_for(STORE).options] == [False, True]
    assert question_for({"type": "integer", "default": 0}).note == "The server's default: 0"


@pytest.mark.parametrize("answer", [SKIP, pick("SQLite", status="defaulted")])
def test_a_skip_or_a_default_is_left_out_or_cancels_a_required_field(answer):
    optional = reply(mcp, form(store=STORE, formats=FORMATS), answer, pick("csv"))
    assert optional == {"action": "accept", "content": {"formats": ["csv"]}}
    assert reply(mcp, form(["store"], store=STORE), answer) == {"action": "cancel"}


@pytest.mark.parametrize(
    ("ending", "action"),
    [
        ({"outcome": "declined"}, "decline"),
        ({"outcome": "timed_out"}, "cancel"),
        ({"outcome": "cancelled"}, "cancel"),
        ({"outcome": "not_asked"}, "cancel"),
        ({"source": "policy"}, "cancel"),
    ],
)
def test_only_a_persons_submission_accepts(ending, action):
    assert reply(mcp, form(store=STORE), **ending) == {"action": action}


def test_a_form_without_fields_asks_for_consent():
    payload = form(message="Delete the table?")
    assert mcp.to_request(payload).questions[0].text == "Delete the table?"
    assert reply(mcp, payload, pick("Accept")) == {"action": "accept", "content": {}}
    assert reply(mcp, payload, pick("Decline")) == {"action": "decline"}
    assert reply(mcp, payload, SKIP) == {"action": "cancel"}


@pytest.mark.parametrize(
    ("payload", "message"),
    [
        ({"mode": "url", "message": "Sign in", "url": "https://example.com"}, "only 'form'"),
        ({"message": "Hm"}, "requestedSchema: must be an object"),
        (form(key={"type": "string", "format": "password"}), "properties.key.format: a secret"),
        (form(key={"type": "string", "writeOnly": True}), "drafts and answers are stored"),
        (form(a={"type": "object"}), "properties.a.type: must be a string, number"),
        (form(a={"type": "array", "items": {"type": "string"}}), "values to pick from"),
        (form(a={"oneOf": [{"title": "x"}]}), "must have a const"),
        (form(a={"type": "number", "minimum": "1"}), "minimum: must be a finite number"),
        (form(["b"], a=STORE), "required: must name only properties, got 'b'"),
    ],
)
def test_a_form_that_a_card_cannot_fill_is_refused(payload, message):
    with pytest.raises(InvalidRequest, match=message):
        mcp.to_request(payload)


def test_a_time_too_early_for_the_systems_clock_still_gets_an_offset():
    properties = {"at": {"type": "string", "format": "date-time"}}
    payload = {"requestedSchema": {"properties": properties}}
    response = parse_reply(mcp.to_request(payload), "0001-01-01 00:00")
    sent = mcp.from_response(response, payload)["content"]["at"]
    assert re.fullmatch(r"0001-01-01T00:00:00[+-][0-9:]+", sent)


@pytest.mark.parametrize("fields", [{}, {"store": STORE}])
@pytest.mark.parametrize(
    "block",
    [
        "def f():\n    if x:\n        return 1\n\n    return 2",
        "all:\n\tcc ```main.c```",
        "name     size\norders   12",
    ],
)
def test_a_message_keeps_its_layout(fields, block):
    request = mcp.to_request(form(message=f"Run this?\n\n{block}\n\nIt is *safe*.", **fields))
    tokens = MarkdownIt().parse(request.before or request.questions[0].note)
    assert [token.content for token in tokens if token.type == "fence"] == [f"{block}\n"]
    assert tokens[-2].children[0].content == "It is *safe*."


@pytest.mark.parametrize(
    ("schema", "answer"),
    [
        ({"enum": ["live", None]}, pick("None")),
        ({"anyOf": [{"enum": ["live"], "type": "string"}, {"type": "null"}]}, pick("(none)")),
        ({"type": ["boolean", "null"]}, pick("(none)")),
        ({"anyOf": [{"type": "integer"}, {"type": "null"}]}, SKIP),
    ],
)
def test_a_required_field_that_takes_null_can_be_answered_with_it(schema, answer):
    sent = reply(mcp, form(["env"], env=schema), answer)
    assert sent == {"action": "accept", "content": {"env": None}}


@pytest.mark.parametrize(
    ("described", "refused", "taken"),
    [
        ({"type": "string", "pattern": "^[A-Z]{3}$"}, "eur", "EUR"),
        ({"type": "string", "pattern": "^(a+)+$"}, "a" * 99 + "b", "aa"),
        ({"type": "string", "pattern": "^(a|aa)+$"}, "a" * 99 + "b", "aa"),
        ({"type": "string", "pattern": r"^(?!.*\.\.)\p{L}[\w.]*$"}, "é..b", "é.b"),
        ({"type": "string", "pattern": r"^(.)\1$"}, "xy", "xx"),
        ({"type": "integer", "multipleOf": 5}, "12", "15"),
        ({"type": "number", "multipleOf": 0.1}, "0.35", "0.3"),
    ],
)
def test_a_pattern_and_a_step_are_checked(described, refused, taken):
    request = mcp.to_request(form(field=described))
    with pytest.raises(InvalidReply, match="It must"):
        parse_reply(request, refused)
    assert str(parse_reply(request, taken).value) == taken


def test_a_pattern_judges_the_text_as_it_is_sent():
    payload = form(to={"type": "string", "format": "email", "pattern": r"^\S+$"})
    assert reply(mcp, payload, typed(" a@example.com "))["content"] == {"to": "a@example.com"}
