"""The plain OpenAI client: the tool's definition, and the result of a call."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from askcard.formats import ask_user
from askcard.hosts.blocking import run_without_loop
from askcard.integrations._chat import ChatAgent
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import ApiObject, User, require_ask_user
from askcard.model.errors import InvalidRequest
from askcard.session import Session
from askcard.session.variables import Named, Variables

with needs_extra("openai"):
    from openai import AsyncOpenAI, OpenAI
    from openai.types.shared_params import FunctionDefinition

__all__ = ["ask_user_tool", "chat_agent", "tool_result", "tool_result_async"]


def ask_user_tool(
    api: Literal["responses", "chat"] = "responses", *, variables: Named = None
) -> dict[str, Any]:
    """The entry for `tools=`.

    Args:
        api: "responses" for the Responses API, or "chat" for Chat Completions.
        variables: The data that a question may name: a mapping, a list of the notebook's variable
            names, or True for all of them. The model is told their types and shapes only.

    Example:
        >>> ask_user_tool("chat")["function"]["name"]
        'ask_user'
    """
    known = Variables(variables)
    function = FunctionDefinition(
        name=ask_user.NAME,
        description=known.tool_description(),
        parameters=known.tool_schema(),
        strict=True,
    )
    if api == "responses":
        return {"type": "function", **function}
    if api == "chat":
        return {"type": "function", "function": function}
    raise InvalidRequest(f"api: must be 'responses' or 'chat', got {api!r}")


def tool_result(
    call: ApiObject,
    *,
    reply: ApiObject | None = None,
    variables: Named = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> dict[str, Any]:
    """Ask the questions of a call from either API, and return the item or message to append.

    Args:
        call: A call of `ask_user`, as the client's object or as a dict.
        reply: In Chat Completions, the completion that holds it. Only that shows whether the token
            limit cut the call off.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.
        variables: The same as for `ask_user_tool`.

    Example:
        >>> call = {"name": "ask_user", "call_id": "1", "arguments": '{"question": "Which port?"}'}
        >>> "5432" in tool_result(call, session=Session(answerer=lambda _: "5432"))["output"]
        True
    """
    user = User(variables=Variables(variables), session=session, timeout=timeout, blocks=True)
    return run_without_loop(_result(user, dict(call), dict(reply or {})))


async def tool_result_async(
    call: ApiObject,
    *,
    reply: ApiObject | None = None,
    variables: Named = None,
    session: Session | None = None,
    timeout: float | None = None,
) -> dict[str, Any]:
    """As `tool_result`, with the same arguments, but other tasks go on meanwhile.

    Example:
        >>> async def result(reply):
        ...     return await tool_result_async(reply.output[-1])
    """
    return await _result(
        User(variables=Variables(variables), session=session, timeout=timeout),
        dict(call),
        dict(reply or {}),
    )


def chat_agent(
    client: OpenAI | AsyncOpenAI,
    model: str,
    *,
    tools: Sequence[Callable[..., Any]] = (),
    variables: Named = None,
    system: str | None = None,
    stream: bool = True,
    timeout: float | None = None,
    **options: Any,
) -> ChatAgent:
    """A model as the agent of `Session.chat`, with its history, `ask_user` and your tools.

    Args:
        client: A sync or async client, for any server that speaks Chat Completions.
        model: The model's name on that server.
        tools: Plain functions with annotations. One under `askcard.needs_approval` asks first.
        system: The system prompt.
        stream: False for a server that cannot stream tool calls.
        timeout: Seconds to wait for the person at each question.
        options: Further keywords for `chat.completions.create`, such as `temperature`.
        variables: As for `ask_user_tool`.

    Example:
        >>> def talk(client):
        ...     return Session().chat(chat_agent(client, "my-model"), "Plan it.", until="user")
    """
    with needs_extra("openai"):
        from askcard.integrations._client_chat import ClientChat

    blocks = not isinstance(client, AsyncOpenAI)
    user = User(variables=Variables(variables), timeout=timeout, blocks=blocks)
    create: Callable[..., Any] = client.chat.completions.create
    chat = ClientChat(partial(create, model=model, **options), tools, system, user, stream=stream)
    return chat.reply_blocking if blocks else chat.reply


async def _result(user: User, call: dict[str, Any], reply: dict[str, Any]) -> dict[str, Any]:
    function = dict(call.get("function", call))
    require_ask_user(function.get("name"))
    stop_reason = call.get("status")
    for choice in map(dict, reply.get("choices", ())):
        calls = dict(choice["message"]).get("tool_calls")
        if calls and dict(calls[-1])["id"] == call["id"]:
            stop_reason = choice.get("finish_reason")
    text, _ = await user.answer_call(function["arguments"], stop_reason)
    if "function" in call:
        return {"role": "tool", "tool_call_id": call["id"], "content": text}
    return {"type": "function_call_output", "call_id": call["call_id"], "output": text}
