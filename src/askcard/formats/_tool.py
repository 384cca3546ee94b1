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


_ABOUT_DATA = """\
A question may name one of the user's variables in `show`, `options_from` or `review`. Give the \
name alone, never an expression. The user sees the data, and you do not."""


def description_with(listing: str) -> str:
    """The description of a tool that may name data. `listing` has a line for each variable."""
    return f"{DESCRIPTION}\n{about_data(listing)}"


def about_data(listing: str) -> str:
    return f"{_ABOUT_DATA} The variables so far:\n{listing or 'none'}"


def schema(*, with_data: bool = False) -> dict[str, Any]:
    """The JSON schema of the tool's arguments.

    It keeps to what strict modes take: closed objects, every key required, null for "left
    out", no references and no size keywords. `to_request` checks the sizes.

    Args:
        with_data: Add the keys that name data, and those for a number or a date.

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
        **(_data_keys() if with_data else {}),
    )
    return _closed(questions=_key("array", "The questions, in order.", items=question))


def show_key() -> dict[str, Any]:
    return _optional("string", "The name of a variable, such as a table or a figure, to show.")


def _data_keys() -> dict[str, Any]:
    return {
        # No `enum`, which Anthropic's converter rewrites.
        "type": _optional("string", 'For a typed answer: "text", "integer", "number" or "date".'),
        # Text, since it may be a date, and Gemini's converters keep only one type.
        "min": _optional("string", "The least number or date, such as 0.5 or 2024-01-31."),
        "max": _optional("string", "The greatest number or date."),
        "show": show_key(),
        "options_from": _optional(
            "string", "The name of a table whose columns, or a list whose items, are the options."
        ),
        "review": _optional(
            "string",
            "The name of a table. The user gives each row one of `options` as its verdict. You "
            "get the counts, and the name of a new table that has the verdicts.",
        ),
    }


def _key(kind: str, description: str, **more: Any) -> dict[str, Any]:
    return {"type": kind, "description": description, **more}


def _optional(kind: str, description: str, **more: Any) -> dict[str, Any]:
    # Gemini takes no list of types. Its converters differ in which description they keep.
    branches = [_key(kind, description, **more), {"type": "null"}]
    return {"anyOf": branches, "description": description}


def _closed(**properties: Any) -> dict[str, Any]:
    """The schema of an object that must have these properties, and may have no others."""
    keys = {"properties": properties, "required": list(properties)}
    return {"type": "object", **keys, "additionalProperties": False}
