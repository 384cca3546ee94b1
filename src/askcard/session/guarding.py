"""Wraps a callable so that it asks before each call, and stays the kind of callable that it is."""

import functools
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from itertools import chain
from typing import Any

from askcard.hosts.blocking import run_without_loop
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.session.approvals import Approval, Rejected

# From a name, the arguments, what edits must fit, and whether to block.
Ask = Callable[[str, dict[str, Any], Any, bool], Awaitable[Approval]]


def guard(function: Any, *, ask: Ask, report_edits: bool) -> Any:
    if isinstance(function, functools.partial):  # so that what it has bound is shown too
        inner = guard(function.func, ask=ask, report_edits=report_edits)
        guarded = functools.partial(inner, *function.args, **function.keywords)
        vars(guarded).update(vars(function))
        return guarded
    if not callable(function):
        raise InvalidRequest(f"needs_approval: must be given a function, got {brief(function)}")
    return functools.wraps(function)(_wrapper(function, ask, report_edits=report_edits))


def _wrapper(function: Any, ask: Ask, *, report_edits: bool) -> Callable[..., Any]:
    signature = inspect.signature(function)
    name = getattr(function, "__qualname__", repr(function)).rpartition("<locals>.")[2]
    body = function if hasattr(function, "__qualname__") else function.__call__
    takes_self = inspect.isfunction(body) and "." in name

    async def start(args: Any, kwargs: Any, *, blocking: bool) -> tuple[str, Any]:
        """What to tell the agent of an edit, and the call as it was approved."""
        bound = signature.bind(*args, **kwargs)
        approval = await ask(name, _shown_arguments(bound, takes_self=takes_self), body, blocking)
        if not approval.approved:
            raise Rejected(approval)
        bound.arguments.update(approval.args)
        report = f"{approval.text}\n\n" * (report_edits and approval.edited)
        return report, functools.partial(function, *bound.args, **bound.kwargs)

    def ask_first(*args: Any, **kwargs: Any) -> Any:
        report, call = run_without_loop(start(args, kwargs, blocking=True))
        return _after(report, call())

    async def ask_first_async(*args: Any, **kwargs: Any) -> Any:
        report, call = await start(args, kwargs, blocking=False)
        return _after(report, await call())

    async def ask_first_and_stream(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        report, call = await start(args, kwargs, blocking=False)
        if report:
            yield report
        async with aclosing(call()) as stream:
            async for item in stream:
                yield item

    if inspect.isasyncgenfunction(body):
        return ask_first_and_stream
    return ask_first_async if inspect.iscoroutinefunction(body) else ask_first


def _after(report: str, result: Any) -> Any:
    if not report:
        return result
    return chain([report], result) if inspect.isgenerator(result) else f"{report}{result}"


def _shown_arguments(bound: inspect.BoundArguments, *, takes_self: bool) -> dict[str, Any]:
    passed = set(bound.arguments)
    bound.apply_defaults()
    return {
        name: bound.arguments[name]
        for at, (name, parameter) in enumerate(bound.signature.parameters.items())
        if (name in passed or parameter.default is not parameter.empty)
        and not (takes_self and at == 0 and name in ("self", "cls"))
    }
