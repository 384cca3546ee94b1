"""A chat with the model behind an OpenAI client, run by Pydantic AI."""

import asyncio
import functools
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import pydantic_ai as ai
from openai import OpenAIError
from pydantic import PydanticUserError
from pydantic_core import to_json

from askcard.formats import ask_user
from askcard.hosts.blocking import lasting_portal, run_without_loop
from askcard.integrations._chat import Paragraphs
from askcard.integrations._client_model import client_model
from askcard.integrations._outcomes import failure
from askcard.integrations._pydantic_ai_agent import Approvals, Conversation, asking_tool
from askcard.integrations._user import User
from askcard.model.approval import Rejected
from askcard.model.base import brief
from askcard.model.errors import AskError, CannotAsk, InvalidRequest
from askcard.session.guarding import GuardedCall, noting_guarded_calls

_MOST_STEPS = 25
_ENDLESS = f"The model made tool calls {_MOST_STEPS} times in a row and gave no reply."
_MAY_OPEN_A_CALL = ("{", "[", "<", "`")

_TEXT_OR_NOTHING: Any = str | None  # An empty reply is a reply, and is not asked for again.

_QueuedCall = tuple[Callable[[], Any], "Future[Any]"]


class ClientChat:
    """`create` is the client's `chat.completions.create`. It is sync if `user` blocks."""

    def __init__(
        self,
        create: Callable[..., Any],
        functions: Sequence[Callable[..., Any]],
        system: str | None,
        user: User,
        *,
        stream: bool,
    ) -> None:
        self._user = user
        # What the loop sends to a blocking chat's thread: chunks, calls to make, and None to end.
        self._queue: SimpleQueue[str | _QueuedCall | None] = SimpleQueue()
        asking = asking_tool(self._answer, user.variables)
        asking.max_retries, asking.sequential = _MOST_STEPS, True
        agent: ai.Agent[None, Any] = ai.Agent(
            client_model(create, self._call),
            name="chat",
            output_type=_TEXT_OR_NOTHING,
            system_prompt=system or (),
            tools=[asking, *map(self._tool, functions)],
            retries=_MOST_STEPS,
        )
        options = {
            "capabilities": [Approvals(user=user, editable=False)],
            "usage_limits": ai.UsageLimits(request_limit=_MOST_STEPS),
        }
        self._conversation = Conversation(agent, options, stream=stream)

    async def reply(self, message: str) -> AsyncIterator[str]:
        paragraphs = Paragraphs()
        for _ in range(_MOST_STEPS):
            # Small models write their `ask_user` call as text, so what may be one is held back.
            held, held_key, is_prose = "", None, False
            async for text, key in self._send(message):
                if key is not held_key:
                    yield paragraphs.chunk(held, held_key)
                    held, held_key, is_prose = "", key, False
                held += text
                opening = held.lstrip()
                if is_prose or (opening and not opening.startswith(_MAY_OPEN_A_CALL)):
                    yield paragraphs.chunk(held, key)
                    held, is_prose = "", True
            if (question := _question_in(str(self._conversation.output or ""))) is None:
                yield paragraphs.chunk(held, held_key)
                return
            message, _ = await self._answer(question, self._conversation.stop_reason)
        raise AskError(_ENDLESS)

    def reply_blocking(self, message: str) -> Iterator[str]:
        """As `reply`, with Pydantic AI's loop on another thread.

        The client and the tools run on this one, which matters to a tool that uses SQLite.
        """
        queue = self._queue = SimpleQueue()

        async def pass_on() -> None:
            async for chunk in self.reply(message):
                queue.put(chunk)

        with lasting_portal() as portal:
            replying = portal.start_task_soon(pass_on)
            replying.add_done_callback(lambda _: queue.put(None))
            try:
                while (item := queue.get()) is not None:
                    if isinstance(item, str):
                        yield item
                    else:
                        _run_job(*item)
                replying.result()
            finally:
                replying.cancel()

    async def _call(self, function: Callable[[], Any]) -> Any:
        """Call the user's client or tool where the user expects it to run."""
        if self._user.blocks:
            result: Future[Any] = Future()
            self._queue.put((function, result))
            return await asyncio.wrap_future(result)
        returned = function()
        return await returned if inspect.isawaitable(returned) else returned

    async def _send(self, message: str) -> AsyncIterator[tuple[str, object]]:
        try:
            async for piece in self._conversation.send(message):
                yield piece
        except ai.UsageLimitExceeded:
            raise AskError(_ENDLESS) from None
        except ai.AgentRunError as error:
            if isinstance(error.__cause__, OpenAIError):  # The caller knows only their client.
                raise error.__cause__ from None
            raise

    async def _answer(self, arguments: object, stop_reason: object) -> Any:
        answer = functools.partial(self._user.answer_call, arguments, stop_reason)
        return await self._call(
            lambda: run_without_loop(answer()) if self._user.blocks else answer()
        )

    def _tool(self, function: Callable[..., Any]) -> ai.Tool[None]:
        if self._user.blocks and inspect.iscoroutinefunction(function):
            raise InvalidRequest("tools: an async function needs an AsyncOpenAI client")

        @functools.wraps(function)
        async def run(*args: Any, **kwargs: Any) -> str:
            guarded: list[GuardedCall] = []
            # A sync function may run on another thread, and an async one is awaited here.
            call = noting_guarded_calls(guarded)(functools.partial(function, *args, **kwargs))
            try:
                with noting_guarded_calls(guarded):
                    result = _as_text(await self._call(call))
            except CannotAsk:
                raise
            except Exception as error:
                if not isinstance(error, Rejected):
                    logging.getLogger("askcard").warning("The tool %s failed: %r", name, error)
                result = failure(error)
            return "\n\n".join([*(each.remark for each in guarded if each.remark), result])

        try:
            name = function.__name__
            return ai.Tool(run, takes_ctx=False, sequential=True, strict=False)
        except (AttributeError, PydanticUserError, ai.UserError):
            raise InvalidRequest(
                f"tools: each must be a function with JSON arguments, got {brief(function)}"
            ) from None


def _run_job(function: Callable[[], Any], result: "Future[Any]") -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(function())
        except Exception as error:
            result.set_exception(error)


def _as_text(result: object) -> str:
    if isinstance(result, str):
        return result
    try:
        return to_json(result, fallback=str).decode()
    except ValueError:  # bytes that are no text, or a cycle
        return f"The tool ran. Its result cannot be sent as text: {brief(result)}"


def _question_in(text: str) -> object | None:
    """Return the arguments of an `ask_user` call that the model wrote into its message."""
    call = ask_user.call_in_text(text)
    if call is None or ask_user.NAME in text:
        return call
    with suppress(InvalidRequest):
        ask_user.to_request_with_names(call)
        return call if "question" in text else None  # ["a", "b"] reads as two questions
    return None
