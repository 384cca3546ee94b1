"""Turns what a person typed over a call's arguments into values that the tool accepts."""

import copy
import inspect
import json
import re
import typing
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError

from askcard.controls.date import in_zone_of
from askcard.model.base import brief
from askcard.model.call import Argument, Call, ToolCall, as_json
from askcard.model.errors import InvalidRequest


def check_schema(schema: object) -> None:
    """Raise InvalidRequest for a schema that cannot check edits, before anyone has typed one."""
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
    """Return all the arguments with `edits` in place, or raise ValueError for the person."""
    args, schema = dict(given.args or {}), given.schema
    is_model = inspect.isclass(schema) and issubclass(schema, BaseModel)
    has_own_rules = is_model or isinstance(schema, Mapping)
    as_shown = {argument.name: argument.value for argument in call.arguments}
    for key, argument in zip(list(args), call.arguments, strict=True):
        if argument.name not in edits:
            continue
        typed = _typed_as_json(argument, edits[argument.name])
        as_shown[argument.name] = edited = json.loads(typed)
        adapter = None if has_own_rules else _adapter(schema, key)
        is_free = has_own_rules or adapter is not None
        args[key] = _edited_like(args[key], edited, argument.name, may_change_type=is_free)
        if adapter is not None:
            args[key] = _as_annotated(adapter, typed, args[key], argument.name)
    if is_model:
        _check_with_model(schema, args, given.args or {}, edits)
    elif isinstance(schema, Mapping):
        _check_against(schema, as_shown)
    return args


def _edited_like(original: Any, edited: Any, place: str, *, may_change_type: bool) -> Any:
    """Return the JSON value `edited`, reusing the objects of `original` that did not change.

    A part that changed takes the type that it had. Where it cannot, it stays as it was typed if
    `may_change_type`, and is otherwise a ValueError that names its `place`.
    """
    like = partial(_edited_like, may_change_type=may_change_type)
    if as_json(original) == as_json(edited):
        return original
    if isinstance(original, dict) and isinstance(edited, dict):
        keys = dict(zip(json.loads(as_json(original)), original, strict=True))
        result = copy.copy(original)
        result.clear()
        for name, item in edited.items():
            key = keys.get(name, _new_key(name, original))
            result[key] = like(original.get(key), item, f"{place}.{name}")
        return result
    if isinstance(original, list | tuple) and isinstance(edited, list):
        is_named = hasattr(original, "_fields") and len(original) == len(edited)
        olds = original if is_named else _counterparts(original, edited)
        pairs = enumerate(zip(olds, edited, strict=True))
        items = [like(old, new, f"{place}.{at}") for at, (old, new) in pairs]
        if is_named:
            return type(original)(*items)
        if type(original) in (list, tuple):
            return type(original)(items)
    if original is None:
        return edited
    try:
        new = TypeAdapter(type(original)).validate_json(json.dumps(edited), strict=True)
    except PydanticUserError:  # a class that pydantic cannot read
        return edited
    except ValidationError as error:
        if may_change_type:
            return edited
        raise ValueError(_first_problem(error, place)) from None
    if isinstance(new, BaseModel):
        _refuse_dropped_keys(edited, new.model_dump(mode="json", by_alias=True), place)
    return _with_what_json_lacks(original, new)


def _refuse_dropped_keys(edited: object, kept: object, place: str) -> None:
    """A model ignores a misspelt key, and the field that was meant goes back to its default."""
    for key, part, kept_part in _parts_in_both(edited, kept):
        _refuse_dropped_keys(part, kept_part, f"{place}.{key}")
    if isinstance(edited, dict) and isinstance(kept, dict) and (lost := edited.keys() - kept):
        raise ValueError(f"{place}.{min(lost)}: There is no such field.")


def _with_what_json_lacks(old: Any, new: Any) -> Any:
    """Give `new`, which was read from JSON, the zones of `old`, and leave its unset fields so."""
    if isinstance(new, BaseModel) and type(old) is type(new):
        _with_what_json_lacks(vars(old), vars(new))
        unset = vars(old).keys() - old.model_fields_set
        new.model_fields_set.difference_update(n for n in unset if vars(old)[n] == vars(new)[n])
    elif isinstance(new, dict | list):
        for key, old_part, new_part in _parts_in_both(old, new):
            new[key] = _with_what_json_lacks(old_part, new_part)
    return in_zone_of(old, new)


def _parts_in_both(one: object, other: object) -> list[tuple[Any, Any, Any]]:
    """Return each key or position that two dicts or two lists share, with what each has there."""
    if isinstance(one, dict) and isinstance(other, dict):
        return [(key, one[key], other[key]) for key in one if key in other]
    if isinstance(one, list) and isinstance(other, list):
        return [(at, *pair) for at, pair in enumerate(zip(one, other, strict=False))]
    return []


def _sorted_json(value: object) -> str:
    return json.dumps(json.loads(as_json(value)), sort_keys=True)


def _new_key(name: str, original: Mapping[object, object]) -> object:
    """JSON writes every key as text. Among keys that are whole numbers, a new one is too."""
    are_numbers = bool(original) and all(type(key) is int for key in original)
    return int(name) if are_numbers and re.fullmatch("-?[0-9]+", name) else name


def _counterparts(original: Sequence[object], edited: Sequence[object]) -> Iterator[object]:
    """For each `edited` item, yield the `original` one whose type it should have, or None."""
    unchanged = {_sorted_json(item): item for item in original}
    kept = set(map(_sorted_json, edited))
    changed = (item for item in original if _sorted_json(item) not in kept)
    sample = original[0] if len(set(map(type, original))) == 1 else None
    for text in map(_sorted_json, edited):
        yield unchanged[text] if text in unchanged else next(changed, sample)


def _as_annotated(adapter: TypeAdapter[Any], typed: str, value: object, name: str) -> object:
    """Check the `typed` JSON against a parameter's annotation, and convert `value` to it."""
    try:
        adapter.validate_json(typed, strict=True)
    except ValidationError as error:
        raise ValueError(_first_problem(error, name)) from None
    with suppress(ValidationError):  # a part that was not edited may never have fitted it
        return _with_types_of(adapter.validate_python(value), value)
    return value


def _with_types_of(validated: Any, value: Any) -> Any:
    """Return `value`, taking from `validated` only the parts that have become another type.

    What is approved must run as it was shown, and a validator may have been applied already.
    """
    if type(validated) is not type(value):
        return validated
    if not isinstance(value, dict | list | tuple) or len(value) != len(validated):
        return value
    if isinstance(value, dict):
        result = copy.copy(value)
        result.clear()
        for key, item in map(_with_types_of, validated.items(), value.items()):
            result[key] = item
        return result
    items = map(_with_types_of, validated, value)
    return type(value)(items) if type(value) in (list, tuple) else value


def _check_with_model(
    model: type[BaseModel], args: dict[str, Any], given: Mapping[str, Any], edited: Container[str]
) -> None:
    """Validate `args`. Give an edited one its old type, if the model converts it to that."""
    try:
        instance = model.model_validate(args)
    except ValidationError as error:
        raise ValueError(_first_problem(error)) from None
    # The model takes "5" for 5, but the tool is given `args`.
    for name, field in model.model_fields.items():
        key, value = name if name in args else field.validation_alias, getattr(instance, name)
        if isinstance(key, str) and key in edited:
            original_type = type(given[key])
            if type(value) is original_type and type(args[key]) is not original_type:
                args[key] = value


def _typed_as_json(argument: Argument, typed: str) -> str:
    if argument.kind == "text":
        # A browser's text box turns every line end into "\n".
        if "\r" not in typed and argument.text.count("\r\n") == argument.text.count("\n") > 0:
            typed = typed.replace("\n", "\r\n")
        return json.dumps(typed)
    try:
        has_infinity_or_nan = re.search(r"\b(?:Infinity|NaN)\b", argument.text)
        return json.dumps(json.loads(typed), allow_nan=bool(has_infinity_or_nan))
    except (ValueError, RecursionError) as error:
        place = (
            f" Look at line {error.lineno}." if "\n" in typed and hasattr(error, "lineno") else ""
        )
        raise ValueError(
            f'{argument.name}: write it as JSON, such as 5, true, null, "text" or [1, 2].{place}'
        ) from None


def _adapter(function: Any, name: str) -> TypeAdapter[Any] | None:
    """Return a validator for the annotation of the parameter `name`, if it has a usable one."""
    # An annotation may name what only a type checker imports, or a class that pydantic cannot read.
    with suppress(KeyError, NameError, TypeError, ValueError, PydanticUserError):
        parameter = inspect.signature(function).parameters[name]
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            return TypeAdapter(typing.get_type_hints(function, include_extras=True)[name])
    return None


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
