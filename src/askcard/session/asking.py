"""The asking functions, written once for a Session and for the package itself."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, overload

from pydantic import BaseModel
from typing_extensions import Never, TypeVar, Unpack

from askcard.hosts.blocking import run_without_loop
from askcard.model import Response
from askcard.model.approval import Approval
from askcard.model.base import UNSET, Unset, brief
from askcard.model.call import OwnedCall, ToolCall, described_by
from askcard.model.errors import InvalidRequest
from askcard.model.prompt import Prompt
from askcard.session.allowances import Allowances
from askcard.session.keywords import (
    AskKeywords,
    CallKeywords,
    CardKeywords,
    ChooseKeywords,
    FormKeywords,
    QuestionKeywords,
    ReviewKeywords,
    checks_keywords,
)
from askcard.session.prompts import (
    Askable,
    Options,
    ask_prompt,
    choose_prompt,
    confirm_prompt,
    form_prompt,
)
from askcard.session.turn import Turn

T = TypeVar("T")
W = TypeVar("W")
D = TypeVar("D", default=Never)
ModelT = TypeVar("ModelT", bound=BaseModel)
Function = TypeVar("Function", bound=Callable[..., Any])


class Asker(ABC):
    """Each function makes a Prompt of its arguments, and runs it as a turn of a session."""

    @abstractmethod
    def _start(self, prompt: Prompt[T]) -> Turn[T]: ...

    @abstractmethod
    def _allowances(self) -> list[Allowances]:
        """Those that serve the calling code, followed by any others that it may revoke."""

    @checks_keywords
    def ask(
        self, what: Askable, *, options: Options = None, **keywords: Unpack[AskKeywords]
    ) -> Response:
        """Show a question card, wait for the person, and return their response.

        Args:
            what: An agent's Markdown message, a Question, a Request, a list of questions, or the
                arguments of the `ask_user` tool.
            options: With this or any other keyword of a Question, a string is asked as it is and
                not parsed. Those are multi, ordered, allow_several, allow_custom, required, type,
                min, max, min_length, max_length, min_picks, max_picks, format, note, header, id.
            timeout: Seconds to wait; without it there is no limit.
            show: Your own objects, such as a table or a figure, to display above the question.
            preview: For a number, gives what to show for its value, which is redrawn as it changes.
            layout: "pages" or "table", for a round whose questions share their options.
            strict, scope: How a message is parsed, as for `parse`.
            key: Names the decision in the answer log, so that it may move to another cell.
            depends_on: What the decision rests on, in place of `show` and, with a key, of its
                words. It is replayed while this is equal. `()` rests on nothing but the options.
            refresh: Ask again although the log has an answer.
            replay: False leaves the log out of it.
            text_header: Put first in `Response.text`.
            keep_skipped: False leaves skipped questions out of `Response.text`.
            raised, stable_position: The card's look, instead of the session's.

        Raises:
            InvalidRequest: The questions cannot be shown.
            CannotAsk: Nobody can answer here.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "Postgres")
            >>> print(session.ask("Which store?\\n\\nA. SQLite\\nB. Postgres").text)
            1. Which store?
               - Option B: Postgres
        """
        return self._start(ask_prompt(what, options, keywords)).run()

    @checks_keywords
    async def ask_async(
        self, what: Askable, *, options: Options = None, **keywords: Unpack[AskKeywords]
    ) -> Response:
        """As `ask`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> session = askcard.Session(answerer=lambda request: "2026")
            >>> asyncio.run(session.ask_async("Which year?", type=int)).value
            2026
        """
        return await self._start(ask_prompt(what, options, keywords)).run_async()

    @checks_keywords
    def confirm(self, text: str, **keywords: Unpack[QuestionKeywords]) -> bool:
        """Ask yes or no. True only for an explicit Yes, which is never a default.

        Args:
            text: The question, in Markdown.
            note, header, id: As for a Question.
            key: Only with a key is the answer replayed, and then only for the very same words,
                evidence and code in its cell.
            depends_on: What it rests on, in place of the evidence and the code.
            show, timeout, raised, stable_position, refresh, replay: As for `ask`.

        Example:
            >>> from askcard import Session
            >>> Session(answerer=lambda request: "skip").confirm("Overwrite sales.csv?")
            False
        """
        return self._start(confirm_prompt(text, keywords)).run()

    @checks_keywords
    async def confirm_async(self, text: str, **keywords: Unpack[QuestionKeywords]) -> bool:
        """As `confirm`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.Session(answerer=lambda _: "yes").confirm_async("Go on?"))
            True
        """
        return await self._start(confirm_prompt(text, keywords)).run_async()

    @overload
    def choose(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[False] = False,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> T | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[True],
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> list[T] | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[False] = False,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> T | D: ...

    @overload
    def choose(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[True],
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> list[T] | D: ...

    @checks_keywords
    def choose(
        self,
        text: str,
        options: Iterable[Any],
        *,
        multi: bool = False,
        default: Any = UNSET,
        **keywords: Unpack[ChooseKeywords[Any]],
    ) -> Any:
        """Ask for one of your own objects, and return the object itself.

        Args:
            text: The question, in Markdown.
            options: Any iterable, a mapping from label to object, or an Enum; at most 100,000.
            multi: Take any number of picks, and return a list.
            ordered: With `multi`, the person ranks the picks, and the list is in that order.
            label: Gives an object's name. Without it, that is its key or its text.
            preview: Gives what to show for the object in focus, such as a table or a figure.
            default: What to return without an answer. It is not shown or preselected.
            decided: Your earlier picks by a hash of the card, as `to_cell()` writes them.
            note, header, id, required, min_picks, max_picks: As for a Question.
            show, timeout, raised, stable_position, key, depends_on, refresh, replay: As for `ask`.

        Raises:
            NotAnswered: Nothing was picked, and there is no `default`.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "A tenth")
            >>> session.choose("How much is held out?", {"A tenth": 0.1, "A fifth": 0.2})
            0.1
        """
        return self._start(
            choose_prompt(text, options, default, {"multi": multi, **keywords})
        ).run()

    @overload
    async def choose_async(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[False] = False,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> T | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Mapping[Any, T],
        *,
        multi: Literal[True],
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> list[T] | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[False] = False,
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> T | D: ...

    @overload
    async def choose_async(
        self,
        text: str,
        options: Iterable[T],
        *,
        multi: Literal[True],
        default: D = ...,
        **keywords: Unpack[ChooseKeywords[T]],
    ) -> list[T] | D: ...

    @checks_keywords
    async def choose_async(
        self,
        text: str,
        options: Iterable[Any],
        *,
        multi: bool = False,
        default: Any = UNSET,
        **keywords: Unpack[ChooseKeywords[Any]],
    ) -> Any:
        """As `choose`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> session = askcard.Session(answerer=lambda request: "10")
            >>> asyncio.run(session.choose_async("Folds?", [5, 10]))
            10
        """
        return await self._start(
            choose_prompt(text, options, default, {"multi": multi, **keywords})
        ).run_async()

    @checks_keywords
    def form(
        self,
        model: type[ModelT],
        *,
        initial: ModelT | Mapping[str, Any] | None = None,
        default: D | Unset = UNSET,
        **keywords: Unpack[FormKeywords[ModelT]],
    ) -> ModelT | D:
        """Ask for the fields of a pydantic model on one page, and return a validated instance.

        Args:
            model: A pydantic model. Its validators run while the card is open.
            initial: An instance or a dict, whose values are filled in instead of the defaults.
            preview: Gives what to show for the instance, which is redrawn as the fields change.
            default: What to return if the form is not submitted.
            show, timeout, raised, stable_position, key, depends_on, refresh, replay: As for `ask`.

        Raises:
            InvalidRequest: A field is a SecretStr, or of a type that a form cannot ask for.
            NotAnswered: The form was not submitted, and there is no `default`.

        Example:
            >>> from pydantic import BaseModel
            >>> from askcard import Session
            >>> class Training(BaseModel):
            ...     epochs: int
            ...     rate: float = 0.1
            >>> Session(answerer=lambda request: "1: 30").form(Training)
            Training(epochs=30, rate=0.1)
        """
        prompt: Prompt[ModelT | D] = form_prompt(model, initial, default, keywords)
        return self._start(prompt).run()

    @checks_keywords
    async def form_async(
        self,
        model: type[ModelT],
        *,
        initial: ModelT | Mapping[str, Any] | None = None,
        default: D | Unset = UNSET,
        **keywords: Unpack[FormKeywords[ModelT]],
    ) -> ModelT | D:
        """As `form`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard, pydantic
            >>> Training = pydantic.create_model("Training", epochs=(int, ...))
            >>> asyncio.run(askcard.Session(answerer=lambda request: "30").form_async(Training))
            Training(epochs=30)
        """
        prompt: Prompt[ModelT | D] = form_prompt(model, initial, default, keywords)
        return await self._start(prompt).run_async()

    @checks_keywords
    def review(
        self, text: str, rows: T, verdicts: Iterable[Any], **keywords: Unpack[ReviewKeywords]
    ) -> T:
        """Ask for a verdict on each row of a table, and return a new table that holds them.

        The result is of the kind given, with the edits made and the columns `verdict` and `note`.
        An undecided row's verdict is null. With a log, only new and changed rows are asked again.

        Args:
            text: The question, in Markdown.
            rows: A pandas, polars or pyarrow table, or a list of dicts; at most 1,000,000 rows.
            verdicts: What `choose` takes as options.
            id: The column, or columns, by which the log knows a row. Otherwise its values do.
            editable: The columns whose cells the person may change.
            compare: Two endings of column names. Each row is then shown as a pair.
            suggest: A column, or a function of the row as a dict, that gives a verdict or None.
            unique: Each verdict can be used once.
            preview: Gives what to show for the row in focus, from the row as a dict.
            decided: Your earlier verdicts by a hash of each row, as `to_cell()` writes them.
            label: Gives a verdict's name, as for `choose`.
            note, header: As for a Question.
            show, timeout, raised, stable_position, key, depends_on, refresh, replay: As for `ask`.

        Raises:
            InvalidRequest: An id is missing or repeated, or a column is named `verdict` or `note`.
            NotAnswered: The review was declined, or it timed out.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "7: Drop: a test account; rest: Keep")
            >>> session.review("Real?", [{"n": 4}, {"n": 7}], ["Keep", "Drop"], id="n")[1]
            {'n': 7, 'verdict': 'Drop', 'note': 'a test account'}
        """
        prompt: Prompt[T] = _review_prompt(text, rows, verdicts, keywords)
        return self._start(prompt).run()

    @checks_keywords
    async def review_async(
        self, text: str, rows: T, verdicts: Iterable[Any], **keywords: Unpack[ReviewKeywords]
    ) -> T:
        """As `review`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> session = askcard.Session(answerer=lambda request: "Keep")
            >>> asyncio.run(session.review_async("Real?", [{"n": 4}], ["Keep", "Drop"]))
            [{'n': 4, 'verdict': 'Keep', 'note': None}]
        """
        prompt: Prompt[T] = _review_prompt(text, rows, verdicts, keywords)
        return await self._start(prompt).run_async()

    @checks_keywords
    def ask_widget(
        self,
        text: str,
        widget: W,
        *,
        value: str | Callable[[W], object] = "value",
        default: object = UNSET,
        **keywords: Unpack[QuestionKeywords],
    ) -> Any:
        """Show your own widget in the card, and return its value when the person submits.

        Args:
            text: The question, in Markdown.
            widget: Any ipywidget or anywidget. What it shows is part of the decision.
            value: The name of the trait that holds the answer, or a function of the widget. It
                must give numbers, text, dates, paths, tuples, lists, dicts or numpy arrays.
            default: What to return if the card is not submitted.
            note, header, id: As for a Question.
            show, timeout, raised, stable_position, key, depends_on, refresh, replay: As for `ask`.

        Raises:
            InvalidRequest: The value is of a type that cannot be logged.
            NotAnswered: The card was not submitted, and there is no `default`.
            CannotAsk: There is no notebook, and no answer to replay.

        Example:
            >>> import askcard, ipywidgets
            >>> ages = ipywidgets.IntRangeSlider(value=(18, 65))
            >>> askcard.Session(answerer=lambda request: "submit").ask_widget("Which ages?", ages)
            (18, 65)
        """
        return self._start(_widget_prompt(text, widget, value, default, keywords)).run()

    @checks_keywords
    async def ask_widget_async(
        self,
        text: str,
        widget: W,
        *,
        value: str | Callable[[W], object] = "value",
        default: object = UNSET,
        **keywords: Unpack[QuestionKeywords],
    ) -> Any:
        """As `ask_widget`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard, ipywidgets
            >>> session = askcard.Session(answerer=lambda request: "submit")
            >>> asyncio.run(session.ask_widget_async("How many?", ipywidgets.IntSlider(3)))
            3
        """
        return await self._start(_widget_prompt(text, widget, value, default, keywords)).run_async()

    @checks_keywords
    def approve(
        self,
        action: str,
        args: Mapping[str, Any] | None = None,
        *,
        schema: Any = None,
        **keywords: Unpack[CallKeywords],
    ) -> Approval:
        """Show a call that is about to run, and wait for the person to approve or reject it.

        It is logged and never replayed. No time-out, skip or setting approves.

        Args:
            action: The tool's name.
            args: Its arguments by name. All of them are shown.
            language: How to highlight the code among them, such as "sql" or "python".
            reason: Why the agent wants to run it.
            editable: Let the person change the arguments. Then run `approval.args`.
            schema: What edits must fit: a JSON Schema, a pydantic model, or the function itself.
                Without one, an argument keeps its type.
            show, timeout, raised, stable_position: As for `ask`.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "y")
            >>> if session.approve("run_sql", {"query": "DELETE FROM drafts"}, language="sql"):
            ...     print("running")
            running
        """
        call = ToolCall(action, args, schema=schema, **described_by(keywords))
        return run_without_loop(self._decide([call], keywords, blocking=True))[0]

    @checks_keywords
    async def approve_async(
        self,
        action: str,
        args: Mapping[str, Any] | None = None,
        *,
        schema: Any = None,
        **keywords: Unpack[CallKeywords],
    ) -> Approval:
        """As `approve`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.Session(answerer=lambda _: "n").approve_async("wipe")).approved
            False
        """
        call = ToolCall(action, args, schema=schema, **described_by(keywords))
        return (await self._decide([call], keywords, blocking=False))[0]

    @checks_keywords
    def approve_all(
        self, calls: Iterable[ToolCall], **keywords: Unpack[CardKeywords]
    ) -> list[Approval]:
        """Ask about several calls on one card. Each is decided on its own.

        Args:
            calls: Up to 100 calls. The approvals come back in the same order.
            show, timeout, raised, stable_position: As for `ask`.

        Example:
            >>> from askcard import Session, ToolCall
            >>> calls = [ToolCall("read", {"path": "a.csv"}), ToolCall("delete", {"path": "a.csv"})]
            >>> [each.approved for each in Session(answerer=lambda _: "1y 2n").approve_all(calls)]
            [True, False]
        """
        return run_without_loop(self._decide(calls, keywords, blocking=True))

    @checks_keywords
    async def approve_all_async(
        self, calls: Iterable[ToolCall], **keywords: Unpack[CardKeywords]
    ) -> list[Approval]:
        """As `approve_all`, with the same arguments, but other tasks go on meanwhile.

        Example:
            >>> import asyncio, askcard
            >>> asyncio.run(askcard.approve_all_async([]))
            []
        """
        return await self._decide(calls, keywords, blocking=False)

    @overload
    def needs_approval(self, function: Function, /) -> Function: ...

    @overload
    def needs_approval(
        self, /, *, report_edits: bool = False, **keywords: Unpack[CallKeywords]
    ) -> Callable[[Function], Function]: ...

    @checks_keywords
    def needs_approval(
        self,
        function: Any = None,
        /,
        *,
        report_edits: bool = False,
        **keywords: Unpack[CallKeywords],
    ) -> Any:
        """Make a sync or async function ask before each call, and raise Rejected if refused.

        Args:
            function: The function. It keeps its name, signature and docstring.
            language, reason, editable: As for `approve`. Edits must fit its annotations.
            show, timeout, raised, stable_position: As for `ask`.
            report_edits: After an edit or a note, return text that tells of it and then gives
                the result. Use it for a tool, whose agent sees only what it returns.

        Example:
            >>> import askcard
            >>> @askcard.needs_approval
            ... def drop_table(name: str) -> str:
            ...     return f"dropped {name}"
            >>> with askcard.Session(answerer=lambda request: "y"):
            ...     drop_table("staging")
            'dropped staging'
        """

        from askcard.session.guarding import guard

        async def ask(call: OwnedCall, blocking: bool) -> Approval:
            described = replace(call, **described_by(keywords))
            return (await self._decide([described], keywords, blocking=blocking))[0]

        decorate = functools.partial(guard, ask=ask, report_edits=report_edits)
        return decorate if function is None else decorate(function)

    def allowed(self) -> list[str]:
        """The tools that the person has allowed for the rest of the session. Takes no arguments.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "always")
            >>> session.approve("read_file").approved, session.allowed()
            (True, ['read_file'])
        """
        return sorted({action for each in self._allowances() for action in each.actions()})

    def revoke(self, action: str | None = None) -> None:
        """Ask again before a tool that was allowed for the session.

        Args:
            action: The tool's name. Without one, every tool.

        Example:
            >>> from askcard import Session
            >>> session = Session(answerer=lambda request: "always")
            >>> _ = session.approve("read_file")
            >>> session.revoke("read_file")
            >>> session.allowed()
            []
        """
        allowed = self.allowed()
        if action is not None and action not in allowed:
            raise InvalidRequest(
                f"action: {brief(action)} is not allowed in this session, which allows {allowed}; "
                "if the call was made in a Session of your own, use its `revoke`"
            )
        for each in self._allowances():
            each.revoke(action)

    async def _decide(
        self, calls: Iterable[ToolCall], keywords: Mapping[str, Any], *, blocking: bool
    ) -> list[Approval]:
        from askcard.session.approvals import decide  # loads all that an approval card needs

        return await decide(calls, keywords, self._start, self._allowances()[0], blocking=blocking)


def _review_prompt(
    text: str, rows: object, verdicts: object, keywords: Mapping[str, Any]
) -> Prompt[Any]:
    from askcard.session.review import review_prompt  # loads all that a grid needs

    return review_prompt(text, rows, verdicts, keywords)


def _widget_prompt(
    text: str, widget: object, value: Any, default: object, keywords: Mapping[str, Any]
) -> Prompt[Any]:
    from askcard.session.widget import widget_prompt  # loads all that reads a widget

    return widget_prompt(text, widget, value, default, keywords)
