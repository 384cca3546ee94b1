import enum

import jsonschema
import pytest
from pydantic import BaseModel, Field

from askcard import Answer, InvalidRequest
from askcard.formats._schema import read_fields

COLOUR = {"title": "Colour", "type": "string", "enum": ["red", "blue"]}
REF = {"$ref": "#/$defs/Colour"}
DEFS = {
    "Colour": COLOUR,
    "Alias": REF,
    "a/b c": COLOUR,
    "Red": {"const": "red", "title": "red"},
    "Loop": {"anyOf": [{"$ref": "#/$defs/Loop"}, {"type": "null"}]},
    "Secret": {"type": "string", "format": "password"},
    "Either": {"anyOf": [{"type": "integer"}, COLOUR]},
}


def form(field):
    return {"properties": {"ink": field}, "$defs": DEFS, "definitions": {"Old": COLOUR}}


@pytest.mark.parametrize(
    "field",
    [
        REF,
        {"$ref": "#/definitions/Old"},
        {"$ref": "#/$defs/Alias"},
        {"$ref": "#/$defs/a~1b%20c"},
        {"$ref": "#/$defs/Either/anyOf/1"},
        {"allOf": [REF]},
        {"anyOf": [REF, {"type": "null"}]},
        {"oneOf": [{"type": "null", "title": "None"}, REF]},
        {"anyOf": [{"$ref": "#/$defs/Red"}, {"enum": ["blue"]}]},
        {"type": "array", "items": REF},
        {"anyOf": [{"type": "array", "items": REF}, {"type": "null"}]},
    ],
)
def test_a_reference_is_followed_wherever_it_stands(field):
    ink = read_fields(form(field))["ink"]
    assert ink.question.text == "ink"
    assert [option.label for option in ink.question.options] == ["red", "blue"]
    value = ink.value_of(Answer(ink.question, selected=["blue"]))
    assert value == (["blue"] if ink.question.multi else "blue")
    jsonschema.validate({"ink": value}, form(field))


def test_the_whole_form_may_be_a_reference():
    schema = {"$ref": "#/$defs/Form", "$defs": {**DEFS, "Form": {"properties": {"ink": REF}}}}
    assert read_fields(schema) == read_fields(form(REF))


def test_fields_of_one_enum_keep_their_own_names_and_defaults():
    class Colour(enum.Enum):
        RED = "red"
        BLUE = "blue"

    class Theme(BaseModel):
        ink: Colour = Colour.BLUE
        paper: Colour | None = Field(None, title="Paper colour")

    ink, paper = (field.question for field in read_fields(Theme.model_json_schema()).values())
    assert (ink.text, paper.text) == ("ink", "Paper colour")
    assert [option.recommended for option in ink.options] == [False, True]


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("#/$defs/Missing", r"ink.\$ref: must point to a part of this schema"),
        ("other.json#/$defs/Colour", "must point to a part of this schema"),
        ("#/$defs/Loop", "circle"),
        ("#/properties/ink", "circle"),
        ("#/$defs/Secret", "a secret cannot be asked for"),
    ],
)
def test_a_reference_that_cannot_be_asked_is_refused(reference, message):
    with pytest.raises(InvalidRequest, match=message):
        read_fields(form({"$ref": reference}))
