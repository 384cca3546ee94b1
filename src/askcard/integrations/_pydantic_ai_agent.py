"""What a Pydantic AI agent needs to ask, to have calls approved, and to hold a chat."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any

import pydantic_ai as ai
from pydantic import BaseModel, ValidationError
from pydantic_ai import ModelResponse, ModelRetry, RunContext, Tool
from pydantic_ai.capabilities import AbstractCapability
from pydantic_core import SchemaValidator, core_schema
from typing_extensions import Self

from askcard.formats import ask_user
from askcard.hosts.activity import running_tool
from askcard.integrations._held_calls import Arguments, HeldCall, approve_held
from askcard.integrations._outcomes import (
    NOT_STARTED,
    UNFINISHED,
    distinct_ids,
    failure,
    json_object_or_empty,
)
from askcard.integrations._user import ToolReply, User
from askcard.model.approval import remark_of
from askcard.session.cut_off import CUT_OFF, is_cut_off
from askcard.session.variables import Variables

_REMARK = "askcard_remark"  # in a call's metadata: the person's edits and words
_RETRIES = 3
_NO_TIME_LIMIT = 1e9  # seconds; a durable run could not store infinity as JSON


def asking_tool(
    answer: Callable[[object, object], Awaitable[ToolReply]], variables: Variables
) -> Tool[Any]:
    """Return `ask_user`. `answer` takes the arguments, and the stop reason of the reply."""

    async def run(context: RunContext[Any], /, **arguments: Any) -> str:
        reply = await answer(arguments, _stop_reason(context))
        if reply.is_error:
            raise ModelRetry(reply.text)
        return reply.text

    tool: Tool[Any] = Tool.from_schema(
        run, ask_user.NAME, variables.tool_description(), variables.tool_schema(), takes_ctx=True
    )
    # In place of the agent's `tool_timeout`, which would count the person's time.
    tool.timeout = _NO_TIME_LIMIT
    tool.max_retries = _RETRIES
    # The arguments are passed as keywords, so a bare list would crash the run.
    tool.function_schema.validator = SchemaValidator(
        core_schema.no_info_plain_validator_function(_as_keywords)
    )
    return tool


def _as_keywords(arguments: object) -> object:
    return arguments if isinstance(arguments, dict) else {"questions": arguments}


def _stop_reason(ctx: RunContext[Any]) -> str | None:
    """Return why the reply ended, if the current call is the last in it."""
    for reply in reversed(ctx.messages):
        if isinstance(reply, ModelResponse) and reply.parts:
            calls = reply.tool_calls
            is_last = calls and calls[-1].tool_call_id == ctx.tool_call_id
            return reply.finish_reason if is_last else None
    return None


class _Unsaved(AbstractCapability[Any]):
    """A capability that holds live objects, and so cannot be part of a saved agent."""

    @classmethod
    def get_serialization_name(cls) -> None:
        return None


@dataclass(kw_only=True)
class Approvals(_Unsaved):
    """Asks about the calls that need approval, and sends one that was cut off back."""

    user: User
    editable: bool
    # By call id, the validated arguments that the card showed. These very objects are what runs.
    _shown: dict[str, Arguments] = field(default_factory=dict, init=False)
    _remarks: list[str] = field(default_factory=list, init=False)

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return replace(self)

    async def before_model_request(self, ctx: RunContext[Any], request_context: Any) -> Any:
        # A remark goes beside the results, so that it arrives however its call ended.
        request = request_context.messages[-1]
        request.parts = [*request.parts, *map(ai.UserPromptPart, self._remarks)]
        self._remarks.clear()
        self._shown.clear()
        return request_context

    async def after_model_request(
        self, ctx: RunContext[Any], *, response: ModelResponse, **_: Any
    ) -> ModelResponse:
        calls = response.tool_calls
        for call, id in zip(calls, distinct_ids(each.tool_call_id for each in calls), strict=True):
            call.tool_call_id = id
        if calls and is_cut_off(response.finish_reason) and isinstance(calls[-1].args, str):
            calls[-1].args = json_object_or_empty(calls[-1].args)  # or the whole run would end
        return response

    async def before_tool_validate(self, ctx: RunContext[Any], *, args: Any, **_: Any) -> Any:
        if is_cut_off(_stop_reason(ctx)):
            raise ModelRetry(CUT_OFF)
        is_malformed = isinstance(args, str) and json_object_or_empty(args) != args
        if is_malformed and ctx.tool_name == ask_user.NAME:
            return {"questions": args}  # Its own reader takes more than JSON.
        return args

    async def after_tool_validate(
        self, ctx: RunContext[Any], *, call: ai.ToolCallPart, args: Arguments, **_: Any
    ) -> Arguments:
        return self._shown.pop(call.tool_call_id, args) if ctx.tool_call_approved else args

    async def on_tool_execute_error(
        self, ctx: RunContext[Any], *, error: Exception, **_: Any
    ) -> Any:
        if isinstance(error, ValidationError):  # It would be reported as a fault of the arguments.
            return failure(error)
        raise error

    async def handle_deferred_tool_calls(
        self, ctx: RunContext[Any], *, requests: ai.DeferredToolRequests
    ) -> ai.DeferredToolResults | None:
        if not requests.approvals:
            return None
        held = [self._held(ctx, part, requests.metadata) for part in requests.approvals]
        results = ai.DeferredToolResults()
        for part, approval in zip(
            requests.approvals, await approve_held(self.user, held), strict=True
        ):
            id = part.tool_call_id
            if not approval.approved:
                results.approvals[id] = ai.ToolDenied(approval.text)
                continue
            edited = approval.args if approval.edited else None
            results.approvals[id] = ai.ToolApproved(override_args=edited)
            if remark := remark_of(approval):
                results.metadata[id] = {_REMARK: remark}
                self._remarks.append(remark)
        return results

    def _held(
        self, ctx: RunContext[Any], part: ai.ToolCallPart, metadata: dict[str, dict[str, Any]]
    ) -> HeldCall:
        manager = ctx.tool_manager
        assert manager
        tool = (manager.tools or {})[part.tool_name]
        schema = tool.tool_def.parameters_json_schema

        async def validate(sent: Arguments) -> Arguments:
            call = part if sent == part.args_as_dict() else replace(part, args=sent)
            try:
                validated = await manager.validate_tool_call(call, wrap_validation_errors=False)
            except ModelRetry as error:
                raise ValueError(error.message) from None
            self._shown[part.tool_call_id] = validated.validated_args or {}
            return _as_fields(self._shown[part.tool_call_id], schema)

        given = metadata.get(part.tool_call_id, {})
        return HeldCall(
            part.tool_name,
            part.args_as_dict(),
            reason="\n".join(f"{key}: {value}" for key, value in given.items()),
            editable=self.editable,
            schema=schema,
            owner=(ctx.agent and ctx.agent.name) or "",
            tool=(ctx.agent, _function_or_toolset(tool)),
            validate=validate,
        )


def _as_fields(arguments: Arguments, schema: dict[str, Any]) -> Arguments:
    """If the only argument is a model, return its fields, as the tool's schema has them."""
    match list(arguments.items()):
        case [(name, lone)] if name not in schema.get("properties", {}):
            if isinstance(lone, BaseModel | dict):
                return dict(lone)
            if is_dataclass(lone):
                return {each: getattr(lone, each) for each in lone.__dataclass_fields__}
    return arguments


def _function_or_toolset(tool: Any) -> object:
    """Return what tells `tool` from another of its name."""
    while hasattr(tool, "source_tool"):
        tool = tool.source_tool
    schema = getattr(getattr(tool, "call_func", None), "__self__", None)
    return getattr(schema, "function", tool.toolset)


@dataclass
class _Progress(_Unsaved):
    """Keeps the messages and results of one run, because a run that raises returns none."""

    messages: list[ai.ModelMessage]
    _results: dict[str, list[Any]] = field(default_factory=dict)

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
        remark = (ctx.tool_call_metadata or {}).get(_REMARK)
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
        """Return the messages so far, with a result for each call that is still open."""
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
    """A chat with `agent`. After an error or an interrupt, its history tells how each call ended.

    `options` are those of `agent.run`. `output` and `stop_reason` are the latest run's.
    """

    def __init__(self, agent: ai.Agent[Any, Any], options: dict[str, Any], *, stream: bool) -> None:
        self._agent = agent
        self._options = dict(options)
        self._stream = stream
        self._history = list(self._options.pop("message_history", None) or [])
        self._unfinished: _Progress | None = None
        self.output: object = None
        self.stop_reason: str | None = None

    async def send(self, message: str) -> AsyncIterator[tuple[str, object]]:
        """Yield each piece of the model's text, with a key for the message that it is part of."""
        if self._unfinished:
            self._history = self._unfinished.history()
        self._unfinished = _Progress(self._history)
        capabilities = [*self._options["capabilities"], self._unfinished]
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
        self._history, self._unfinished = result.all_messages(), None
        self.output, self.stop_reason = result.output, result.response.finish_reason
