"""The public API as a set of facts, one to a line. An addition only ever adds facts.

`python -m tests.release.surface` prints today's.
"""

import ast
import dataclasses
import importlib
import inspect
import typing
from importlib.util import find_spec
from pathlib import Path

import click
from pydantic import BaseModel

import askcard
from askcard.cli import main

FORMATS = "ask_user claude codex mcp"
INTEGRATIONS = "anthropic langchain langgraph mcp openai openai_agents pydantic_ai smolagents"
MODULES = [
    "askcard",
    "askcard.decisions",
    "askcard.formats",
    *(f"askcard.formats.{name}" for name in FORMATS.split()),
    *(f"askcard.integrations.{name}" for name in INTEGRATIONS.split()),
]
# These need packages that only `make test-agents` installs, so their source is read instead.
UNIMPORTED = {
    "askcard.integrations.claude": "can_use_tool",
    "askcard.integrations.codex": "approval_handler",
}


def describe_call(name, function):
    is_async = inspect.iscoroutinefunction(function)
    yield f"{name} is {'async' if is_async else 'not async'}"
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{name} requires {sorted(p.name for p in named if p.default is p.empty)}"
    for position, p in enumerate(parameters):
        if p not in named:
            yield f"{name} takes {'*' if p.kind is p.VAR_POSITIONAL else '**'}"
            continue
        if p.kind is not p.KEYWORD_ONLY:
            yield f"{name} takes {p.name} at {position}"
        if p.kind is not p.POSITIONAL_ONLY:
            yield f"{name} takes {p.name}="
        if p.default is not p.empty:
            yield f"{name} defaults to {p.name}={p.default!r}"


def describe_field(name, annotation):
    yield name
    if typing.get_origin(annotation) is typing.Literal:
        yield from (f"{name} may be {value!r}" for value in typing.get_args(annotation))


def describe_class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("askcard")]
    if issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-2])
    elif issubclass(cls, BaseModel):
        fields = cls.model_fields
        yield f"{name} requires {sorted(f for f in fields if fields[f].is_required())}"
        for field, info in fields.items():
            yield from describe_field(f"{name}.{field}", info.annotation)
            if not info.is_required():
                yield f"{name} defaults to {field}={info.default!r}"
    else:
        yield from describe_call(name, cls.__init__)
    for base in ours:
        if dataclasses.is_dataclass(base):
            for field, annotation in inspect.get_annotations(base).items():
                yield from describe_field(f"{name}.{field}", annotation)
        for member in vars(base):
            if not member.startswith(("_", "model_")):
                yield from describe(f"{name}.{member}", inspect.getattr_static(cls, member))


def describe(name, value):
    yield name
    if inspect.isclass(value):
        yield from describe_class(name, value)
    elif inspect.isfunction(value) or inspect.ismethod(value):
        yield from describe_call(name, value)


def stub_from_source(module, function):
    nodes = ast.parse(Path(find_spec(module).origin).read_text(encoding="utf-8")).body
    (found,) = (node for node in nodes if getattr(node, "name", None) == function)
    for argument in ast.walk(found.args):
        argument.annotation = None
    keyword = "async def" if isinstance(found, ast.AsyncFunctionDef) else "def"
    namespace = {}
    exec(f"{keyword} stub({ast.unparse(found.args)}): pass", namespace)
    return namespace["stub"]


def describe_command(name, command):
    yield f"$ {name}"
    context = click.Context(command, **command.context_settings)
    parameters = command.get_params(context)
    yield f"$ {name} requires {sum(p.required for p in parameters)} argument(s)"
    arguments = [p for p in parameters if isinstance(p, click.Argument)]
    for p in parameters:
        is_argument = p in arguments
        for flag in [f"argument {arguments.index(p)}"] if is_argument else p.opts:
            yield f"$ {name} {flag} {'is a switch' if getattr(p, 'is_flag', 0) else 'has a value'}"
            if isinstance(p.default, str | Path):
                yield f"$ {name} {flag} defaults to {p.default}"
            yield from (f"$ {name} {flag} may be {c}" for c in getattr(p.type, "choices", ()))
    if isinstance(command, click.Group):
        for sub in command.list_commands(context):
            yield from describe_command(f"{name} {sub}", command.get_command(context, sub))


def describe_instances():
    explanation = askcard.explain("Which cache?\nA. Redis\nB. Memcached")
    card = askcard.Card("Name?", options=["a", "b"])
    instances = {
        "askcard.Session": askcard.Session(),
        "askcard.Explanation": explanation,
        "askcard.Explanation.attempts[0]": explanation.attempts[0],
        "askcard.Explanation.lines[0]": explanation.lines[0],
        "askcard.Card": card,
        "askcard.Card.draft": card.draft,
        "askcard.Card.draft.answers[0]": card.draft.answers[0],
    }
    card.close()
    return [f"{name}.{member}" for name, one in instances.items() for member in dir(one)]


def facts():
    found = {*describe_command("askcard", main), *describe_instances()}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            found.update(describe(f"{module.__name__}.{name}", getattr(module, name)))
    for module, function in UNIMPORTED.items():
        found.update(describe(f"{module}.{function}", stub_from_source(module, function)))
    return {fact for fact in found if "._" not in fact}


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
