"""A pydantic model as a form, and its answers as an instance."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import NoneType
from typing import Any, NamedTuple

from pydantic import BaseModel

from askcard.formats._form_fields import FormSchema, Leaf, Start, kinds_of, leaf_of, nested_model
from askcard.formats._form_validation import alias_of, validate
from askcard.formats._options import escape_markdown
from askcard.formats._schema import read_schema
from askcard.model import Request
from askcard.model.base import UNSET, brief, unknown_name
from askcard.model.control import Content, default_of, problem_with, value_of
from askcard.model.errors import InvalidRequest
from askcard.model.request import with_check

# The place of a problem that belongs to no one question.
_WHOLE_FORM = -1


@dataclass
class _Group:
    """The form's model, or one that is nested in it."""

    model: type[BaseModel]
    # The instance, the dict or the None that it starts from.
    given: object
    # What each field starts from, also one that the form does not show.
    starts: dict[str, Start]
    # Each field that is shown: a question's position, or a nested group.
    shown: "dict[str, int | _Group]" = field(default_factory=dict)
    is_optional: bool = False

    def positions(self) -> Iterator[int]:
        for part in self.shown.values():
            yield from part.positions() if isinstance(part, _Group) else [part]


class _Place(NamedTuple):
    """Where a group is within the form."""

    models: tuple[type[BaseModel], ...] = ()
    keys: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    is_optional: bool = False


class Filled(NamedTuple):
    """`instance` is None if there are `problems`, which are by the question's position."""

    instance: Any
    problems: dict[int, str]


class ModelForm:
    def __init__(self, model: type[BaseModel], initial: object) -> None:
        if not (inspect.isclass(model) and issubclass(model, BaseModel) and model.model_fields):
            raise InvalidRequest(f"model: must be a pydantic model with fields, got {brief(model)}")
        self._leaves: list[Leaf] = []
        self._root = self._read(model, initial, _Place())
        about = inspect.cleandoc(model.__doc__ or "").split("\n\n")[0]
        request = Request(
            questions=[leaf.question for leaf in self._leaves],
            title=model.model_config.get("title")
            or re.sub("(?<=[a-z])(?=[A-Z])", " ", model.__name__),
            before=escape_markdown(" ".join(about.split())),
        )
        self.request = with_check(request, self._problems)

    def fill(self, contents: Sequence[Content]) -> Filled:
        instance, problems = self._fill(self._root, contents)
        is_callers = instance is not None and instance is self._root.given
        return Filled(instance.model_copy() if is_callers else instance, problems)

    def describe(self, filled: Filled) -> str:
        names = {at: f"{leaf.question.id}: " for at, leaf in enumerate(self._leaves)}
        said = (names.get(at, "") + problem for at, problem in filled.problems.items())
        return f"it is not complete ({' '.join(said)})"

    def _problems(self, contents: Sequence[Content]) -> list[str]:
        """The model's message for each field, and last the one for the whole."""
        problems = self.fill(contents).problems
        return [problems.get(at, "") for at in [*range(len(self._leaves)), _WHOLE_FORM]]

    # From the model to questions

    def _read(self, model: type[BaseModel], given: object, place: _Place) -> _Group:
        group = _Group(model, given, _starts(model, given))
        root = model.model_json_schema(by_alias=False, schema_generator=FormSchema)
        for name, described in dict(read_schema(root, root))["properties"].items():
            info, where = model.model_fields[name], f"{model.__name__}.{name}"
            keys, title = (*place.keys, alias_of(model, name)), info.title or _title_of(name)
            # An optional group that is None opens blank, or it could never be left as None.
            start = Start() if place.is_optional and given is None else group.starts[name]
            if nested := nested_model(info):
                if nested in (*place.models, model):
                    raise InvalidRequest(f"{where}: a form cannot hold a model that holds itself")
                is_optional = NoneType in kinds_of(info.annotation)
                models, titles = (*place.models, model), (*place.titles, title)
                inside = _Place(models, keys, titles, place.is_optional or is_optional)
                inner = self._read(nested, None if start.value is UNSET else start.value, inside)
                inner.is_optional, group.shown[name] = is_optional, inner
                continue
            try:
                leaf = leaf_of(
                    info,
                    {**described, "title": title},
                    root,
                    start,
                    is_in_optional_group=place.is_optional,
                    id=".".join(keys),
                    header=" / ".join(place.titles),
                )
            except InvalidRequest as error:
                raise InvalidRequest(f"{where}: {error.args[0]}") from None
            group.shown[name] = len(self._leaves)
            self._leaves.append(leaf)
        return group

    # From answers to an instance

    def _fill(self, group: _Group, contents: Sequence[Content]) -> Filled:
        if isinstance(group.given, BaseModel) and self._is_untouched(group, contents):
            return Filled(group.given, {})
        changes, problems = {}, dict[int, str]()
        for name, part in group.shown.items():
            if isinstance(part, _Group):
                value = self._nested_value(part, contents, problems)
            else:
                value = _new_value(self._leaves[part], contents[part])
            if value is not UNSET:
                changes[name] = value
        starts = {name: start for name, start in group.starts.items() if start.value is not UNSET}
        inputs = {name: s.value for name, s in starts.items() if s.is_input} | changes
        before = {name: s.value for name, s in starts.items() if not s.is_input}
        final = {name: value for name, value in before.items() if name not in changes}
        initial = group.given if isinstance(group.given, BaseModel) else None
        result = validate(group.model, inputs, final, initial, before)
        if not problems:  # otherwise a nested model is missing, and that is all that it would say
            for name, problem in result.problems.items():
                at, lead = self._place_of(group, name)
                problems.setdefault(at, lead + problem)
        return Filled(None if problems else result.instance, problems)

    def _nested_value(
        self, group: _Group, contents: Sequence[Content], problems: dict[int, str]
    ) -> Any:
        """UNSET if it is as it was, or if it adds to `problems`."""
        is_instance = isinstance(group.given, BaseModel)
        if is_instance and self._is_untouched(group, contents):
            return UNSET
        if group.is_optional and all(contents[at].is_blank for at in group.positions()):
            return None
        filled = self._fill(group, contents)
        problems.update(filled.problems)
        return UNSET if filled.problems else filled.instance

    def _is_untouched(self, group: _Group, contents: Sequence[Content]) -> bool:
        return all(_is_as_opened(self._leaves[at], contents[at]) for at in group.positions())

    def _place_of(self, group: _Group, name: str) -> tuple[int, str]:
        """The question under which a field's problem is shown, and the words to put before it."""
        part = group.shown.get(name)
        if part is not None:
            return next(part.positions(), _WHOLE_FORM) if isinstance(part, _Group) else part, ""
        # What a nested model says of itself goes by its first field.
        at = _WHOLE_FORM if group is self._root else next(group.positions(), _WHOLE_FORM)
        return at, f"{name}: " if name else ""


def _starts(model: type[BaseModel], given: object) -> dict[str, Start]:
    if isinstance(given, model):
        return {name: Start(vars(given).get(name, UNSET)) for name in model.model_fields}
    if not isinstance(given, Mapping | None):
        raise InvalidRequest(f"initial: must be a {model.__name__} or a dict, got {brief(given)}")
    names = {key: name for name in model.model_fields for key in (name, alias_of(model, name))}
    if unknown := [key for key in given or {} if key not in names]:
        raise InvalidRequest(f"initial.{unknown_name(str(unknown[0]), model.model_fields)}")
    inputs = {names[key]: Start(value, is_input=True) for key, value in (given or {}).items()}
    return {name: inputs.get(name) or _default_of(model, name) for name in model.model_fields}


def _default_of(model: type[BaseModel], name: str) -> Start:
    info = model.model_fields[name]
    # A factory that reads the other fields can only run once they are answered.
    if info.is_required() or getattr(info, "default_factory_takes_validated_data", False):
        return Start()
    value = info.get_default(call_default_factory=True)
    is_input = bool(info.validate_default or model.model_config.get("validate_default"))
    return Start(value, is_input=is_input, is_from_factory=info.default_factory is not None)


def _is_as_opened(leaf: Leaf, content: Content) -> bool:
    return content == (default_of(leaf.question) or Content())


def _new_value(leaf: Leaf, content: Content) -> Any:
    """What the person made of the field; UNSET if they left it alone, or if it has a problem."""
    question, old = leaf.question, leaf.start.value
    if (_is_as_opened(leaf, content) and old is not UNSET) or problem_with(question, content):
        return UNSET
    if content.is_blank:
        return leaf.blank
    value = value_of(question, content)
    if question.multi and isinstance(old, list | tuple):  # what stays keeps its order
        return [each for each in old if each in value] + [each for each in value if each not in old]
    if isinstance(value, datetime) and isinstance(old, datetime) and value.tzinfo and old.tzinfo:
        # A zone's name is shown as its offset. Where that was left as it is, so is the zone.
        in_old_zone = value.astimezone(old.tzinfo)
        if value.utcoffset() in (old.utcoffset(), in_old_zone.utcoffset()):
            return in_old_zone
    return value


def _title_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]
