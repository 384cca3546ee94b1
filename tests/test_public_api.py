"""What is public stays public, with its arguments. Add to public_api.txt; change nothing in it.

`python -m tests.test_public_api` prints today's lines.
"""

import ast
import dataclasses
import importlib
import inspect
import typing
from pathlib import Path

from pydantic import BaseModel

import askcard
from askcard.parsing import Attempt, QuestionLines
from askcard.session.arguments import Keywords

PINNED = Path(__file__).with_name("public_api.txt")
# These need packages that only `make test-agents` installs, so their source is read instead.
UNIMPORTED = {"claude": "can_use_tool", "codex": "approval_handler"}


def public_modules():
    package = Path(askcard.__file__).parent
    integrations = [
        f"integrations.{path.stem}"
        for path in sorted((package / "integrations").glob("[!_]*.py"))
        if path.stem not in UNIMPORTED
    ]
    formats = [f"formats.{name}" for name in askcard.formats.__all__]
    return ["askcard", *(f"askcard.{name}" for name in ["decisions", *formats, *integrations])]


def arguments(function):
    signature = inspect.signature(function)
    empty = inspect.Parameter.empty
    parameters = [p.replace(annotation=empty) for p in signature.parameters.values()]
    return str(signature.replace(parameters=parameters, return_annotation=empty))


def allowed(annotation):
    is_choice = typing.get_origin(annotation) is typing.Literal
    return f" in {typing.get_args(annotation)}" if is_choice else ""


def describe_from_source(module, function):
    source = Path(askcard.__file__).with_name("integrations") / f"{module}.py"
    nodes = ast.parse(source.read_text()).body
    (found,) = (node for node in nodes if getattr(node, "name", None) == function)
    for argument in [*found.args.args, *found.args.kwonlyargs]:
        argument.annotation = None
    return f"askcard.integrations.{module}.{function}({ast.unparse(found.args)})"


def describe(name, value):
    if inspect.isclass(value):
        yield from describe_class(name, value)
    elif inspect.isfunction(value):
        yield f"{name}{arguments(value)}{' async' * inspect.iscoroutinefunction(value)}"
    else:
        yield name


def describe_class(name, cls):
    yield name + "".join(f" < {b.__name__}" for b in cls.__bases__ if issubclass(b, Exception))
    if issubclass(cls, BaseModel):
        for field, info in cls.model_fields.items():
            default = "" if info.is_required() else f" = {info.default!r}"
            yield f"{name}.{field}{default}{allowed(info.annotation)}"
    elif dataclasses.is_dataclass(cls):
        own = inspect.get_annotations(cls)  # not the fields that a framework's base class brings
        yield from (f"{name}.{f}{allowed(own[f])}" for f in own if not f.startswith("_"))
    for member, value in vars(cls).items():
        is_ours = inspect.isfunction(value) or isinstance(value, property)
        takes_arguments = member == "__init__" and "__dataclass_fields__" not in vars(cls)
        if is_ours and (takes_arguments or not member.startswith(("_", "model_"))):
            yield from describe(f"{name}.{member}", value)


def public_api():
    for module in map(importlib.import_module, public_modules()):
        for name in module.__all__:
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))
    yield from (describe_from_source(*pair) for pair in UNIMPORTED.items())
    yield from (f"askcard.Session.{name}" for name in vars(askcard.Session()) if name[0] != "_")
    yield from describe("askcard.Explanation.attempts[0]", Attempt)
    yield from describe("askcard.Explanation.lines[0]", QuestionLines)
    yield from (f"ask and Card take {keyword}=" for keyword in Keywords.__annotations__)
    draft = askcard.Card("Name?").draft
    shown = draft.model_dump(exclude={"token", "revision"})
    yield from (f"askcard.Card.draft.{field}" for field in shown)
    yield from (f"askcard.Card.draft.answers[0].{field}" for field, _ in draft.answers[0])


def test_the_public_names_and_signatures_are_the_pinned_ones():
    assert sorted(public_api()) == PINNED.read_text().splitlines()


if __name__ == "__main__":
    print(*sorted(public_api()), sep="\n")
