"""A tool call from a plain API client, as an object or as a dict."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from askcard.errors import AskError
from askcard.formats.ask_user import NAME
from askcard.model.base import brief

ToolCall = BaseModel | Mapping[str, Any]


def require_ours(name: object) -> None:
    if name != NAME:
        raise AskError(
            f"tool_result() answers only calls of {NAME!r}, got the name {brief(name)}. "
            "Check the name of each call first."
        )
