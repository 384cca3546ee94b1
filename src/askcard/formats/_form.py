"""A pydantic model as a form, by way of its JSON Schema, and its answers as an instance."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import to_json, to_jsonable_python

from askcard.formats._options import escape_markdown
from askcard.formats._schema import SchemaField, read_field, read_schema
from askcard.model import Answer, Question, Request
from askcard.model.base import brief, unknown_keyword
from askcard.model.control import Content, control_of
from askcard.model.errors import InvalidRequest
from askcard.model.held import UNSET, FormField, hold

ModelT = TypeVar("ModelT", bound=BaseModel)
Path = tuple[str, ...]
_CAN_ASK = "text, numbers, bools, dates, paths, Literals, Enums, lists of choices and models"


class _FormSchema(GenerateJsonSchema):
    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        return {}  # refused later, by the name of its field

    def decimal_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": "string"}

    def enum_schema(self, schema: Any) -> JsonSchemaValue:
        names = [m.value if isinstance(m.value, str) else m.name for m in schema["members"]]
        return {**super().enum_schema(schema), "enumNames": names, "description": ""}


@dataclass(frozen=True)
class _Leaf:
    path: Path
    field: SchemaField
    # What a blank stands for; UNSET leaves it to the model.
    blank: Any
    # While it is untouched, the model's own default serves, exactly as the code gave it.
    own_default: Content | None
    # The models around it that are None while all their fields are blank, outermost first.
    optional_groups: tuple[Path, ...]


class Form(Generic[ModelT]):
    def __init__(self, model: type[ModelT], initial: object) -> None:
        if not (inspect.isclass(model) and issubclass(model, BaseModel) and model.model_fields):
            raise InvalidRequest(f"model: must be a pydantic model with fields, got {brief(model)}")
        self._model = model
        self._leaves: list[_Leaf] = []
        self._read((model,), initial, (), (), ())
        about = inspect.cleandoc(model.__doc__ or "").split("\n\n")[0]
        request = Request(
            questions=[leaf.field.question for leaf in self._leaves],
            title=model.model_config.get("title")
            or re.sub("(?<=[a-z])(?=[A-Z])", " ", model.__name__),
            before=escape_markdown(" ".join(about.split())),
        )
        self.request = hold(request, layout="form", check=self._problems)

    def instance(self, contents: Sequence[Content]) -> ModelT:
        """Raises pydantic's ValidationError."""
        pairs = list(zip(self._leaves, contents, strict=True))
        filled = [leaf.path for leaf, content in pairs if not _is_blank(content)]
        data: dict[str, Any] = {}
        for leaf, content in pairs:
            path, value = leaf.path, _value(leaf, content)
            for group in reversed(leaf.optional_groups):
                if not any(other[: len(group)] == group for other in filled):
                    path, value = group, None
            place = data
            for key in path[:-1]:
                place = place.setdefault(key, {})
            if value is not UNSET:
                place[path[-1]] = value
        # As JSON, because a strict model takes a date or an Enum from no other text.
        return self._model.model_validate_json(to_json(data))

    def _problems(self, contents: Sequence[Content]) -> list[str]:
        """The model's message for each field, and last the one for the whole."""
        problems = [""] * (len(self._leaves) + 1)
        try:
            self.instance(contents)
        except ValidationError as error:
            for detail in reversed(error.errors()):
                at, lead = self._place_of(detail["loc"])
                said = re.sub("^(Value error|Assertion failed), ", "", detail["msg"])
                problems[at] = lead + (
                    "This needs an answer." if detail["type"] == "missing" else said
                )
        except Exception as error:  # a fault in a validator must not cost the person their answers
            problems[-1] = f"The form's own check failed with {type(error).__name__}: {error}"
        return problems

    def _place_of(self, location: tuple[int | str, ...]) -> tuple[int, str]:
        for at, leaf in enumerate(self._leaves):
            # What a nested model says of itself goes by its first field.
            if location and leaf.path[: len(location)] == location[: len(leaf.path)]:
                return at, ""
        return -1, f"{'.'.join(map(str, location))}: " if location else ""

    def _read(
        self,
        models: tuple[type[BaseModel], ...],
        given: object,
        path: Path,
        titles: Path,
        optional_groups: tuple[Path, ...],
    ) -> None:
        """Adds the fields of the last of `models`. `given` holds values to start from."""
        model = models[-1]
        values = _values_in(given, model)
        root = model.model_json_schema(by_alias=False, schema_generator=_FormSchema)
        for name, described in dict(read_schema(root, root))["properties"].items():
            info, where = model.model_fields[name], f"{model.__name__}.{name}"
            at, title = (*path, _key_of(name, info)), info.title or _title_of(name)
            own = _default_of(info)
            is_unfilled = optional_groups and given is None
            start = values.get(name, UNSET if is_unfilled else own)
            kinds = _kinds_of(info)
            nested = next(iter(kinds - {NoneType}), None) if len(kinds - {NoneType}) == 1 else None
            if nested in models:
                raise InvalidRequest(f"{where}: a form cannot hold a model that holds itself")
            if inspect.isclass(nested) and not get_origin(nested) and issubclass(nested, BaseModel):
                groups = (*optional_groups, at) if NoneType in kinds else optional_groups
                inner = None if start is UNSET else start
                self._read((*models, nested), inner, at, (*titles, title), groups)
                continue
            try:
                field, default = _field(name, {**described, "title": title}, root, start)
            except InvalidRequest as error:
                raise InvalidRequest(f"{where}: {_why_not(error, info)}") from None
            blank = _blank_of(field.question, kinds, start, own)
            needed = (
                blank is UNSET and not optional_groups and (own is UNSET or default is not None)
            )
            question = field.question.model_copy(
                update={"id": ".".join(at), "header": " / ".join(titles), "required": needed}
            )
            about = FormField(default, escape_markdown(info.description or ""))
            field = field._replace(question=hold(question, field=about, lettered=False))
            is_own = name not in values and info.default_factory is None
            self._leaves.append(
                _Leaf(at, field, blank, default if is_own else None, optional_groups)
            )


def _field(
    name: str, described: dict[str, Any], root: Mapping[str, Any], start: object
) -> tuple[SchemaField, Content | None]:
    """The field, and what it is filled in with."""
    read_field(name, {**described, "default": None}, root)  # refuses before a value is touched
    value = None if start is UNSET else to_jsonable_python(start, fallback=_plain_value)
    field = read_field(name, {**described, "default": value}, root, offers_none=False)
    if field.values_by_label:
        content = Content(tuple(o.label for o in field.question.options if o.recommended))
    else:
        content = Content(custom="" if value is None else str(value))
    return field, None if _is_blank(content) else content


def _plain_value(thing: Any) -> object:
    return thing.tolist() if hasattr(thing, "tolist") else str(thing)  # numpy's, or pandas'


def _blank_of(question: Question, kinds: set[Any], start: object, own: object) -> Any:
    if NoneType in kinds:
        return None
    if question.multi and not question.min_picks:
        return []
    return "" if kinds == {str} and "" in (start, own) else UNSET


def _value(leaf: _Leaf, content: Content) -> Any:
    question = leaf.field.question
    if _is_blank(content):
        return leaf.blank
    if content == leaf.own_default or control_of(question).problem(content):
        return UNSET
    answer = Answer(question=question, **content._asdict())
    # Typed text goes as it was read: a time without a zone stays without one.
    return leaf.field.value_of(answer) if content.selected else answer.value


def _is_blank(content: Content) -> bool:
    return not (content.selected or content.custom.strip())


def _values_in(given: object, model: type[BaseModel]) -> dict[str, Any]:
    if given is None or isinstance(given, model):
        return dict(given or {})
    if not isinstance(given, Mapping):
        raise InvalidRequest(f"initial: must be a {model.__name__} or a dict, got {brief(given)}")
    names = {
        key: name
        for name, info in model.model_fields.items()
        for key in (name, _key_of(name, info))
    }
    for key in given.keys() - names.keys():
        raise InvalidRequest(f"initial.{unknown_keyword(str(key), model.model_fields)}")
    return {names[key]: value for key, value in given.items()}


def _default_of(info: FieldInfo) -> Any:
    # A factory that reads the other fields can only run once they are answered.
    if getattr(info, "default_factory_takes_validated_data", False):
        return None
    return UNSET if info.is_required() else info.get_default(call_default_factory=True)


def _key_of(name: str, info: FieldInfo) -> str:
    aliases = getattr(info.validation_alias, "choices", [info.validation_alias])
    return next((alias for alias in aliases if isinstance(alias, str)), name)


def _kinds_of(info: FieldInfo) -> set[Any]:
    is_union = get_origin(info.annotation) in (Union, UnionType)
    return set(get_args(info.annotation) if is_union else [info.annotation])


def _title_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def _why_not(error: InvalidRequest, info: FieldInfo) -> str:
    """In the model's terms, not its schema's."""
    if re.match(r"(type|oneOf|items)\b", str(error)):
        return f"a form cannot ask for {_name_of(info.annotation)}, only for {_CAN_ASK}"
    return re.sub("(?s)^(format|writeOnly): |\n.*", "", str(error))


def _name_of(annotation: Any) -> str:
    return str(annotation) if get_origin(annotation) else getattr(annotation, "__name__", "it")
