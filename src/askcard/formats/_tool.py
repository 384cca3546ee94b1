"""What a model is told about `ask_user`."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from askcard.model import Option, Question
from askcard.model.limits import MAX_QUESTION_CHARS

NAME = "ask_user"
DESCRIPTION = f"""\
Ask the user one or more questions and wait for the answers. Use it for a decision that is \
theirs, or a fact that you cannot look up. Put related questions in one call.
- Make each question self-contained: the user may see nothing else. Keep it within \
{MAX_QUESTION_CHARS} characters and put the background in `note`.
- Offer 2 to 4 options that differ in consequence, and give the consequence in each \
`description`. For an open question, give no options.
- If you recommend an option, put it first and set `recommended`.
- Do not add an "Other" option: the user can always type an answer.
- Never ask for a password, key or other secret.
The result says what was picked, typed, skipped or declined. A skip is not consent."""

# The fields that a model is offered, and its guidance for each.
_OPTION_FIELDS = {
    "label": "The choice in a few words, unique within the question.",
    "description": "What follows from picking it.",
    "recommended": "True for the option that you recommend.",
    "preview": "Markdown that shows the result, such as a code block, if it helps to compare.",
}
_QUESTION_FIELDS = {
    "text": f"The question, in Markdown, at most {MAX_QUESTION_CHARS} characters.",
    "header": "The topic in a word or two.",
    "note": "Background that the user needs, in Markdown.",
    "options": "The choices, the recommended one first.",
    "multi": "True if several options may be picked together.",
}
_WIRE_NAMES = {"text": "question"}


class _Generator(GenerateJsonSchema):
    # Question.type defaults to a class, and defaults are not offered anyway.
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012


def schema() -> dict[str, Any]:
    """The JSON schema of the tool's arguments, with types taken from Question and Option.

    It keeps to what strict modes take: closed objects, every key required, null for "left
    out", no references and no size keywords. `to_request` checks the sizes.
    """
    question = _offered(Question, _QUESTION_FIELDS)
    question["properties"]["options"]["items"] = _offered(Option, _OPTION_FIELDS)
    questions = {"type": "array", "description": "The questions, in order.", "items": question}
    return _closed({"questions": questions})


def _offered(model: type[Question | Option], guidance: dict[str, str]) -> dict[str, Any]:
    generated = model.model_json_schema(schema_generator=_Generator)
    properties = {}
    for name, description in guidance.items():
        kind = generated["properties"][name]["type"]
        properties[_WIRE_NAMES.get(name, name)] = {
            "type": kind if name in generated["required"] else [kind, "null"],
            "description": description,
        }
    return _closed(properties)


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
