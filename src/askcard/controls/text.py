"""An answer in the person's own words. Numbers and dates are typed into the same box."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from askcard.model import Question, limits
from askcard.model.base import TypedText, brief
from askcard.model.control import (
    TYPED_MARK,
    Content,
    Control,
    ControlState,
    ControlView,
    Example,
    RecordRow,
)
from askcard.model.errors import InvalidReply
from askcard.text.markdown import plain_html
from askcard.text.plaintext import fold, one_line, unquoted
from askcard.text.wording import span

# Loose on purpose: they catch slips, and the receiver has the last word.
_FORMATS = {
    "email": ("an email address", re.compile(r"[^@\s]+@[^@\s]+")),
    "uri": ("a full address such as https://example.com", re.compile(r"[A-Za-z][\w+.-]*:\S+")),
}


class TextState(ControlState, extra="ignore"):
    # `Card.draft` promises `picks` and `several` for a question without options too.
    picks: tuple[()] = ()
    text: TypedText = ""
    several: bool = False


class TextView(ControlView):
    placeholder: str
    roomy: bool


class TextControl(Control[TextState, TextView]):
    State = TextState
    View: ClassVar[type[TextView]] = TextView
    kind = "text"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return True

    def noun(self) -> str:
        return "text"

    def convert(self, text: str) -> Any:
        """`text` as a value. Otherwise ValueError, or InvalidReply where a cause can be named."""
        return text

    def spelling(self, text: str) -> str:
        """The value of `text`, written the usual way."""
        return text

    def reading(self, content: Content) -> str:
        try:
            usual = self.spelling(content.custom)
        except ValueError:
            return ""
        return "" if usual.strip() == content.custom.strip() else usual

    def _remark(self, content: Content) -> str:
        reading = self.reading(content)
        return reading and f" (read as {reading})"

    def expected(self) -> str:
        """What the text must be, such as "a number from 0 to 1"; "" if anything goes."""
        question = self.question
        noun = _FORMATS[question.format][0] if question.format else self.noun()
        length = span(question.min_length, question.max_length)
        words = [noun, span(question.min, question.max), length and f"{length} characters long"]
        wording = ", ".join(filter(None, words)).replace(", from", " from", 1)
        return "" if wording == "text" else wording

    def _problem(self, content: Content) -> str | None:
        if content.selected:
            return f"{brief(content.selected[0])} is not one of the options."
        if too_long := limits.size_problem(content.custom):
            return too_long
        try:
            if self._keeps_the_rules(content.custom):
                return None
        except InvalidReply as cause:
            return str(cause)
        except ValueError:
            pass
        reading = self.reading(content)
        return f"{reading and f'Read as {reading}. '}Enter {self.expected()}."

    def _keeps_the_rules(self, text: str) -> bool:
        question, value = self.question, self.convert(text)
        return (
            limits.within(value, question.min, question.max)
            and limits.within(len(text), question.min_length, question.max_length)
            and not (question.format and not _FORMATS[question.format][1].fullmatch(text.strip()))
        )

    def value(self, content: Content) -> Any:
        return self.convert(content.custom)

    def summary(self, content: Content, remark: str) -> list[str]:
        return [f"Custom answer: {content.custom}{self._remark(content)}"] if content.custom else []

    def view(self) -> TextView:
        is_note, expected = bool(self.question.options), self.expected()
        invitation = "Your own answer, or a note" if is_note else "Your answer"
        return TextView(
            kind=self.kind,
            placeholder=f"Enter {expected}" if expected else invitation,
            roomy=not (is_note or expected or self.question.required),
        )

    def has_rules(self) -> bool:
        return bool(self.expected())

    def content(self, state: TextState) -> Content:
        return Content(custom=state.text)

    def state_of(self, content: Content) -> TextState:
        return TextState(text=content.custom)

    def record(self, content: Content, view: object, *, is_default: bool) -> list[RecordRow]:
        typed = plain_html(content.custom + self._remark(content))
        return (
            [RecordRow(TYPED_MARK, typed + " <i>(default)</i>" * is_default, typed)]
            if typed
            else []
        )

    def plain_form(self) -> tuple[list[str], list[str]]:
        return [self.expected()], []

    def hint(self) -> str:
        return "Type your answer on one line"

    def examples(self, number: int) -> Mapping[Example, str]:
        return {"text": f"{number}: your own words"}

    def echo(self, content: Content) -> list[str]:
        return [f'"{one_line(content.custom)}"{self._remark(content)}'] if content.custom else []

    def read_alone(self, line: str) -> Content | None:
        # "1: 5" is no number or date, so there its start can only be the question's number.
        prefix = re.match(r"q?1\s*[:)]\s+", fold(line)) if self.kind != "text" else None
        return Content(custom=line[prefix.end() :] if prefix else line)

    def read(self, typed: str, name: str) -> Content:
        return self.read_exact(typed, name) or Content(custom=unquoted(typed))

    def read_exact(self, typed: str, name: str) -> Content | None:
        return Content() if fold(typed).strip().rstrip(".!") in ("skip", "skipped") else None
