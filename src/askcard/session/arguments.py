"""From whatever a caller passes to `ask` to one Request and its checked keywords."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import Enum
from typing import Any, Literal, TypedDict

from pydantic import StrictBool

from askcard.formats import ask_user
from askcard.model import Option, Question, Request
from askcard.model.base import FilledText, Frozen, Seconds, Text, brief, require_known
from askcard.model.errors import InvalidRequest
from askcard.model.held import hold
from askcard.parsing import Scope, open_request, parse
from askcard.text.evidence import exhibits

Askable = (
    str | Question | Request | Mapping[str, Any] | Sequence[Question | str | Mapping[str, Any]]
)
Options = Iterable[Option | str | float | Enum] | None


class Keywords(TypedDict, total=False):
    """The further keywords of `ask` and `Card`: those of a Question, then those of the asking."""

    multi: bool
    allow_several: bool
    allow_custom: bool
    required: bool
    type: type
    min: float | date | None
    max: float | date | None
    min_length: int | None
    max_length: int | None
    min_picks: int | None
    max_picks: int | None
    format: Literal["email", "uri"] | None
    note: str
    header: str
    id: str | None

    show: object
    layout: Literal["pages", "table"] | None
    strict: bool
    scope: Scope
    key: str | None
    refresh: bool
    replay: bool
    text_header: str
    keep_skipped: bool
    raised: bool | None
    stable_position: bool | None


class AskOptions(Frozen):
    """How to ask, as opposed to what."""

    timeout: Seconds | None = None
    layout: Literal["pages", "table"] | None = None
    strict: StrictBool = False
    scope: Scope = "message"
    key: FilledText | None = None
    refresh: StrictBool = False
    replay: StrictBool = True
    text_header: Text = ""
    keep_skipped: StrictBool = True
    raised: StrictBool | None = None
    stable_position: StrictBool | None = None


def read_arguments(
    what: Askable, /, *, show: object = None, **keywords: Any
) -> tuple[Request, AskOptions]:
    request, options = _read_arguments(what, keywords)
    if options.layout:
        request = hold(request, layout=options.layout)
    return with_shown(request, show), options


def with_shown(request: Request, show: object) -> Request:
    return request if show is None else hold(request, shown=exhibits(show))


def _read_arguments(what: Askable, keywords: dict[str, Any]) -> tuple[Request, AskOptions]:
    require_known(keywords, {"options", "timeout", *Keywords.__annotations__})
    options = AskOptions(
        **{name: keywords[name] for name in keywords.keys() & AskOptions.model_fields}
    )
    question = {
        name: value
        for name, value in keywords.items()
        if name not in AskOptions.model_fields and value is not None
    }
    if not question:
        return _request_of(what, options), options
    if not isinstance(what, str):
        raise InvalidRequest(
            f"{', '.join(question)}: goes only with a question given as a string, "
            f"got a {type(what).__name__}; set it on the Question itself"
        )
    return Request(questions=[Question(text=what, **question)]), options


def _request_of(what: object, options: AskOptions) -> Request:
    if isinstance(what, Request):
        return what
    if isinstance(what, Question):
        return Request(questions=[what])
    call = ask_user.call_in_text(what) if isinstance(what, str) else what
    if isinstance(what, str) and call is None:
        parsed = parse(what, strict=options.strict, scope=options.scope)
        # One line that offers no choice may as well be the caller's own.
        from_agent = bool(parsed) or "\n" in what.strip()
        return hold(parsed or open_request(what), from_agent=from_agent, message=what)
    if isinstance(what, list | tuple) and all(isinstance(item, Question | str) for item in what):
        questions = [{"text": item} if isinstance(item, str) else item for item in what]
        return Request(questions=questions)
    if isinstance(what, str | Mapping | list | tuple):
        return ask_user.to_request(call)
    raise InvalidRequest(
        "what: must be a string, a Question, a Request, a list of questions or a tool call's "
        f"arguments, got {brief(what)}"
    )
