"""A pydantic model as a form, and its answers as an instance."""

import inspect
import re
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Any, NamedTuple, get_origin

from pydantic import BaseModel

from askcard.formats._form_fields import AskedField, FormSchema, ask_for_field, kinds_of
from askcard.formats._form_validation import Start, alias_of, validate
from askcard.formats._schema import NoSuchControl, flattened
from askcard.model import Request
from askcard.model.base import UNSET, brief, unknown_name
from askcard.model.control import Content
from askcard.model.errors import InvalidRequest
from askcard.model.request import with_check
from askcard.text.wording import escape_markdown

# The position of a problem that belongs to no one question.
_WHOLE_FORM = -1
_CAN_ASK = "text, numbers, bools, dates, paths, Literals, Enums, lists of choices and models"


class Filled(NamedTuple):
    """An instance, or None and the `problems` by the position of their question."""

    instance: Any
    problems: dict[int, str]


class ModelForm:
    """The `request` that asks for the fields of `model`, starting from `initial`."""

    def __init__(self, model: type[BaseModel], initial: object) -> None:
        if not (inspect.isclass(model) and issubclass(model, BaseModel) and model.model_fields):
            raise InvalidRequest(f"model: must be a pydantic model with fields, got {brief(model)}")
        self._fields: list[AskedField] = []
        self._root = _FieldGroup(model, initial, _Nesting(), self._fields)
        name = re.sub("(?<=[a-z])(?=[A-Z])", " ", model.__name__)
        about = inspect.cleandoc(model.__doc__ or "").split("\n\n")[0]
        request = Request(
            questions=[field.question for field in self._fields],
            title=model.model_config.get("title") or name,
            before=escape_markdown(" ".join(about.split())),
        )
        self.request = with_check(request, self._problems)

    def fill(self, contents: Sequence[Content]) -> Filled:
        """The instance for one answer to each question. It is never the caller's own `initial`."""
        instance, problems = self._root.fill(contents)
        if problems:
            return Filled(None, problems)
        return Filled(self._root.given.model_copy() if instance is UNSET else instance, {})

    def describe(self, filled: Filled) -> str:
        """The problems of `filled`, for the message of an error."""
        names = {field.position: f"{field.question.id}: " for field in self._fields}
        said = (names.get(at, "") + problem for at, problem in filled.problems.items())
        return f"it is not complete ({' '.join(said)})"

    def _problems(self, contents: Sequence[Content]) -> list[str]:
        """The model's message for each field, and last the one for the whole."""
        problems = self.fill(contents).problems
        return [problems.get(at, "") for at in [*range(len(self._fields)), _WHOLE_FORM]]


class _Nesting(NamedTuple):
    """The models around a group, and the keys and titles of the fields that lead to it."""

    models: tuple[type[BaseModel], ...] = ()
    keys: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    # Whether the group itself may be None, and whether it or any group around it may.
    is_optional: bool = False
    may_be_blank: bool = False


class _FieldGroup:
    """The fields of the form's model, or of one that is nested in it.

    It starts from `given`, an instance, a dict or None, and adds its questions to `asked`.
    """

    def __init__(
        self, model: type[BaseModel], given: Any, nesting: _Nesting, asked: list[AskedField]
    ) -> None:
        self.model, self.given, self._nesting = model, given, nesting
        self._starts = _starts(model, given)
        root = model.model_json_schema(by_alias=False, schema_generator=FormSchema)
        first = len(asked)
        self._parts = {
            name: self._read_part(name, described, root, asked)
            for name, described in flattened(root, root)["properties"].items()
        }
        self.positions = range(first, len(asked))

    def _read_part(
        self, name: str, described: dict[str, Any], root: dict[str, Any], asked: list[AskedField]
    ) -> "AskedField | _FieldGroup":
        info, where = self.model.model_fields[name], f"{self.model.__name__}.{name}"
        models, keys, titles, _, may_be_blank = self._nesting
        path, title = (*keys, alias_of(self.model, name)), info.title or _title_of(name)
        # An optional group that is None opens blank, or it could never be left as None.
        start = Start() if may_be_blank and self.given is None else self._starts[name]
        if nested := _model_in(info.annotation):
            models, is_optional = (*models, self.model), NoneType in kinds_of(info.annotation)
            if nested in models:
                raise InvalidRequest(f"{where}: a form cannot hold a model that holds itself")
            may_be_blank |= is_optional
            nesting = _Nesting(models, path, (*titles, title), is_optional, may_be_blank)
            given = None if start.value is UNSET else start.value
            return _FieldGroup(nested, given, nesting, asked)
        try:
            field = ask_for_field(
                info,
                {**described, "title": title},
                root,
                start,
                position=len(asked),
                path=path,
                header=" / ".join(titles),
                may_be_blank=may_be_blank,
            )
        except NoSuchControl:
            kind = info.annotation
            what = str(kind) if get_origin(kind) else getattr(kind, "__name__", "it")
            problem = f"a form cannot ask for {what}, only for {_CAN_ASK}"
            raise InvalidRequest(f"{where}: {problem}") from None
        except InvalidRequest as error:
            raise InvalidRequest(f"{where}: {error.args[0]}") from None
        asked.append(field)
        return field

    def is_untouched(self, contents: Sequence[Content]) -> bool:
        return all(part.is_untouched(contents) for part in self._parts.values())

    def fill(self, contents: Sequence[Content]) -> Filled:
        """The group's new value. It is UNSET for an instance that was left alone."""
        initial = self.given if isinstance(self.given, BaseModel) else None
        if initial is not None and self.is_untouched(contents):
            return Filled(UNSET, {})
        if self._nesting.is_optional and all(contents[at].is_blank for at in self.positions):
            return Filled(None, {})
        values, problems = {}, dict[int, str]()
        for name, part in self._parts.items():
            if isinstance(part, AskedField):
                values[name] = part.new_value(contents)
            else:
                values[name], inner_problems = part.fill(contents)
                problems |= inner_problems
        if problems:  # the model would only say that a nested one is missing
            return Filled(None, problems)
        changes = {name: value for name, value in values.items() if value is not UNSET}
        instance, by_name = validate(self.model, self._starts, changes, initial)
        for name, problem in by_name.items():
            problems.setdefault(*self._placed(name, problem))
        return Filled(instance, problems)

    def _placed(self, name: str, problem: str) -> tuple[int, str]:
        """The position of the question under which to show a field's `problem`, and its words."""
        if name in self._parts:
            return next(iter(self._parts[name].positions), _WHOLE_FORM), problem
        # What a nested model says of itself, or of a hidden field, goes by its first field.
        at = self.positions[0] if self._nesting.models and self.positions else _WHOLE_FORM
        return at, f"{name}: {problem}" if name else problem


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """The model that `annotation` names, alone or as "this or None"."""
    kind, *others = kinds_of(annotation) - {NoneType} or {None}
    is_model = inspect.isclass(kind) and not get_origin(kind) and issubclass(kind, BaseModel)
    return kind if is_model and not others else None


def _starts(model: type[BaseModel], given: object) -> dict[str, Start]:
    """What each field of `model` starts from, also one that the form does not show."""
    if isinstance(given, model):
        return {name: Start(vars(given).get(name, UNSET)) for name in model.model_fields}
    if not isinstance(given, Mapping | None):
        raise InvalidRequest(f"initial: must be a {model.__name__} or a dict, got {brief(given)}")
    names = {key: name for name in model.model_fields for key in (name, alias_of(model, name))}
    if unknown := [key for key in given or {} if key not in names]:
        raise InvalidRequest(f"initial.{unknown_name(str(unknown[0]), model.model_fields)}")
    inputs = {names[key]: Start(value, is_input=True) for key, value in (given or {}).items()}
    return {name: inputs.get(name) or _default_start(model, name) for name in model.model_fields}


def _default_start(model: type[BaseModel], name: str) -> Start:
    info = model.model_fields[name]
    # A factory that reads the other fields can only run once they are answered.
    if info.is_required() or getattr(info, "default_factory_takes_validated_data", False):
        return Start()
    value = info.get_default(call_default_factory=True)
    is_input = bool(info.validate_default or model.model_config.get("validate_default"))
    return Start(value, is_input=is_input, is_from_factory=info.default_factory is not None)


def _title_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]
