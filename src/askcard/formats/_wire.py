"""What every format shares: reading a JSON object, with errors that name the field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, model_validator

from askcard.model import Request, Response
from askcard.model.base import Frozen, brief
from askcard.model.errors import InvalidReply, InvalidRequest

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
    """A JSON object that another program wrote. Unknown keys and nulls are ignored."""

    model_config = ConfigDict(extra="ignore")
    _skip_nulls = model_validator(mode="before")(without_nulls)


def refuse_secret(is_secret: object) -> bool:
    if is_secret:
        raise ValueError(NO_SECRETS)
    return False


NotSecret = Annotated[bool, BeforeValidator(refuse_secret)]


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


def require_match(response: Response, asked: Request) -> None:
    """Refuse a response to other questions than `asked`, as answers are paired by position."""
    if response.request.questions != asked.questions:
        raise InvalidReply(
            "response: answers other questions than this payload's; "
            "pass the payload that was given to to_request()"
        )
