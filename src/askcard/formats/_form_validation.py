"""Validates a model of which only some fields were changed, and leaves the others as they are.

A validator that ran on a value before must not change it a second time. But it must still run, as
it may compare its field with one that changed. So it runs on a copy, for its verdict alone.
"""

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError, ValidationInfo, field_validator
from pydantic_core import ErrorDetails

from askcard.model.base import UNSET

_current_attempt: ContextVar["_Validation"] = ContextVar("askcard_form_attempt")


class Start(NamedTuple):
    """What a field holds before the person touches it."""

    # UNSET if it holds nothing.
    value: Any = UNSET
    # Whether it is still to be validated, as a value of a dict is. Otherwise it is final.
    is_input: bool = False
    is_default: bool = False
    is_from_factory: bool = False


def validate(
    model: type[BaseModel],
    starts: Mapping[str, Start],
    changes: Mapping[str, Any],
    initial: BaseModel | None,
) -> tuple[BaseModel | None, dict[str, str]]:
    """An instance with `changes`, or None and the problems by field name ("" for the whole).

    The model is also validated as it was when the form opened, from `starts` or the instance
    `initial`. What the validators do or say then is not the person's doing, and is left out.
    """
    given = {name: start for name, start in starts.items() if start.value is not UNSET}
    inputs = {name: start.value for name, start in given.items() if start.is_input} | dict(changes)
    final = {name: start.value for name, start in given.items() if not start.is_input}
    kept = {name: value for name, value in final.items() if name not in changes}
    extra = (initial.model_extra if initial else None) or {}
    now, before = _Validation(model, inputs, kept, extra), _Validation(model, {}, final, extra)
    problems = now.problems | dict(now.objections.items() - before.objections.items())
    if problems or now.instance is None:
        return None, problems
    fields_set = {name for name in inputs if name in changes or not starts[name].is_default}
    fields_set.update(initial.model_fields_set if initial else ())
    object.__setattr__(now.instance, "__pydantic_fields_set__", fields_set)
    if initial and before.instance:
        _restore(vars(now.instance), vars(before.instance), kept)
        instances = (now.instance, before.instance, initial)
        _restore(*(each.__pydantic_private__ or {} for each in instances))
    return now.instance, {}


def _restore(values: dict[str, Any], unchanged: dict[str, Any], initial: dict[str, Any]) -> None:
    """Put each initial value back that came out the same with and without the person's changes."""
    for name, value in initial.items():
        now, otherwise = values.get(name), unchanged.get(name)
        with suppress(TypeError, ValueError):  # arrays have no plain answer to ==
            if now is otherwise or now == otherwise:
                values[name] = value


class _Validation:
    """One attempt to make an instance of `model` from `inputs`, and `final` values as they are."""

    def __init__(
        self,
        model: type[BaseModel],
        inputs: Mapping[str, Any],
        final: Mapping[str, Any],
        extra: Mapping[str, Any],
    ) -> None:
        self.final = final
        self.instance: BaseModel | None = None
        self.problems: dict[str, str] = {}
        # What the validators said against the final values.
        self.objections: dict[str, str] = {}
        # The model's own validators expect each field under its usual key.
        by_alias, data = model.model_config.get("validate_by_alias", True), dict(extra)
        for name, value in {**final, **inputs}.items():
            data[alias_of(model, name) if by_alias else name] = _copied(value)
        token = _current_attempt.set(self)
        try:
            # Not strict: what a person types for a Path or a Decimal can only be text.
            self.instance = _keeping_final_values(model).model_validate(data, strict=False)
            object.__setattr__(self.instance, "__class__", model)
        except ValidationError as error:
            for detail in error.errors():
                name = str(detail["loc"][0]) if detail["loc"] else ""
                self.problems.setdefault(name, _in_words(detail))
        except Exception as error:  # a fault in a validator must not cost the person their answers
            self.problems[""] = _failure(error)
        finally:
            _current_attempt.reset(token)


@lru_cache(maxsize=32)
def _keeping_final_values(model: type[BaseModel]) -> type[BaseModel]:
    """A subclass of `model` whose field validators cannot change the attempt's final values."""
    namespace = {
        "__module__": model.__module__,
        "__slots__": (),  # so that an instance can become one of `model`
        "model_config": {"populate_by_name": True, "validate_by_name": True, "loc_by_alias": False},
        "_askcard_keep_final": field_validator("*", mode="wrap")(_keep_final),
    }
    metaclass: Any = type(model)
    subclass: type[BaseModel] = metaclass(model.__name__, (model,), namespace)
    return subclass


def _keep_final(value: Any, validators: Callable[[Any], Any], info: ValidationInfo) -> Any:
    """Run a field's `validators`. For a final value, note what they object and return it as is."""
    attempt, name = _current_attempt.get(), info.field_name or ""
    if name not in attempt.final:
        return validators(value)
    try:
        validators(value)
    except ValidationError as error:
        attempt.objections[name] = _in_words(error.errors()[0])
    except Exception as error:
        attempt.objections[name] = _failure(error)
    return _copied(attempt.final[name])


def _copied(value: Any) -> Any:
    """A copy of `value`, if it is of a kind that a validator could change in place."""
    return copy.copy(value) if isinstance(value, list | set | dict | BaseModel) else value


def alias_of(model: type[BaseModel], name: str) -> str:
    """The field's first alias that is a plain name, or else its own name."""
    alias = model.model_fields[name].validation_alias
    return next(
        (each for each in getattr(alias, "choices", [alias]) if isinstance(each, str)), name
    )


def _in_words(detail: ErrorDetails) -> str:
    if detail["type"] == "missing":
        return "This needs an answer."
    is_validators_own = detail["type"] in ("value_error", "assertion_error")
    said = str(detail.get("ctx", {}).get("error", "")) if is_validators_own else ""
    return said or detail["msg"]


def _failure(error: Exception) -> str:
    return f"The form's own check failed with {type(error).__name__}: {error}"
