import anthropic
import jsonschema
from agents.strict_schema import ensure_strict_json_schema

from askcard import Option, Question, Request
from askcard.formats import ask_user


def test_openais_strict_mode_has_nothing_to_change():
    jsonschema.Draft202012Validator.check_schema(ask_user.schema())
    assert ensure_strict_json_schema(ask_user.schema()) == ask_user.schema()


def test_anthropics_transform_has_nothing_to_change():
    assert anthropic.transform_schema(ask_user.schema()) == ask_user.schema()


def test_a_call_that_fills_every_key_is_read():
    option = {"label": "a", "description": "d", "recommended": True, "preview": "p"}
    shared = {"header": "h", "note": "n", "options": [option], "multi": True}
    call = {"questions": [{"question": "Q?", **shared}]}
    jsonschema.validate(call, ask_user.schema())
    assert ask_user.to_request(call) == Request([Question("Q?", **shared)])


def test_a_call_with_null_wherever_allowed_is_read():
    option = {"label": "a", **dict.fromkeys(["description", "recommended", "preview"])}
    bare = {"question": "Q?", **dict.fromkeys(["header", "note", "options", "multi"])}
    call = {"questions": [bare, {**bare, "options": [option]}]}
    jsonschema.validate(call, ask_user.schema())
    expected = [Question("Q?"), Question("Q?", options=[Option("a")])]
    assert ask_user.to_request(call) == Request(expected)
