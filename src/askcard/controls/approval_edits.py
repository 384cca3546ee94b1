"""Turns what a person typed over a call's arguments into values that the tool accepts."""

import inspect
import json
import typing
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError

from askcard.model.base import brief
from askcard.model.call import Argument, Call, ToolCall
from askcard.model.errors import InvalidRequest


def check_schema(schema: object) -> None:
    """Refuses, before anyone types, a schema that could not check their edits."""
    if isinstance(schema, Mapping):
        from jsonschema import SchemaError

        try:
            _validator(schema).check_schema(dict(schema))
        except SchemaError as error:
            raise InvalidRequest(f"schema: is no JSON Schema: {error.message}") from None
    elif schema is not None and not callable(schema):
        raise InvalidRequest(
            f"schema: must be a JSON Schema, a pydantic model or a function, got {brief(schema)}"
        )


def edited_args(call: Call, given: ToolCall, edits: Mapping[str, str]) -> dict[str, Any]:
    """All the arguments, with the edits in place. ValueError tells the person what is wrong."""
    args, schema = dict(given.args or {}), given.schema
    is_model = inspect.isclass(schema) and issubclass(schema, BaseModel)
    for key, argument in zip(list(args), call.arguments, strict=True):
        if argument.name not in edits:
            continue
        try:
            typed = _as_json(argument, edits[argument.name])
            if is_model or isinstance(schema, Mapping):
                args[key] = json.loads(typed)
            else:
                args[key] = _adapter(schema, key, args[key]).validate_json(typed, strict=True)
        except ValidationError as error:
            raise ValueError(_first_problem(error, argument.name)) from None
    if is_model:
        try:
            model = schema.model_validate(args)
        except ValidationError as error:
            raise ValueError(_first_problem(error)) from None
        # The model takes "5" for 5 and text for a date, but the tool is given `args`.
        for name, field in schema.model_fields.items():
            key, value = name if name in args else field.validation_alias, getattr(model, name)
            if isinstance(key, str) and key in edits:
                had = type((given.args or {})[key])
                args[key] = value if type(args[key]) is not had is type(value) else args[key]
    elif isinstance(schema, Mapping):
        _check_against(schema, args)
    return args


def _as_json(argument: Argument, typed: str) -> str:
    if argument.kind == "text":
        # A browser's text box turns every line end into "\n".
        if "\r" not in typed and argument.text.count("\r\n") == argument.text.count("\n") > 0:
            typed = typed.replace("\n", "\r\n")
        return json.dumps(typed)
    try:
        return json.dumps(json.loads(typed), allow_nan=False)
    except (ValueError, RecursionError) as error:
        place = (
            f" Look at line {error.lineno}." if "\n" in typed and hasattr(error, "lineno") else ""
        )
        raise ValueError(
            f'{argument.name}: write it as JSON, such as 5, true, null, "text" or [1, 2].{place}'
        ) from None


def _adapter(function: Any, name: str, original: object) -> TypeAdapter[Any]:
    """For the type that the function names; failing that, the type that the argument had."""
    # An annotation may name what only a type checker imports, or a class that pydantic cannot read.
    with suppress(KeyError, NameError, TypeError, ValueError, PydanticUserError):
        parameter = inspect.signature(function).parameters[name]
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            return TypeAdapter(typing.get_type_hints(function, include_extras=True)[name])
    with suppress(PydanticUserError):
        if original is not None:
            is_number = type(original) in (int, float)
            return TypeAdapter(int | float if is_number else type(original))
    return TypeAdapter(Any)


def _first_problem(error: ValidationError, *start: str) -> str:
    first = error.errors()[0]
    # A union adds the name of the member that it tried.
    steps = [str(step) for step in (*start, *first["loc"]) if step not in ("int", "float", "str")]
    return ": ".join(filter(None, [".".join(steps), first["msg"].rstrip(".")])) + "."


def _validator(schema: Mapping[str, Any]) -> Any:
    from jsonschema import Draft202012Validator, validators  # slow to import, and seldom needed

    return validators.validator_for(schema, default=Draft202012Validator)


def _check_against(schema: Mapping[str, Any], args: Mapping[str, Any]) -> None:
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    kind = _validator(schema)
    # With an empty registry, a `$ref` is never fetched from the network.
    validator = kind(schema, registry=Registry(), format_checker=kind.FORMAT_CHECKER)
    try:
        error = best_match(validator.iter_errors(args))
    except Unresolvable as unknown:
        raise ValueError(f"Edits cannot be checked: the schema lacks {unknown.ref}.") from None
    if error is not None:
        place = ".".join(map(str, error.absolute_path))
        raise ValueError(": ".join(filter(None, [place, f"{error.message[-300:]}."])))
