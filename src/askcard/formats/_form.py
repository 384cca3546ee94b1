"""A pydantic model as a form, and its answers as an instance."""

import inspect
import re
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Any, NamedTuple, get_origin

from pydantic import BaseModel, RootModel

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
        if not (_is_model(model) and model.model_fields):
            raise InvalidRequest(f"model: must be a pydantic model with fields, got {brief(model)}")
        self._fields: list[AskedField] = []
        self._root = _FieldGroup(model, Start(initial), _Nesting(), self._fields)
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

    Its `start` holds an instance, a dict or nothing. It adds its questions to `asked`.
    """

    def __init__(
        self, model: type[BaseModel], start: Start, nesting: _Nesting, asked: list[AskedField]
    ) -> None:
        self.given: Any = None if start.value is UNSET else start.value
        # An instance of a subclass stays one, though only the fields of `model` are asked.
        self.model = type(self.given) if isinstance(self.given, model) else model
        self._nesting = nesting
        self._starts = _starts(self.model, self.given, is_default=start.is_default)
        root = model.model_json_schema(by_alias=False, schema_generator=FormSchema)
        first = len(asked)
        self._parts = {
            name: self._read_part(model, name, described, root, asked)
            for name, described in flattened(root, root)["properties"].items()
        }
        self.positions = range(first, len(asked))

    def _read_part(
        self,
        model: type[BaseModel],
        name: str,
        described: dict[str, Any],
        root: dict[str, Any],
        asked: list[AskedField],
    ) -> "AskedField | _FieldGroup":
        info, where = model.model_fields[name], f"{model.__name__}.{name}"
        models, keys, titles, _, may_be_blank = self._nesting
        path, title = (*keys, alias_of(model, name)), info.title or _title_of(name)
        # An optional group that is None opens blank, or it could never be left as None.
        start = Start() if may_be_blank and self.given is None else self._starts[name]
        if nested := _model_in(info.annotation):
            models, is_optional = (*models, model), NoneType in kinds_of(info.annotation)
            if nested in models:
                raise InvalidRequest(f"{where}: a form cannot hold a model that holds itself")
            may_be_blank |= is_optional
            nesting = _Nesting(models, path, (*titles, title), is_optional, may_be_blank)
            return _FieldGroup(nested, start, nesting, asked)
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
        except (NoSuchControl, UnicodeDecodeError):  # the latter for bytes that are no text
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
        is_left_alone = self.given is not None and self.is_untouched(contents)
        if is_left_alone and initial is not None:
            return Filled(UNSET, {})
        is_blank = all(contents[at].is_blank for at in self.positions)
        if is_blank and self._nesting.is_optional and not is_left_alone:
            return Filled(None, {})
        values, problems = {}, dict[int, str]()
        for name, part in self._parts.items():
            if isinstance(part, AskedField):
                values[name] = part.new_value(contents)
            else:
                inner, inner_problems = part.fill(contents)
                values[name] = UNSET if inner is self._starts[name].value else inner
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
    return kind if _is_model(kind) and not others else None


def _is_model(kind: object) -> bool:
    """Whether `kind` is a model with named fields. A root model is a single value."""
    if not inspect.isclass(kind) or get_origin(kind):
        return False
    return issubclass(kind, BaseModel) and not issubclass(kind, RootModel)


def _starts(model: type[BaseModel], given: object, *, is_default: bool) -> dict[str, Start]:
    """What each field of `model` starts from, also one that the form does not show."""
    if isinstance(given, model):
        return {name: _start_in(given, name, is_default=is_default) for name in model.model_fields}
    if not isinstance(given, Mapping | None):
        raise InvalidRequest(f"initial: must be a {model.__name__} or a dict, got {brief(given)}")
    names = {key: name for name in model.model_fields for key in (name, alias_of(model, name))}
    if unknown := [key for key in given or {} if key not in names]:
        raise InvalidRequest(f"initial.{unknown_name(str(unknown[0]), model.model_fields)}")
    inputs = {names[key]: Start(value, is_input=True) for key, value in (given or {}).items()}
    return {name: inputs.get(name) or _default_start(model, name) for name in model.model_fields}


def _start_in(instance: BaseModel, name: str, *, is_default: bool) -> Start:
    """The start of a field of `instance`, which is the caller's or else a field's default."""
    value = vars(instance).get(name, UNSET)
    varies = False
    if is_default and name not in instance.model_fields_set:
        fresh = _default_start(type(instance), name)
        varies = fresh.is_from_factory and repr(fresh.value) != repr(value)
    return Start(value, is_default=is_default, is_from_factory=varies)


def _default_start(model: type[BaseModel], name: str) -> Start:
    info = model.model_fields[name]
    # A factory that reads the other fields can only run once they are answered.
    if info.is_required() or getattr(info, "default_factory_takes_validated_data", False):
        return Start()
    value = info.get_default(call_default_factory=True)
    is_input = bool(info.validate_default or model.model_config.get("validate_default"))
    return Start(value, is_input, is_default=True, is_from_factory=info.default_factory is not None)


def _title_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]
