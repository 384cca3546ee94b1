"""A model's calls in Pydantic AI: the `ask_user` tool, and the capability for approvals."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any

import pydantic_ai as ai
from pydantic import BaseModel, ValidationError
from pydantic_ai import ModelResponse, ModelRetry, RunContext, Tool
from pydantic_ai.capabilities import AbstractCapability
from pydantic_core import SchemaValidator, core_schema
from typing_extensions import Self

from askcard.formats import ask_user
from askcard.integrations._held_calls import Arguments, HeldCall, decide
from askcard.integrations._outcomes import (
    CUT_OFF,
    distinct_ids,
    failure,
    is_cut_off,
    json_object_or_empty,
)
from askcard.integrations._user import ToolReply, User, says_more_than_yes
from askcard.model.call import OwnedCall
from askcard.session.variables import Variables

REMARK = "askcard_remark"  # in a call's metadata: the person's edits and words
_RETRIES = 3
_NO_TIME_LIMIT = 1e9  # seconds; a durable run could not store infinity as JSON


def asking_tool(
    answer: Callable[[object, object], Awaitable[ToolReply]], variables: Variables
) -> Tool[Any]:
    """`answer` takes the call's arguments, and the stop reason of a reply that it ends."""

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
    """Why the reply ended, if the current call is the last thing in it."""
    for reply in reversed(ctx.messages):
        if isinstance(reply, ModelResponse) and reply.parts:
            calls = reply.tool_calls
            is_last = calls and calls[-1].tool_call_id == ctx.tool_call_id
            return reply.finish_reason if is_last else None
    return None


@dataclass(kw_only=True)
class Approvals(AbstractCapability[Any]):
    user: User
    editable: bool
    # By call id, the validated arguments that the card showed. These very objects are what runs.
    _shown: dict[str, Arguments] = field(default_factory=dict, init=False)
    _remarks: list[str] = field(default_factory=list, init=False)

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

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
        for part, approval in zip(requests.approvals, await decide(self.user, held), strict=True):
            id = part.tool_call_id
            if not approval.approved:
                results.approvals[id] = ai.ToolDenied(approval.text)
                continue
            edited = approval.args if approval.edited else None
            results.approvals[id] = ai.ToolApproved(override_args=edited)
            if says_more_than_yes(approval):
                results.metadata[id] = {REMARK: approval.text}
                self._remarks.append(approval.text)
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
            return _spread(self._shown[part.tool_call_id], schema)

        given = metadata.get(part.tool_call_id, {})
        call = OwnedCall(
            part.tool_name,
            part.args_as_dict(),
            reason="\n".join(f"{key}: {value}" for key, value in given.items()),
            editable=self.editable,
            schema=schema,
            owner=(ctx.agent and ctx.agent.name) or "",
            tool=(ctx.agent, _origin(tool)),
        )
        return HeldCall(call, validate)


def _spread(arguments: Arguments, schema: dict[str, Any]) -> Arguments:
    """A function's only parameter, if it is a model, is offered to the model as its fields."""
    match list(arguments.items()):
        case [(name, lone)] if name not in schema.get("properties", {}):
            if isinstance(lone, BaseModel | dict):
                return dict(lone)
            if is_dataclass(lone):
                return {each: getattr(lone, each) for each in lone.__dataclass_fields__}
    return arguments


def _origin(tool: Any) -> object:
    """The function behind a tool, or else the toolset that serves it."""
    while hasattr(tool, "source_tool"):
        tool = tool.source_tool
    schema = getattr(getattr(tool, "call_func", None), "__self__", None)
    return getattr(schema, "function", tool.toolset)
