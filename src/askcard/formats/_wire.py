"""Reading JSON that a model or a host wrote, with errors that name the field."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, model_validator

from askcard.model.base import Frozen, brief
from askcard.model.errors import InvalidRequest
from askcard.model.limits import MAX_REQUEST_BYTES
from askcard.text.plaintext import trimmed

NO_SECRETS = (
    "a secret cannot be asked for on a card, because drafts and answers are stored. "
    "Have the user put it in an environment variable or a file instead"
)


def without_nulls(given: object) -> dict[str, Any]:
    """The entries of a JSON object. A null counts as left out."""
    if not isinstance(given, Mapping):
        raise ValueError(f"must be an object, got {brief(given)}")
    return {str(key): value for key, value in given.items() if value is not None}


class Wire(Frozen):
    """A JSON object whose unknown keys pass."""

    model_config = ConfigDict(extra="ignore")
    _skip_nulls = model_validator(mode="before")(without_nulls)


def refuse_secret(is_secret: object) -> bool:
    if is_secret:
        raise ValueError(NO_SECRETS)
    return False


NotSecret = Annotated[bool, BeforeValidator(refuse_secret)]


def decoded(value: object) -> object:
    """`value`, or what it holds if it is text: JSON or a Python literal, bare or in a fence."""
    if not isinstance(value, str):
        return value
    text = unfenced(value)
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.startswith(("{", "[")) and len(text) <= MAX_REQUEST_BYTES:
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return ast.literal_eval(text)
        raise ValueError(f"must be valid JSON ({error}), got {brief(value)}") from None


def unfenced(text: str) -> str:
    """Without the code fence or the `<tool_call>` tag around it, closed or not."""
    text = trimmed(text)
    if opening := re.match(r"(`{3,}|~{3,})[\w-]*|<tool_call>", text):
        return text[opening.end() :].removesuffix(opening[1] or "</tool_call>").strip()
    return text


def params_of(payload: Any) -> Any:
    """The parameters of a JSON-RPC request, given whole or already unwrapped."""
    return payload.get("params") or payload if isinstance(payload, Mapping) else payload


@contextmanager
def inside(path: str) -> Iterator[None]:
    """Prefix the field that an error names with `path`."""
    try:
        yield
    except InvalidRequest as error:
        raise InvalidRequest(*(f"{path}.{problem}" for problem in error.args)) from None
