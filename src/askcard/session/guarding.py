"""Wraps a callable so that it asks before each call, and stays the kind of callable that it is."""

import functools
import inspect
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain
from typing import Any

from askcard.hosts.blocking import run_without_loop
from askcard.model.approval import Approval, Rejected, remark_of
from askcard.model.base import brief
from askcard.model.call import OwnedCall
from askcard.model.errors import InvalidRequest

# Takes the call, and whether to block.
Ask = Callable[[OwnedCall, bool], Awaitable[Approval]]


@dataclass
class GuardedCall:
    """One call of a guarded function. `result` and `error` are kept only for a sync function."""

    name: str
    args: dict[str, Any]
    approval: Approval | None = None
    # The person's edits and note, unless the function's own result reports them.
    remark: str = ""
    result: object = None
    error: BaseException | None = None


_noted: ContextVar[list[GuardedCall] | None] = ContextVar("askcard_guarded_calls", default=None)


@contextmanager
def noting_guarded_calls(calls: list[GuardedCall]) -> Iterator[None]:
    """Add each call of a guarded function in the block to `calls`, to tell the model of them."""
    outer = _noted.get()
    _noted.set(calls)
    try:
        yield
    finally:
        _noted.set(outer)  # Not `reset`: a generator may be resumed in another context.


def is_guarded(function: object) -> bool:
    return hasattr(function, "needs_approval")


def guard(function: Any, *, ask: Ask, report_edits: bool, bound: tuple[object, ...] = ()) -> Any:
    """Wrap `function` so that it calls `ask` first.

    `bound` holds the arguments of a `partial`. An allowance for one does not cover other arguments.
    """
    if isinstance(function, functools.partial):  # so that what it has bound is shown too
        bound = (*function.args, *function.keywords.values())
        inner = guard(function.func, ask=ask, report_edits=report_edits, bound=bound)
        guarded = functools.partial(inner, *function.args, **function.keywords)
        vars(guarded).update(vars(function), needs_approval=True)
        return guarded
    if not callable(function):
        raise InvalidRequest(f"needs_approval: must be given a function, got {brief(function)}")
    wrapper: Any = _wrapper(function, ask, bound, report_edits=report_edits)
    functools.update_wrapper(wrapper, function)
    wrapper.needs_approval = True
    return wrapper


def _wrapper(
    function: Any, ask: Ask, bound: tuple[object, ...], *, report_edits: bool
) -> Callable[..., Any]:
    signature = inspect.signature(function)
    name = getattr(function, "__qualname__", type(function).__name__).rpartition("<locals>.")[2]
    body = function if hasattr(function, "__qualname__") else function.__call__
    first = next(iter(signature.parameters), "")
    takes_self = inspect.isfunction(body) and "." in name and first in ("self", "cls")

    async def approved_call(
        args: Any, kwargs: Any, *, blocking: bool
    ) -> tuple[Callable[[], Any], str, GuardedCall]:
        """Ask. Return the call to run, the text to put before its result, and its record."""
        given = signature.bind(*args, **kwargs)
        shown = _shown_arguments(given)
        owner = shown.pop(first) if takes_self else getattr(body, "__self__", None)
        noted = GuardedCall(name, shown)
        if (calls := _noted.get()) is not None:
            calls.append(noted)
        tool = (body, owner, *bound)
        call = OwnedCall(name, shown, schema=body, owner=_name_of(owner), tool=tool)
        approval = noted.approval = await ask(call, blocking)
        if not approval.approved:
            raise Rejected(approval)
        noted.args, noted.remark, report = approval.args, remark_of(approval), ""
        if report_edits and noted.remark:
            report, noted.remark = f"{noted.remark}\n\n", ""
        given.arguments.update(approval.args)
        return functools.partial(function, *given.args, **given.kwargs), report, noted

    def ask_first(*args: Any, **kwargs: Any) -> Any:
        call, report, noted = run_without_loop(approved_call(args, kwargs, blocking=True))
        try:
            noted.result = _with_report(report, call())
        except BaseException as error:
            noted.error = error
            raise
        return noted.result

    async def ask_first_async(*args: Any, **kwargs: Any) -> Any:
        call, report, _ = await approved_call(args, kwargs, blocking=False)
        return _with_report(report, await call())

    async def ask_first_and_stream(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        call, report, _ = await approved_call(args, kwargs, blocking=False)
        if report:
            yield report
        async with aclosing(call()) as stream:
            async for item in stream:
                yield item

    if inspect.isasyncgenfunction(body):
        return ask_first_and_stream
    return ask_first_async if inspect.iscoroutinefunction(body) else ask_first


def _with_report(report: str, result: Any) -> Any:
    if not report:
        return result
    return chain([report], result) if inspect.isgenerator(result) else f"{report}{result}"


def _shown_arguments(given: inspect.BoundArguments) -> dict[str, Any]:
    """Return all the arguments, with the defaults, but without an empty `*args` or `**kwargs`."""
    passed = set(given.arguments)
    given.apply_defaults()
    return {
        name: given.arguments[name]
        for name, parameter in given.signature.parameters.items()
        if name in passed or parameter.default is not parameter.empty
    }


def _name_of(owner: object) -> str:
    """Name a method's object for the card: by its `name`, else its variable, else its repr."""
    if owner is None or inspect.ismodule(owner):
        return ""
    for attribute in ("name", "__name__"):
        if isinstance(name := getattr(owner, attribute, None), str) and name.strip():
            return name
    for name, value in list(vars(sys.modules["__main__"]).items()):
        if value is owner and not name.startswith("_"):
            return name
    has_repr = type(owner).__repr__ is not object.__repr__
    return repr(owner) if has_repr else f"{type(owner).__name__} at {id(owner):#x}"
