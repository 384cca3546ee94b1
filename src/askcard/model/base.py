"""A frozen pydantic base that fails with our errors, naming the field, the rule and the value."""

import difflib
import reprlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.version import VERSION as PYDANTIC_VERSION
from pydantic_core import ErrorDetails
from typing_extensions import Self

from askcard.model.errors import AskError, InvalidRequest

_PROBLEMS_SHOWN = 5
# A model is built when it is first used. Before pydantic 2.14, two threads could race to build it.
DEFER_BUILD = tuple(map(int, PYDANTIC_VERSION.split(".")[:2])) >= (2, 14)


class Unset(Enum):
    """Stands for an argument that was left out, where None could be meant."""

    UNSET = "unset"

    def __repr__(self) -> str:
        return "..."


UNSET = Unset.UNSET


def brief(value: object) -> str:
    """A repr short enough for an error message."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    return shortener.repr(value)


def unknown_name(name: str, known: Iterable[str], noun: str = "keyword") -> str:
    names = sorted(known)
    close = difflib.get_close_matches(name, names, n=1)
    cure = f"did you mean {close[0]!r}?" if close else f"the {noun}s are {', '.join(names)}"
    return f"{name}: unknown {noun}; {cure}"


def require_known(keywords: Iterable[str], known: Collection[str]) -> None:
    for name in keywords:
        if name not in known:
            raise InvalidRequest(unknown_name(name, known))


def well_formed(text: str) -> str:
    """`text` with surrogate pairs joined and lone surrogates replaced, so that it is encodable."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise ValueError(f"must be a string, got {brief(value)}")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"holds half a character at position {error.start}") from None
    return value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def as_tuple(value: object) -> tuple[Any, ...]:
    """Any ordered collection (a list, a pandas Index, a generator), but never a string."""
    if value is None:
        return ()
    if isinstance(value, str | bytes | Mapping | BaseModel) or not isinstance(value, Iterable):
        raise ValueError(f"must be a list, got {brief(value)}")
    return tuple(value)


Text = Annotated[str, BeforeValidator(_as_text)]
FilledText = Annotated[Text, AfterValidator(_not_blank)]
# A browser can send half an emoji.
TypedText = Annotated[str, AfterValidator(well_formed)]
Seconds = Annotated[float, Field(strict=True, ge=0)]


class Synced(BaseModel):
    """Base of whatever crosses to the browser; the TypeScript types are generated from these."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=DEFER_BUILD,
        json_schema_serialization_defaults_required=True,
        protected_namespaces=(),
    )


class Frozen(BaseModel):
    """Immutable, strict about keywords. The first field may be given by position."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=DEFER_BUILD)

    _error: ClassVar[type[AskError]] = InvalidRequest

    if not TYPE_CHECKING:

        def __init__(self, /, *first: Any, **fields: Any) -> None:
            if first:
                name = next(iter(type(self).model_fields))
                if len(first) > 1 or name in fields:
                    raise self._error(f"{name}: only this field may be given by position, once")
                fields[name] = first[0]
            try:
                super().__init__(**fields)
            except ValidationError as error:
                raise self._our_error(error) from None

    @classmethod
    def model_validate(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().model_validate(*args, **kwargs)
        except ValidationError as error:
            raise cls._our_error(error) from None

    @classmethod
    def model_validate_json(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().model_validate_json(*args, **kwargs)
        except ValidationError as error:
            raise cls._our_error(error) from None

    def __eq__(self, other: object) -> bool:
        """Compare the fields alone. A private attribute may hold any object of the caller's."""
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """The fields cannot change, and the caller's objects must stay the same objects."""
        return self.__copy__()

    def __str__(self) -> str:
        return repr(self)

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        fields = type(self).model_fields
        return (
            (name, value)
            for name, value in self
            if value != fields[name].default and fields[name].repr
        )

    @classmethod
    def _our_error(cls, error: ValidationError) -> AskError:
        details = error.errors(include_url=False)[:_PROBLEMS_SHOWN]
        lines = [line for detail in details for line in cls._describe(detail)]
        return cls._error(*lines[:_PROBLEMS_SHOWN])

    @classmethod
    def _describe(cls, detail: ErrorDetails) -> list[str]:
        path = "".join(
            f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"]
        )
        path = path.lstrip(".")
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, AskError):  # from a nested model: each problem starts with its field
            return [f"{path}.{problem}".lstrip(".") for problem in cause.args]
        if detail["type"] == "extra_forbidden":
            return [unknown_name(path, cls.model_fields)]
        if detail["type"] == "missing":
            return [f"{path}: is required"]
        rule = (
            cause
            or f"{detail['msg'].replace('Input should', 'must')}, got {brief(detail['input'])}"
        )
        return [f"{path}: {rule}" if path else str(rule)]
