"""Reading JSON that a model or a host wrote, with errors that name the field."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

from askcard.errors import InvalidRequest
from askcard.model.base import brief


def decoded(value: object, field: str) -> object:
    """`value`, or what it holds if it is JSON text: models often encode a part twice."""
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value, strict=False)
    except (ValueError, RecursionError) as error:
        raise InvalidRequest(f"{field}: must be valid JSON ({error}), got {brief(value)}") from None


def as_object(value: object, field: str) -> dict[str, Any]:
    """The entries of a JSON object. A null counts as left out."""
    if not isinstance(value, Mapping):
        raise InvalidRequest(f"{field}: must be an object, got {brief(value)}")
    return {str(key): item for key, item in value.items() if item is not None}


def as_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InvalidRequest(f"{field}: must be a list, got {brief(value)}")
    return list(value)


def text_at(fields: Mapping[str, Any], key: str) -> str:
    text = fields.get(key, "")
    if not isinstance(text, str):
        raise InvalidRequest(f"{key}: must be a string, got {brief(text)}")
    return text


def params_of(payload: object) -> dict[str, Any]:
    """The parameters of a JSON-RPC request, given whole or already unwrapped."""
    fields = as_object(payload, "payload")
    return as_object(fields["params"], "params") if "params" in fields else fields


def refuse_secret(key: str) -> NoReturn:
    raise InvalidRequest(
        f"{key}: a secret cannot be asked for on a card, because drafts and answers are stored. "
        "Have the user put it in an environment variable or a file instead"
    )


@contextmanager
def inside(path: str, spelling: Mapping[str, str] | None = None) -> Iterator[None]:
    """Prefix an error's field with `path`, and spell the field as the payload did."""
    try:
        yield
    except InvalidRequest as error:
        names = spelling or {}
        lines = [
            re.sub(r"^\w+", lambda field: names.get(field[0], field[0]), line)
            for line in str(error).splitlines()
        ]
        raise InvalidRequest("\n".join(f"{path}.{line}".lstrip(".") for line in lines)) from None
