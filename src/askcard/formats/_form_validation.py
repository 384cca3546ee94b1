"""Validates a model of which only some fields were changed, and leaves the others as they are.

A validator that ran on a value before must not change it a second time. But it must still run, as
it may compare its field with one that changed. So it runs on a copy, for its verdict alone.
"""

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ValidationError, ValidationInfo, field_validator
from pydantic_core import ErrorDetails

# The key of the problem that belongs to no one field.
WHOLE = ""


@dataclass
class Validation:
    """`instance` is None if there are `problems`, which are by field name."""

    instance: BaseModel | None = None
    problems: dict[str, str] = field(default_factory=dict)


@dataclass
class _Run:
    final: Mapping[str, Any]
    # What the validators said against the final values.
    objections: dict[str, str] = field(default_factory=dict)
    result: Validation = field(default_factory=Validation)


_current_run: ContextVar[_Run] = ContextVar("askcard_form_run")


def validate(
    model: type[BaseModel],
    inputs: Mapping[str, Any],
    final: Mapping[str, Any],
    initial: BaseModel | None,
    before: Mapping[str, Any],
) -> Validation:
    """An instance with `inputs` validated, and the `final` values as they are.

    Args:
        model: The class of the instance.
        inputs, final: Values by field name.
        initial: The instance that the form started from, if it did.
        before: The final values of all fields when the form was opened. What the validators do
            or say about those is not the person's doing, and is left out.
    """
    extra = (initial.model_extra if initial else None) or {}
    run, unchanged = _run(model, inputs, final, extra), _run(model, {}, before, extra)
    objections = run.objections.items() - unchanged.objections.items()
    if problems := {**run.result.problems, **dict(objections)}:
        return Validation(problems=problems)
    instance = run.result.instance
    assert instance is not None
    fields_set = {*inputs, *(initial.model_fields_set if initial else ())}
    object.__setattr__(instance, "__pydantic_fields_set__", fields_set)
    if initial and (baseline := unchanged.result.instance):
        _restore(vars(instance), vars(baseline), {name: vars(initial)[name] for name in final})
        private = (each.__pydantic_private__ or {} for each in (instance, baseline, initial))
        _restore(*private)
    return run.result


def _restore(values: dict[str, Any], unchanged: dict[str, Any], initial: dict[str, Any]) -> None:
    """Put each initial value back that came out the same with and without the person's changes."""
    for name, value in initial.items():
        now, otherwise = values.get(name), unchanged.get(name)
        with suppress(TypeError, ValueError):  # arrays have no plain answer to ==
            if now is otherwise or now == otherwise:
                values[name] = value


def _run(
    model: type[BaseModel],
    inputs: Mapping[str, Any],
    final: Mapping[str, Any],
    extra: Mapping[str, Any],
) -> _Run:
    run, values = _Run(final), {**final, **inputs}
    data = {**extra, **{input_key(model, name): _own(value) for name, value in values.items()}}
    token = _current_run.set(run)
    try:
        # Not strict: what a person types for a Path or a Decimal can only be text.
        instance = _sparing(model).model_validate(data, strict=False)
        object.__setattr__(instance, "__class__", model)
        run.result.instance = instance
    except ValidationError as error:
        for detail in error.errors():
            name = str(detail["loc"][0]) if detail["loc"] else WHOLE
            run.result.problems.setdefault(name, _in_words(detail))
    except Exception as error:  # a fault in a validator must not cost the person their answers
        run.result.problems[WHOLE] = _failure(error)
    finally:
        _current_run.reset(token)
    return run


@lru_cache(maxsize=32)
def _sparing(model: type[BaseModel]) -> type[BaseModel]:
    """A subclass of `model` whose field validators cannot change the run's final values."""
    namespace = {
        "__module__": model.__module__,
        "__slots__": (),  # so that an instance can become one of `model`
        "model_config": {"populate_by_name": True, "validate_by_name": True, "loc_by_alias": False},
        "_askcard_spare": field_validator("*", mode="wrap")(_spare),
    }
    metaclass: Any = type(model)
    subclass: type[BaseModel] = metaclass(model.__name__, (model,), namespace)
    return subclass


def _spare(value: Any, validators: Callable[[Any], Any], info: ValidationInfo) -> Any:
    run, name = _current_run.get(), info.field_name or ""
    if name not in run.final:
        return validators(value)
    try:
        validators(value)
    except ValidationError as error:
        run.objections[name] = _in_words(error.errors()[0])
    except Exception as error:
        run.objections[name] = _failure(error)
    return _own(run.final[name])


def _own(value: Any) -> Any:
    """A copy of what a validator could change in place."""
    return copy.copy(value) if isinstance(value, list | set | dict | BaseModel) else value


def alias_of(model: type[BaseModel], name: str) -> str:
    """The field's first alias that is a plain name, or else its own name."""
    alias = model.model_fields[name].validation_alias
    return next(
        (each for each in getattr(alias, "choices", [alias]) if isinstance(each, str)), name
    )


def input_key(model: type[BaseModel], name: str) -> str:
    """The key under which the model's own validators expect the field."""
    return alias_of(model, name) if model.model_config.get("validate_by_alias", True) else name


def _in_words(detail: ErrorDetails) -> str:
    if detail["type"] == "missing":
        return "This needs an answer."
    is_validators_own = detail["type"] in ("value_error", "assertion_error")
    said = str(detail.get("ctx", {}).get("error", "")) if is_validators_own else ""
    return said or detail["msg"]


def _failure(error: Exception) -> str:
    return f"The form's own check failed with {type(error).__name__}: {error}"
