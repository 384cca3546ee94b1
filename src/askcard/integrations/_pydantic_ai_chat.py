"""A conversation with a Pydantic AI agent, whose history stays true and valid after any stop."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

import pydantic_ai as ai
from pydantic_ai import ModelResponse, RunContext
from pydantic_ai.capabilities import AbstractCapability

from askcard.hosts.activity import running_tool
from askcard.integrations._outcomes import NOT_STARTED, UNFINISHED, failure
from askcard.integrations._pydantic_ai_calls import REMARK


@dataclass
class _Progress(AbstractCapability[Any]):
    """Follows one run. A run that raises has no result to take the history from."""

    messages: list[ai.ModelMessage]
    _results: dict[str, list[Any]] = field(default_factory=dict)

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    async def before_model_request(self, ctx: RunContext[Any], request_context: Any) -> Any:
        self.messages, self._results = list(request_context.messages), {}
        return request_context

    async def after_model_request(
        self, ctx: RunContext[Any], *, response: ModelResponse, **_: Any
    ) -> ModelResponse:
        self.messages.append(response)
        return response

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ai.ToolCallPart, args: Any, handler: Any, **_: Any
    ) -> Any:
        remark = (ctx.tool_call_metadata or {}).get(REMARK)
        told = self._results[call.tool_call_id] = [remark, UNFINISHED] if remark else [UNFINISHED]
        try:
            with running_tool(call.tool_name):
                result = await handler(args)
        except (ai.ApprovalRequired, ai.CallDeferred):
            told[-1] = NOT_STARTED
            raise
        except BaseException as error:
            told[-1] = failure(error)
            raise
        told[-1] = result.return_value if isinstance(result, ai.ToolReturn) else result
        return result

    def history(self) -> list[ai.ModelMessage]:
        """The messages so far, with a result for each call that is still open."""
        last = self.messages[-1] if self.messages else None
        if not (isinstance(last, ModelResponse) and last.tool_calls):
            return self.messages
        parts = []
        for call in last.tool_calls:
            told = self._results.get(call.tool_call_id, [NOT_STARTED])
            content = told[0] if len(told) == 1 else told
            parts.append(ai.ToolReturnPart(call.tool_name, content, call.tool_call_id))
        return [*self.messages, ai.ModelRequest(parts)]


class Conversation:
    """`options` are those of `agent.run`. `output` and `stop_reason` are the latest run's."""

    def __init__(self, agent: ai.Agent[Any, Any], options: dict[str, Any], *, stream: bool) -> None:
        self._agent = agent
        self._options = dict(options)
        self._stream = stream
        self._history = list(self._options.pop("message_history", None) or [])
        self._stopped: _Progress | None = None
        self.output: object = None
        self.stop_reason: str | None = None

    async def send(self, message: str) -> AsyncIterator[tuple[str, object]]:
        """Yields each piece of the model's text, with a key for the message that it is part of."""
        if self._stopped:
            self._history = self._stopped.history()
        self._stopped = _Progress(self._history)
        capabilities = [*self._options["capabilities"], self._stopped]
        options = dict(self._options)
        options.update(capabilities=capabilities, message_history=self._history)
        if self._stream:
            key = object()
            async with self._agent.run_stream_events(message, **options) as events:
                async for event in events:
                    match event:
                        case ai.PartStartEvent(part=ai.TextPart(content=text)):
                            key = object()
                            yield text, key
                        case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
                            yield text, key
                        case ai.AgentRunResultEvent(result=ended):
                            result = ended
        else:
            result = await self._agent.run(message, **options)
            for said in result.new_messages():
                if isinstance(said, ModelResponse):
                    yield said.text or "", object()
        self._history, self._stopped = result.all_messages(), None
        self.output, self.stop_reason = result.output, result.response.finish_reason
