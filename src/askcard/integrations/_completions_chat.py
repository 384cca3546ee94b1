"""An agent's loop over the Chat Completions API, which local model servers also speak."""

import inspect
import json
import logging
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any
from uuid import uuid4

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import to_json

from askcard.formats import ask_user
from askcard.integrations._chat import Paragraphs
from askcard.integrations._user import User
from askcard.model.base import brief
from askcard.model.errors import AskError, InvalidRequest
from askcard.session.approvals import Rejected

_MOST_STEPS = 25
_MAY_OPEN_A_CALL = ("{", "[", "<", "`")


class FunctionTool:
    """A plain function, described by its annotations and its docstring."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self.name = function.__name__
            self._adapter: TypeAdapter[Any] = TypeAdapter(function)  # type: ignore[arg-type]
            parameters = self._adapter.json_schema()
        except (AttributeError, PydanticUserError):
            raise InvalidRequest(
                f"tools: each must be a function with JSON arguments, got {brief(function)}"
            ) from None
        described = {"name": self.name, "description": inspect.getdoc(function) or ""}
        self.definition = {"type": "function", "function": {**described, "parameters": parameters}}

    async def result(self, arguments: str) -> str:
        try:
            result = self._adapter.validate_json(arguments)  # This calls the function.
            result = await result if inspect.isawaitable(result) else result
        except Rejected as rejection:
            return str(rejection)
        except AskError:
            raise
        except ValidationError as error:
            problems = error.json(include_url=False, include_input=False)
            return f"The call is invalid. Fix it and call again.\n{problems}"
        except Exception as error:
            logging.getLogger("askcard").warning("The tool %s failed: %r", self.name, error)
            return f"The tool failed: {error!r}"
        return result if isinstance(result, str) else to_json(result, fallback=str).decode()


class _Completion:
    """One message of the model, put together from its chunks."""

    def __init__(self) -> None:
        self.text = ""
        self.stop_reason: str | None = None
        self._calls: dict[object, dict[str, Any]] = {}

    def add(self, choice: Any) -> None:
        is_whole = not hasattr(choice, "delta")
        delta = choice.message if is_whole else choice.delta
        self.text += delta.content or delta.refusal or ""
        self.stop_reason = choice.finish_reason or self.stop_reason
        for at, part in enumerate(delta.tool_calls or []):
            # Some servers send each call whole, with no index or no id.
            place = at if is_whole else part.id if part.index is None else part.index
            blank = {"name": "", "arguments": ""}
            call = self._calls.setdefault(
                place,
                {"id": part.id or f"call_{uuid4().hex}", "type": "function", "function": blank},
            )
            call.update(part.model_extra or {})  # such as a signature that the server wants back
            if part.function:
                call["function"]["name"] = part.function.name or call["function"]["name"]
                given = part.function.arguments or ""
                call["function"]["arguments"] += (
                    given if isinstance(given, str) else json.dumps(given)
                )

    @property
    def calls(self) -> list[dict[str, Any]]:
        return list(self._calls.values())

    def question_in_text(self) -> object | None:
        """Small models write the call into their message."""
        call = None if self.calls else ask_user.call_in_text(self.text)
        if call is None or ask_user.NAME in self.text:
            return call
        with suppress(InvalidRequest):
            ask_user.to_request(call)
            return call if "question" in self.text else None  # ["a", "b"] reads as two questions
        return None

    def as_message(self) -> dict[str, Any]:
        calls = list(map(_sendable, self.calls))
        return {
            "role": "assistant",
            "content": self.text,
            **({"tool_calls": calls} if calls else {}),
        }


def _sendable(call: dict[str, Any]) -> dict[str, Any]:
    """A server refuses a history that holds arguments which are no JSON object."""
    with suppress(ValueError):
        if isinstance(json.loads(call["function"]["arguments"]), dict):
            return call
    return {**call, "function": {**call["function"], "arguments": "{}"}}


class CompletionsChat:
    def __init__(
        self,
        complete: Callable[..., Any],
        messages: list[dict[str, Any]],
        tools: Iterable[FunctionTool],
        user: User,
    ) -> None:
        self._complete = complete
        self._messages = messages
        self._tools: Mapping[str, FunctionTool] = {tool.name: tool for tool in tools}
        self._user = user

    async def reply(self, message: str) -> AsyncIterator[str]:
        self._messages.append({"role": "user", "content": message})
        paragraphs = Paragraphs()
        for step in range(_MOST_STEPS):
            completion, shown = _Completion(), 0
            async for choice in self._choices():
                completion.add(choice)
                opening = completion.text.lstrip()
                if opening and not opening.startswith(_MAY_OPEN_A_CALL):
                    yield paragraphs.chunk(completion.text[shown:], step)
                    shown = len(completion.text)
            if (question := completion.question_in_text()) is not None:
                text, _ = await self._user.answer_call(question, completion.stop_reason)
                results = [{"role": "user", "content": text}]
            else:
                yield paragraphs.chunk(completion.text[shown:], step)
                results = [await self._result(call, completion) for call in completion.calls]
            # Together, so that an error in between leaves no call without its result.
            self._messages += [completion.as_message(), *results]
            if not results:
                return
        raise AskError(
            f"The model made tool calls {_MOST_STEPS} times in a row and gave no reply. "
            f"The last result was: {brief(self._messages[-1]['content'])}"
        )

    async def _choices(self) -> AsyncIterator[Any]:
        reply = self._complete(messages=self._messages)
        reply = await reply if inspect.isawaitable(reply) else reply
        if isinstance(reply, AsyncIterable):
            async for chunk in reply:
                for choice in chunk.choices[:1]:
                    yield choice
        else:
            for chunk in [reply] if hasattr(reply, "choices") else reply:
                for choice in chunk.choices[:1]:
                    yield choice

    async def _result(self, call: dict[str, Any], completion: _Completion) -> dict[str, str]:
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        if name == ask_user.NAME:
            is_last = call is completion.calls[-1]
            text, _ = await self._user.answer_call(arguments, is_last and completion.stop_reason)
        elif name in self._tools:
            text = await self._tools[name].result(arguments or "{}")
        else:
            names = ", ".join([ask_user.NAME, *self._tools])
            text = f"There is no tool named {brief(name)}. The tools are: {names}."
        return {"role": "tool", "tool_call_id": call["id"], "content": text}
