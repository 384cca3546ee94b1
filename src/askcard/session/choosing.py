"""Asking about the caller's own objects, and getting objects back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypedDict, overload

from pydantic import ValidationError
from typing_extensions import Never, TypeVar, Unpack

from askcard.formats._form import Form, ModelT
from askcard.model import Option, Request, Response
from askcard.model.base import brief, require_known
from askcard.model.errors import InvalidRequest, NotAnswered
from askcard.model.held import UNSET
from askcard.model.objects import options_of
from askcard.model.response import content_of
from askcard.session.arguments import read_arguments
from askcard.session.signatures import keywords_spelt_out
from askcard.session.state import SessionState
from askcard.session.turn import Turn

T = TypeVar("T")
D = TypeVar("D", default=Never)
Of = Callable[[T], object] | None


class FormKeywords(TypedDict, total=False):
    show: object
    timeout: float | None
    key: str | None
    refresh: bool
    replay: bool


class ChooseKeywords(FormKeywords, total=False):
    note: str
    header: str
    required: bool
    min_picks: int | None
    max_picks: int | None


class DataMethods(ABC):
    @property
    @abstractmethod
    def shared(self) -> SessionState:
        """For askcard's own use."""

    @overload
    def choose(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[False] = False,
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> T | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[True],
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> list[T] | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[False] = False,
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> T | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[True],
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> list[T] | D: ...

    @keywords_spelt_out
    def choose(
        self,
        text: str,
        options: Iterable[Any],
        *,
        multi: bool = False,
        label: Of[Any] = None,
        preview: Of[Any] = None,
        default: Any = UNSET,
        **keywords: Unpack[ChooseKeywords],
    ) -> Any:
        """Ask for one of your own objects, and return the object itself.

        Args:
            text: The question, in Markdown.
            options: Any iterable, a mapping from label to object, or an Enum; at most 100,000.
            multi: Take any number of picks, and return a list.
            label: Gives an object's name. Without it, that is its key or its text.
            preview: Gives what to show for the object in focus, such as a table or a figure.
            default: What to return without an answer. It is not shown or preselected.
            **keywords: As for `ask`: note, header, required, min_picks, max_picks, show, timeout,
                key, refresh and replay.

        Raises:
            NotAnswered: Nothing was picked, and there is no `default`.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "A tenth")
            >>> session.choose("How much is held out?", {"A tenth": 0.1, "A fifth": 0.2})
            0.1
        """
        turn = self._choice(text, options_of(options, label, preview), multi, keywords)
        return _chosen(turn.ask(), default)

    @overload
    async def choose_async(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[False] = False,
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> T | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[True],
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> list[T] | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[False] = False,
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> T | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[True],
        label: Of[T] = None,
        preview: Of[T] = None,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords],
    ) -> list[T] | D: ...

    @keywords_spelt_out
    async def choose_async(
        self,
        text: str,
        options: Iterable[Any],
        *,
        multi: bool = False,
        label: Of[Any] = None,
        preview: Of[Any] = None,
        default: Any = UNSET,
        **keywords: Unpack[ChooseKeywords],
    ) -> Any:
        """As `choose`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> session = askcard.Session(answerer=lambda request: "10")
            >>> asyncio.run(session.choose_async("Folds?", [5, 10]))
            10
        """
        turn = self._choice(text, options_of(options, label, preview), multi, keywords)
        return _chosen(await turn.ask_async(), default)

    @keywords_spelt_out
    def form(
        self,
        model: type[ModelT],
        *,
        initial: ModelT | Mapping[str, Any] | None = None,
        **keywords: Unpack[FormKeywords],
    ) -> ModelT:
        """Ask for the fields of a pydantic model on one page, and return a validated instance.

        Args:
            model: A pydantic model. Its validators run while the card is open.
            initial: An instance or a dict, whose values are filled in instead of the defaults.
            **keywords: As for `ask`: show, timeout, key, refresh and replay.

        Raises:
            InvalidRequest: A field is a secret, or of a type that a form cannot ask for.
            NotAnswered: The form was not submitted.

        Example:
            >>> from pydantic import BaseModel
            >>> from askcard import Session
            >>> class Training(BaseModel):
            ...     epochs: int
            ...     rate: float = 0.1
            >>> Session(answerer=lambda request: "1: 30").form(Training)
            Training(epochs=30, rate=0.1)
        """
        form = Form(model, initial)
        return _filled_in(form, self._form(form.request, keywords).ask())

    @keywords_spelt_out
    async def form_async(
        self,
        model: type[ModelT],
        *,
        initial: ModelT | Mapping[str, Any] | None = None,
        **keywords: Unpack[FormKeywords],
    ) -> ModelT:
        """As `form`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard, pydantic
            >>> Training = pydantic.create_model("Training", epochs=(int, ...))
            >>> asyncio.run(askcard.Session(answerer=lambda request: "30").form_async(Training))
            Training(epochs=30)
        """
        form = Form(model, initial)
        return _filled_in(form, await self._form(form.request, keywords).ask_async())

    def _form(self, request: Request, keywords: FormKeywords) -> Turn:
        require_known(keywords, FormKeywords.__annotations__)
        return Turn(self.shared, *read_arguments(request, **keywords))

    def _choice(
        self, text: str, options: list[Option], multi: bool, keywords: ChooseKeywords
    ) -> Turn:
        require_known(keywords, ChooseKeywords.__annotations__)
        if not isinstance(text, str):
            raise InvalidRequest(f"text: must be a string, got {brief(text)}")
        asked = read_arguments(text, options=options, multi=multi, allow_custom=False, **keywords)
        return Turn(self.shared, *asked)


def _chosen(response: Response, default: object) -> Any:
    (answer,) = response.answers
    if answer.selected:
        return answer.value
    if default is UNSET:
        raise _not_answered(response, "Catch askcard.NotAnswered, or pass default= to go on.")
    return default


def _filled_in(form: Form[ModelT], response: Response) -> ModelT:
    cure = "Catch askcard.NotAnswered to go on."
    if response.outcome != "submitted":
        raise _not_answered(response, cure)
    try:
        return form.instance(list(map(content_of, response.answers)))
    except ValidationError as error:  # as when a policy has only the defaults to give
        lead = f"No whole answer to {response.request.title!r}. {cure}"
        raise NotAnswered(f"{lead}\n{error}", response) from None


def _not_answered(response: Response, cure: str) -> NotAnswered:
    how = "skipped" if response.outcome == "submitted" else response.outcome.replace("_", " ")
    said = f", with the message {response.message!r}" if response.message else ""
    what = response.request.title or response.request.questions[0].text
    return NotAnswered(f"No answer to {what!r}: {how}{said}. {cure}", response)
