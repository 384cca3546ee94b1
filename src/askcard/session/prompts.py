"""From the arguments of `ask`, `confirm`, `choose` and `form` to a Prompt.

The parser and the formats are imported where they are used, as most cards need neither.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import StrictBool

from askcard.model import Option, Question, Request, Response
from askcard.model.base import UNSET, Frozen, brief
from askcard.model.control import Content, value_of
from askcard.model.errors import InvalidRequest, NotAnswered, warn
from askcard.model.objects import options_of
from askcard.model.prompt import AskOptions, Prompt, as_it_is
from askcard.model.request import Scope, author_of, with_evidence_text, written_by
from askcard.model.response import content_of
from askcard.render.view import table_rows
from askcard.text.evidence import exhibits

if TYPE_CHECKING:
    from askcard.formats._form import ModelForm

T = TypeVar("T")
Askable = (
    str | Question | Request | Mapping[str, Any] | Sequence[Question | str | Mapping[str, Any]]
)
Options = Iterable[Option | str | float | Enum] | Mapping[Any, Any] | None
Keywords = Mapping[str, Any]


class _ParseOptions(Frozen):
    strict: StrictBool = False
    scope: Scope = "message"


def make_prompt(request: Request, decode: Callable[[Response], T], keywords: Keywords) -> Prompt[T]:
    """A prompt with the evidence and the options that are among `keywords`."""
    options = AskOptions(**_among(keywords, AskOptions))
    if evidence := exhibits(keywords.get("show")):
        request = with_evidence_text(request, (exhibit.text for exhibit in evidence))
    if options.layout == "table" and not table_rows(request):
        _refuse_table(request)
    return Prompt(request, decode, options, evidence=evidence)


def _refuse_table(request: Request) -> None:
    problem = (
        'layout: "table" needs questions with at most 12 options and no previews, '
        "and there is none here"
    )
    if author_of(request) == "caller":
        raise InvalidRequest(f"{problem}; leave it out")
    # The caller could not know what the agent would ask.
    warn(f"{problem}, so the agent's questions are shown as pages")


def ask_prompt(what: Askable, options: Options, keywords: Keywords) -> Prompt[Response]:
    prompt = _prompt_of(what, options, keywords)
    if (preview := _preview_among(keywords)) is None:
        return prompt
    question, *others = prompt.request.questions
    if others or question.type not in (int, float):
        raise InvalidRequest(
            "preview: needs one question with type=int or type=float; "
            "for options use choose(), and for several values form()"
        )
    return replace(prompt, preview=partial(_number_preview, preview, question))


def _number_preview(
    preview: Callable[[Any], object], question: Question, contents: Sequence[Content]
) -> Callable[[], object] | None:
    value = value_of(question, contents[0])
    return None if value is None else partial(preview, value)


def _form_preview(
    preview: Callable[[Any], object], form: "ModelForm", contents: Sequence[Content]
) -> Callable[[], object] | None:
    instance = form.fill(contents).instance
    return None if instance is None else partial(preview, instance)


def _preview_among(keywords: Keywords) -> Callable[[Any], object] | None:
    preview = keywords.get("preview")
    if preview is None or callable(preview):
        return preview
    raise InvalidRequest(f"preview: must be a function of the value, got {brief(preview)}")


def _prompt_of(what: Askable, options: Options, keywords: Keywords) -> Prompt[Response]:
    parsing = _ParseOptions(**_among(keywords, _ParseOptions))
    if isinstance(options, Mapping):
        options = options_of(options, None, None)
    if fields := question_fields({"options": options, **keywords}):
        if not isinstance(what, str):
            raise InvalidRequest(
                f"{', '.join(fields)}: goes only with a question given as a string, "
                f"got a {type(what).__name__}; set it on the Question itself"
            )
        return make_prompt(Request(questions=[Question(text=what, **fields)]), as_it_is, keywords)
    if not isinstance(what, str):
        return make_prompt(_request_of(what), as_it_is, keywords)
    from askcard.formats import ask_user
    from askcard.parsing import open_request, parse

    if (call := ask_user.call_in_text(what)) is not None:
        return make_prompt(ask_user.to_request(call), as_it_is, keywords)
    parsed = parse(what, strict=parsing.strict, scope=parsing.scope)
    request = parsed or open_request(what)
    if not parsed and "\n" not in what.strip():  # one line without options may be the caller's own
        request = written_by("caller", request)
    return replace(make_prompt(request, as_it_is, keywords), message=what, is_parsed=bool(parsed))


def confirm_prompt(text: str, keywords: Keywords) -> Prompt[bool]:
    request = _choice(text, ["Yes", "No"], keywords)
    return replace(make_prompt(request, _is_yes, keywords), kind="consent")


def choose_prompt(text: str, objects: object, default: object, keywords: Keywords) -> Prompt[Any]:
    options = options_of(objects, keywords.get("label"), keywords.get("preview"))
    prompt = make_prompt(_choice(text, options, keywords), partial(_chosen, default), keywords)
    if keywords.get("decided") is None:
        return prompt
    from askcard.session.decided import with_decided_picks

    return with_decided_picks(prompt, keywords["decided"])


def form_prompt(model: Any, initial: object, default: object, keywords: Keywords) -> Prompt[Any]:
    from askcard.formats._form import ModelForm

    form = ModelForm(model, initial)
    prompt = make_prompt(form.request, partial(_filled_in, form, default), keywords)
    preview = _preview_among(keywords)
    return replace(prompt, preview=partial(_form_preview, preview, form)) if preview else prompt


def _among(keywords: Keywords, model: type[Frozen]) -> dict[str, Any]:
    return {name: value for name, value in keywords.items() if name in model.model_fields}


def question_fields(keywords: Keywords) -> dict[str, Any]:
    return {name: value for name, value in _among(keywords, Question).items() if value is not None}


def _request_of(what: object) -> Request:
    if isinstance(what, Request):
        return what
    if isinstance(what, Question):
        return Request(questions=[what])
    if isinstance(what, list | tuple) and all(isinstance(item, Question | str) for item in what):
        questions = [{"text": item} if isinstance(item, str) else item for item in what]
        return Request(questions=questions)
    if isinstance(what, Mapping | list | tuple):
        from askcard.formats import ask_user

        return ask_user.to_request(what)
    raise InvalidRequest(
        "what: must be a string, a Question, a Request, a list of questions or a tool call's "
        f"arguments, got {brief(what)}"
    )


def _choice(text: str, options: Sequence[Option | str], keywords: Keywords) -> Request:
    if not isinstance(text, str):
        raise InvalidRequest(f"text: must be a string, got {brief(text)}")
    fields = question_fields(keywords)
    return Request(questions=[Question(text=text, options=options, allow_custom=False, **fields)])


def _is_yes(response: Response) -> bool:
    answer = response.answers[0]
    return answer.status == "answered" and answer.selected == ("Yes",)


def _chosen(default: object, response: Response) -> Any:
    (answer,) = response.answers
    return answer.value if answer.selected else without_answer(response, default)


def _filled_in(form: "ModelForm", default: object, response: Response) -> Any:
    if response.outcome != "submitted":
        return without_answer(response, default)
    result = form.fill(list(map(content_of, response.answers)))
    if result.instance is None:  # as when a policy has only the defaults to give
        return without_answer(response, default, how=form.describe(result))
    return result.instance


def without_answer(response: Response, default: object, how: str = "") -> Any:
    """`default`, or NotAnswered where the caller gave none."""
    if default is not UNSET:
        return default
    raise not_answered(response, "Catch askcard.NotAnswered, or pass default= to go on.", how)


def not_answered(response: Response, cure: str, how: str = "") -> NotAnswered:
    """The error for `response`. `how` says how it ended, where its outcome does not."""
    if not how:
        how = "skipped" if response.outcome == "submitted" else response.outcome.replace("_", " ")
    if response.message:
        how += f", with the message {response.message!r}"
    what = response.request.title or response.request.questions[0].text
    return NotAnswered(f"No answer to {what!r}: {how}. {cure}", response)
