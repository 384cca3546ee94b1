"""Answers an `ask_user` call whose questions may name data. The data reaches only the person."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from askcard.controls.review.control import ReviewControl
from askcard.formats import ask_user
from askcard.formats.ask_user import DataNames
from askcard.model import Question, Request, Response, limits
from askcard.model.control import control_of
from askcard.model.errors import InvalidRequest
from askcard.model.objects import options_of
from askcard.model.prompt import Prompt, as_it_is
from askcard.model.request import without_known_letters, written_by
from askcard.model.response import content_of
from askcard.model.secrets import masked_text
from askcard.render.compose import opening_lines
from askcard.session.decided import decided_in, keyword_text
from askcard.session.kept_code import keep
from askcard.session.prompts import make_prompt
from askcard.session.review import review_prompt
from askcard.session.session import Session, history_of, start_turn
from askcard.session.variables import Variables, notebook_namespace
from askcard.text.columns import is_null
from askcard.text.plaintext import one_line
from askcard.text.table_hash import as_table
from askcard.text.wording import counted, paragraphs, with_header

_REVIEW_AGAIN = """\
import askcard

# Your verdicts, by a hash of each row's values. A new or changed row is asked about.
{made} = askcard.review({text!r}, {table}, {verdicts!r}, {decided})"""


class _CallCard(NamedTuple):
    """One card of a call. `reviews` is the name of the table that it reviews, if it does."""

    prompt: Prompt[Response]
    reviews: str = ""
    table: object = None


class AskUserCall:
    """Raises InvalidRequest, with no value of the data in it, before anything has been asked.

    A review has a card to itself. Other questions share one until they show something else.
    """

    def __init__(
        self, arguments: object, variables: Variables, timeout: float | None = None
    ) -> None:
        self._variables, self._timeout = variables, timeout
        if variables:
            self.request, names = ask_user.to_request_with_names(arguments)
        else:
            self.request = ask_user.to_request(arguments)
            names = [DataNames()] * len(self.request.questions)
        self.names_data = any(map(any, names))
        self.responses: list[Response] = []
        groups: list[tuple[DataNames, list[Question]]] = []
        for question, named in zip(self.request.questions, names, strict=True):
            last = groups[-1][0] if groups else None
            if last is None or last.review or named.review or named.show not in ("", last.show):
                groups.append((named, []))
            groups[-1][1].append(self._with_options(question, named.options_from))
        self.parts = [self._part(named, questions) for named, questions in groups]

    async def answer(self, session: Session, *, blocking: bool) -> str:
        """Ask, and return the result for the model."""
        texts = []
        for part in self.parts:
            if self.responses and self.responses[-1].outcome not in ("submitted", "not_asked"):
                texts.append("The questions after that were not asked.")
                break
            response = await start_turn(session, part.prompt).run_async(blocking=blocking)
            self.responses.append(response)
            if part.reviews and response.answers[0].status != "skipped":
                texts.append(self._reviewed(part, response, session))
            else:
                texts.append(ask_user.from_response(response))
        return "\n\n".join(texts)

    def _with_options(self, question: Question, name: str) -> Question:
        if not name:
            return question
        thing = self._variables.look_up("options_from", name)
        try:
            options = [*question.options, *options_of(_choices_in(thing), _quoted_if_padded, None)]
            return without_known_letters(Question(**dict(question) | {"options": options}))
        except InvalidRequest:  # its message may quote an item
            raise InvalidRequest(
                f"options_from: {name!r} must be a table, or a list of 1 to "
                f"{limits.MAX_OWN_OPTIONS:,} items, and is a {type(thing).__name__}"
            ) from None

    def _part(self, named: DataNames, questions: list[Question]) -> _CallCard:
        keywords: dict[str, Any] = {"timeout": self._timeout}
        if named.show:
            keywords["show"] = [self._variables.look_up("show", named.show)]
        if not named.review:
            request = self.request
            if self.names_data:
                request = written_by("agent", Request(**dict(request) | {"questions": questions}))
            return _CallCard(make_prompt(request, as_it_is, keywords))
        (question,) = questions
        table = self._variables.look_up("review", named.review)
        if not question.options:
            raise InvalidRequest("review: needs `options`, which are the verdicts for a row")
        keywords |= {"note": question.note, "header": question.header}
        try:
            prompt = review_prompt(question.text, table, question.options, keywords)
        except InvalidRequest:  # its message may quote a row
            raise InvalidRequest(
                f"review: {named.review!r} must be a table or a list of dicts, with at most "
                f"{limits.MAX_ROWS:,} rows, and columns whose names differ and are neither "
                f"'verdict' nor 'note'. It is a {type(table).__name__}"
            ) from None
        request = written_by("agent", prompt.request)
        return _CallCard(replace(prompt, request=request, decode=as_it_is), named.review, table)

    def _reviewed(self, part: _CallCard, response: Response, session: Session) -> str:
        """Put the decided table in the notebook. The model gets counts, and not even a row's id."""
        (answer,) = response.answers
        made = self._variables.put_reviewed(part.reviews, answer.value)
        keep(history_of(session), _code_that_makes(made, part, response))
        control = control_of(answer.question)
        assert isinstance(control, ReviewControl)
        decisions = control.decisions(content_of(answer))
        uses = Counter(decisions.verdicts)
        labels = [*control.sheet.labels, None]
        counts = [f"{uses[label]:,} {label or 'undecided'}" for label in labels if uses[label]]
        if decisions.notes:
            counts.append(f"{len(decisions.notes):,} with a note")
        return paragraphs(
            *opening_lines(response),
            one_line(with_header(answer.question)),
            f"{counted(uses.total(), 'row')} of `{part.reviews}`: {', '.join(counts) or 'none'}.",
            f"The variable `{made}` holds these rows, with the columns `verdict` (null where "
            f"undecided) and `note` added. `{part.reviews}` is unchanged.",
        )


def _choices_in(thing: Any) -> list[object]:
    """The names of a table's columns, or the distinct items of a collection. Else none."""
    items: list[object] = []
    if table := as_table(thing):
        if hasattr(type(thing), "columns"):
            return [name for name, _ in table.columns]
        items = table.columns[0][1].to_list() if len(table.columns) == 1 else list(thing)
    elif isinstance(thing, set | frozenset):
        items = sorted(thing, key=str)
    elif not isinstance(thing, str | bytes):
        with suppress(TypeError):  # It has no length, as a generator, which must not be used up.
            items = list(thing) if len(thing) <= limits.MAX_ROWS else []
    with suppress(TypeError):  # items without a hash
        # No NaN equals another, so missing values are told apart by their type alone.
        items = list({(type(x), None if is_null(x) else x): x for x in items}.values())
    return items


def _quoted_if_padded(item: object) -> object:
    """Quotes text with a stray space, which neither the person nor the model would see."""
    return repr(str(item)) if isinstance(item, str) and item != item.strip() else item


def _code_that_makes(made: str, part: _CallCard, response: Response) -> str:
    """Code for the kept cell, which gives the decided table again, and asks about other rows."""
    namespace = dict(notebook_namespace())
    names = (n for n, value in namespace.items() if value is part.table and not n.startswith("_"))
    if (name := next(names, None)) is None:
        return f"# That made `{made}`, from a table that is no variable of this notebook."
    question = response.answers[0].question
    return _REVIEW_AGAIN.format(
        made=made,
        text=masked_text(question.text),
        table=name,
        verdicts=[masked_text(option.label) for option in question.options],
        decided=keyword_text(decided_in(part.prompt, response)),
    )
