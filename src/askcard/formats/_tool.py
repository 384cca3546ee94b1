"""What a model is told about `ask_user`."""

from typing import Any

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


def schema() -> dict[str, Any]:
    """The JSON schema of the tool's arguments.

    It keeps to what strict modes take: closed objects, every key required, null for "left
    out", no references and no size keywords. `to_request` checks the sizes.

    Example:
        >>> schema()["required"]
        ['questions']
    """
    option = _closed(
        label=_key("string", "The choice in a few words, unique within the question."),
        description=_optional("string", "What follows from picking it."),
        recommended=_optional("boolean", "True for the option that you recommend."),
        preview=_optional(
            "string",
            "Markdown that shows the result, such as a code block, if it helps to compare.",
        ),
    )
    question = _closed(
        question=_key(
            "string", f"The question, in Markdown, at most {MAX_QUESTION_CHARS} characters."
        ),
        header=_optional("string", "The topic in a word or two."),
        note=_optional("string", "Background that the user needs, in Markdown."),
        options=_optional("array", "The choices, the recommended one first.", items=option),
        multi=_optional("boolean", "True if several options may be picked together."),
    )
    return _closed(questions=_key("array", "The questions, in order.", items=question))


def _key(kind: str, description: str, **more: Any) -> dict[str, Any]:
    return {"type": kind, "description": description, **more}


def _optional(kind: str, description: str, **more: Any) -> dict[str, Any]:
    # Gemini takes no list of types. Its converters differ in which description they keep.
    branches = [_key(kind, description, **more), {"type": "null"}]
    return {"anyOf": branches, "description": description}


def _closed(**properties: Any) -> dict[str, Any]:
    keys = {"properties": properties, "required": list(properties)}
    return {"type": "object", **keys, "additionalProperties": False}
