"""Pydantic AI: `Agent(model, tools=[ask_user_tool()])`."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from askcard.formats import ask_user
from askcard.integrations._chat import ChatAgent, Paragraphs
from askcard.integrations._extras import needs_extra
from askcard.integrations._user import User, says_more_than_yes
from askcard.model.call import ToolCall
from askcard.session import Session

with needs_extra("pydantic-ai"):
    import pydantic_ai as ai
    from pydantic_ai import ModelResponse, ModelRetry, RunContext, Tool
    from pydantic_ai.capabilities import AbstractCapability

__all__ = ["approvals", "ask_user_tool", "chat_agent"]

_RETRIES = 3
_REMARK = "askcard_remark"  # in a call's metadata: what the model must hear beside the result
_NO_TIME_LIMIT = 1e9  # seconds; a durable run could not store infinity as JSON


def ask_user_tool(*, session: Session | None = None, timeout: float | None = None) -> Tool[Any]:
    """The `ask_user` tool.

    Args:
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> agent = ai.Agent("test", tools=[ask_user_tool()])
    """
    user = User(session=session, timeout=timeout)

    async def run(context: RunContext[Any], /, **arguments: Any) -> str:
        reply = await user.answer_call(arguments, _stop_reason(context))
        if reply.is_error:
            raise ModelRetry(reply.text)
        return reply.text

    tool: Tool[Any] = Tool.from_schema(
        run, ask_user.NAME, ask_user.DESCRIPTION, ask_user.schema(), takes_ctx=True
    )
    # In place of the agent's `tool_timeout`, which would count the person's time.
    tool.timeout = _NO_TIME_LIMIT
    tool.max_retries = _RETRIES
    # The arguments are passed as keywords, so a bare list would crash the run.
    tool.function_schema.validator = SchemaValidator(
        core_schema.no_info_plain_validator_function(_as_keywords)
    )
    return tool


def approvals(
    *, editable: bool = True, session: Session | None = None, timeout: float | None = None
) -> AbstractCapability[Any]:
    """The capability that asks about each call of a tool that `requires_approval`.

    Args:
        editable: Let the person change the arguments. The model is told of an edit.
        session: By default, the session that is open when the question comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> session = Session(answerer=lambda request: "y")
        >>> agent = ai.Agent("test", capabilities=[approvals(session=session)])
        >>> @agent.tool_plain(requires_approval=True)
        ... def clean_up() -> str:
        ...     return "done"
        >>> import asyncio
        >>> asyncio.run(agent.run("Clean up.")).output
        '{"clean_up":"done"}'
    """
    return _Approvals(user=User(session=session, timeout=timeout), editable=editable)


@dataclass(kw_only=True)
class _Approvals(AbstractCapability[Any]):
    user: User
    editable: bool

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    async def handle_deferred_tool_calls(
        self, ctx: RunContext[Any], *, requests: ai.DeferredToolRequests
    ) -> ai.DeferredToolResults | None:
        if not requests.approvals:
            return None
        calls = [self._call(ctx, part, requests.metadata) for part in requests.approvals]
        results = ai.DeferredToolResults()
        for part, approval in zip(requests.approvals, await self.user.approve(calls), strict=True):
            id = part.tool_call_id
            if not approval.approved:
                results.approvals[id] = ai.ToolDenied(approval.text)
                continue
            edited = approval.args if approval.edited else None
            results.approvals[id] = ai.ToolApproved(override_args=edited)
            if says_more_than_yes(approval):
                results.metadata[id] = {_REMARK: approval.text}
        return results

    def _call(
        self, ctx: RunContext[Any], part: ai.ToolCallPart, metadata: dict[str, dict[str, Any]]
    ) -> ToolCall:
        definition = ctx.tool_manager.get_tool_def(part.tool_name) if ctx.tool_manager else None
        given = metadata.get(part.tool_call_id, {})
        return ToolCall(
            part.tool_name,
            part.args_as_dict(),
            reason="\n".join(f"{key}: {value}" for key, value in given.items()),
            editable=self.editable,
            schema=definition and definition.parameters_json_schema,
        )

    async def after_tool_execute(self, ctx: RunContext[Any], *, result: Any, **_: Any) -> Any:
        if not (remark := (ctx.tool_call_metadata or {}).get(_REMARK)):
            return result
        whole = result if isinstance(result, ai.ToolReturn) else ai.ToolReturn(result)
        content = [whole.content] if isinstance(whole.content, str) else whole.content or []
        return replace(whole, content=[remark, *content])


def chat_agent(
    agent: ai.Agent[Any, Any], *, stream: bool = True, timeout: float | None = None, **options: Any
) -> ChatAgent:
    """`agent` as the agent of `Session.chat`, with its history, `ask_user` and approvals.

    Args:
        agent: It is not changed: the tool and the capability are added to each run.
        stream: False for a model that cannot stream.
        timeout: Seconds to wait for the person at each card.
        options: Further keywords for `agent.run`, such as `deps` or a first `message_history`.

    Example:
        >>> from pydantic_ai.models.test import TestModel
        >>> agent = ai.Agent(TestModel(call_tools=[], custom_output_text="Hi."))
        >>> Session().chat(chat_agent(agent), "Hello").stopped
        You: Hello
        <BLANKLINE>
        Agent: Hi.
        <BLANKLINE>
        'finished'
    """
    toolsets = list(options.get("toolsets") or [])
    if not any(
        ask_user.NAME in getattr(each, "tools", ()) for each in [*agent.toolsets, *toolsets]
    ):
        options["toolsets"] = [*toolsets, ai.FunctionToolset([ask_user_tool(timeout=timeout)])]
    options["capabilities"] = [*(options.get("capabilities") or []), approvals(timeout=timeout)]

    async def reply(message: str) -> AsyncIterator[str]:
        paragraphs, parts = Paragraphs(), 0
        if stream:
            async with agent.run_stream_events(message, **options) as events:
                async for event in events:
                    parts += isinstance(event, ai.PartStartEvent)
                    match event:
                        case ai.PartStartEvent(part=ai.TextPart(content=text)):
                            yield paragraphs.chunk(text, parts)
                        case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
                            yield paragraphs.chunk(text, parts)
                        case ai.AgentRunResultEvent(result=ended):
                            result = ended
        else:
            result = await agent.run(message, **options)
            for at, said in enumerate(result.new_messages()):
                if isinstance(said, ModelResponse):
                    yield paragraphs.chunk(said.text or "", at)
        options["message_history"] = result.all_messages()
        if not (paragraphs.has_text and isinstance(result.output, str)):
            yield paragraphs.chunk(str(result.output), None)

    return reply


def _stop_reason(context: RunContext[Any]) -> str | None:
    for reply in reversed(context.messages):
        if isinstance(reply, ModelResponse) and reply.parts:
            is_last = getattr(reply.parts[-1], "tool_call_id", None) == context.tool_call_id
            return reply.finish_reason if is_last else None
    return None


def _as_keywords(arguments: object) -> object:
    return arguments if isinstance(arguments, dict) else {"questions": arguments}
