import anthropic
import jsonschema
import pytest
from agents.strict_schema import ensure_strict_json_schema
from google.genai import types as gemini
from langchain_google_genai._function_utils import convert_to_genai_function_declarations
from pydantic_ai.profiles.google import GoogleJsonSchemaTransformer

from askcard import Option, Question, Request
from askcard.formats import ask_user


@pytest.fixture(params=[False, True], ids=["plain", "with data"])
def schema(request):
    return lambda: ask_user.schema(with_data=request.param)


def test_openais_strict_mode_has_nothing_to_change(schema):
    jsonschema.Draft202012Validator.check_schema(schema())
    assert ensure_strict_json_schema(schema()) == schema()


def test_anthropics_transform_has_nothing_to_change(schema):
    assert anthropic.transform_schema(schema()) == schema()


def test_pydantic_ais_transform_for_gemini_has_nothing_to_change(schema):
    assert GoogleJsonSchemaTransformer(schema()).walk() == schema()


def test_gemini_takes_the_schema_as_a_functions_parameters(schema):
    declared = gemini.FunctionDeclaration(name=ask_user.NAME, parameters=schema())
    options = declared.parameters.properties["questions"].items.properties["options"]
    assert [branch.type for branch in options.any_of] == ["ARRAY", "NULL"]


def through_google_genai(schema):
    return gemini.Schema.from_json_schema(json_schema=gemini.JSONSchema(**schema))


def through_langchain(schema):
    tool = {"name": ask_user.NAME, "description": ask_user.DESCRIPTION, "parameters": schema}
    return convert_to_genai_function_declarations([tool])[0].function_declarations[0].parameters


@pytest.mark.parametrize("convert", [through_google_genai, through_langchain])
def test_geminis_converters_keep_every_fields_type_and_description(convert):
    question = convert(ask_user.schema()).properties["questions"].items.properties
    fields = question | question["options"].items.properties
    assert {name: field.type for name, field in fields.items()} == {
        **dict.fromkeys(
            ["question", "header", "note", "label", "description", "preview"], "STRING"
        ),
        **dict.fromkeys(["multi", "recommended"], "BOOLEAN"),
        "options": "ARRAY",
    }
    assert all(field.description for field in fields.values())


@pytest.mark.parametrize("convert", [through_google_genai, through_langchain])
def test_geminis_converters_keep_the_keys_for_data_numbers_and_dates(convert):
    question = convert(ask_user.schema(with_data=True)).properties["questions"].items.properties
    for name in ["type", "min", "max", "show", "options_from", "review"]:
        assert question[name].type == "STRING"
        assert question[name].description


def test_empty_values_stand_for_null_where_a_converter_drops_it():
    option = {"label": "a", "description": "", "recommended": False, "preview": ""}
    bare = {"question": "Q?", "header": "", "note": "", "options": [], "multi": False}
    request = ask_user.to_request({"questions": [bare, {**bare, "options": [option]}]})
    assert request == Request([Question("Q?"), Question("Q?", options=[Option("a")])])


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
