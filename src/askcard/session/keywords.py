"""The keywords of the asking functions. One name means the same wherever it is taken."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

from typing_extensions import TypedDict

from askcard.model import Question
from askcard.model.base import require_known
from askcard.model.prompt import AskOptions
from askcard.model.request import Scope

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])


class CardKeywords(TypedDict, total=False):
    """Every asking function takes these."""

    show: object
    timeout: float | None
    raised: bool | None
    stable_position: bool | None


class ReplayKeywords(CardKeywords, total=False):
    key: str | None
    depends_on: object
    refresh: bool
    replay: bool


class FormKeywords(ReplayKeywords, Generic[T], total=False):
    preview: Callable[[T], object] | None


class QuestionKeywords(ReplayKeywords, total=False):
    note: str
    header: str
    id: str | None


class PickKeywords(QuestionKeywords, total=False):
    ordered: bool
    required: bool
    min_picks: int | None
    max_picks: int | None


class ChooseKeywords(PickKeywords, Generic[T], total=False):
    label: Callable[[T], object] | None
    preview: Callable[[T], object] | None
    decided: Mapping[str, list[str]] | None


class AskKeywords(PickKeywords, total=False):
    multi: bool
    allow_several: bool
    allow_custom: bool
    type: type
    min: float | date | None
    max: float | date | None
    min_length: int | None
    max_length: int | None
    format: Literal["email", "uri"] | None
    preview: Callable[[Any], object] | None
    layout: Literal["pages", "table"] | None
    strict: bool
    scope: Scope
    text_header: str
    keep_skipped: bool


class ReviewKeywords(ReplayKeywords, total=False):
    id: str | Sequence[str] | None
    editable: str | Sequence[str]
    compare: tuple[str, str] | None
    suggest: str | Callable[[dict[Any, Any]], object] | None
    unique: bool
    preview: Callable[[dict[Any, Any]], object] | None
    decided: Mapping[str, str | tuple[Any, ...] | None] | None
    label: Callable[[Any], object] | None
    note: str
    header: str


class CallKeywords(CardKeywords, total=False):
    language: str | None
    reason: str | None
    editable: bool


_DEFAULTS = {
    **{name: field.default for name, field in Question.model_fields.items()},
    **{name: field.default for name, field in AskOptions.model_fields.items()},
    "strict": False,
    "scope": "message",
    "editable": False,
    "unique": False,
}


def checks_keywords(function: Function) -> Function:
    """For a function that ends in `**keywords: Unpack[...]`.

    A misspelt keyword raises InvalidRequest, and Shift+Tab lists the keywords one by one.
    """
    signature = inspect.signature(function)
    *named, rest = signature.parameters.values()
    (keywords,) = get_args(rest.annotation)
    # A review's `editable` names columns, while an approval's is a switch.
    defaults = {**_DEFAULTS, "editable": ()} if keywords is ReviewKeywords else _DEFAULTS
    spelt = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=defaults.get(name), annotation=kind)
        for name, kind in (get_origin(keywords) or keywords).__annotations__.items()
    ]
    known = {parameter.name for parameter in [*named, *spelt]} - {"self"}

    def call(*args: Any, **given: Any) -> Any:
        require_known(given, known)
        return function(*args, **given)

    async def call_async(*args: Any, **given: Any) -> Any:
        return await call(*args, **given)

    checked: Any = call_async if inspect.iscoroutinefunction(function) else call
    functools.update_wrapper(checked, function)
    checked.__signature__ = signature.replace(parameters=[*named, *spelt])
    return checked  # type: ignore[no-any-return]
