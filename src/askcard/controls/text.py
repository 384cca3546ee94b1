"""An answer in the person's own words. Numbers and dates are typed into the same box."""

import re
from typing import Any

from askcard.model import limits
from askcard.model.base import TypedText, brief
from askcard.model.control import (
    TYPED_MARK,
    Content,
    Control,
    ControlState,
    ControlView,
    Frame,
    Record,
    RecordRow,
)
from askcard.model.errors import InvalidReply
from askcard.text.markdown import plain_html
from askcard.text.wording import span

# Loose on purpose: they catch slips, and the receiver has the last word.
_FORMATS = {
    "email": ("an email address", re.compile(r"[^@\s]+@[^@\s]+")),
    "uri": ("a full address such as https://example.com", re.compile(r"[A-Za-z][\w+.-]*:\S+")),
}
# The Tab key moves the focus, so a separator that is a tab is typed as Python spells it.
TYPED_TAB = "\\t"


class TextState(ControlState, extra="ignore"):
    text: TypedText = ""


class TextView(ControlView):
    placeholder: str
    roomy: bool


class TextControl(Control[TextState, TextView]):
    State = TextState
    kind = "text"

    def noun(self) -> str:
        return "text"

    def convert(self, text: str) -> Any:
        """`text` as a value. Otherwise ValueError, or InvalidReply where a cause can be named."""
        if self.field and self.field.masker:
            try:
                text = str(self.field.masker.restore(text))
            except ValueError as error:
                raise InvalidReply(str(error)) from None
        return "\t" if self.takes_spaces and text == TYPED_TAB else text

    @property
    def takes_spaces(self) -> bool:
        return self.field is not None and self.field.takes_spaces

    def spelling(self, text: str) -> str:
        """The value of `text`, written the usual way."""
        return text

    def reading(self, content: Content) -> str:
        is_space = content.custom.isspace() or content.custom == TYPED_TAB
        if self.takes_spaces and is_space:
            value = self.convert(content.custom)
            return {" ": "a space", "\t": "a tab"}.get(value, repr(value))
        try:
            usual = self.spelling(content.custom)
        except ValueError:
            return ""
        return "" if usual.strip() == content.custom.strip() else usual

    def remark(self, content: Content) -> str:
        """What follows the typed text wherever it is shown, such as " (read as 0.5)"."""
        reading = self.reading(content)
        return f" (read as {reading})" if reading else ""

    def expected(self) -> str:
        """What the text must be, such as "a number from 0 to 1"; "" if anything goes."""
        question = self.question
        noun = _FORMATS[question.format][0] if question.format else self.noun()
        words = [noun, span(question.min, question.max)]
        if length := span(question.min_length, question.max_length):
            words.append(f"{length} characters long")
        wording = ", ".join(filter(None, words)).replace(", from", " from", 1)
        return "" if wording == "text" else wording

    def problem(self, content: Content) -> str | None:
        if content.selected:
            return f"{brief(content.selected[0])} is not one of the options."
        if not (content.custom.strip() or self.takes_spaces):
            return "This question needs an answer."
        if too_long := limits.size_problem(content.custom):
            return too_long
        try:
            if self._keeps_the_rules(content.custom):
                return None
        except InvalidReply as cause:
            return str(cause)
        except ValueError:
            pass
        if reading := self.reading(content):
            return f"Read as {reading}. Enter {self.expected()}."
        return f"Enter {self.expected()}."

    def _keeps_the_rules(self, text: str) -> bool:
        question, value = self.question, self.convert(text)
        return (
            limits.within(value, question.min, question.max)
            and limits.within(
                len(value if question.type is str else text),
                question.min_length,
                question.max_length,
            )
            and not (question.format and not _FORMATS[question.format][1].fullmatch(text.strip()))
        )

    def value(self, content: Content) -> Any:
        return self.convert(content.custom)

    def summary(self, content: Content, remark: str) -> list[str]:
        return [f"Custom answer: {content.custom}{self.remark(content)}"] if content.custom else []

    def view(self) -> TextView:
        is_note, expected = bool(self.question.options), self.expected()
        invitation = "Your own answer, or a note" if is_note else "Your answer"
        return TextView(
            kind=self.kind,
            placeholder=f"Enter {expected}" if expected else invitation,
            roomy=not (is_note or expected or self.question.required),
        )

    def frame(self) -> Frame:
        return Frame(has_rules=bool(self.expected()))

    def content(self, state: TextState) -> Content:
        return Content(custom=state.text if self.takes_spaces or state.text.strip() else "")

    def state_of(self, content: Content) -> TextState:
        return TextState(text=content.custom)

    def record(self, content: Content, *, is_default: bool) -> Record:
        typed = plain_html(content.custom + self.remark(content))
        if not typed:
            return Record([])
        line = f"{typed} <i>(default)</i>" if is_default else typed
        return Record([RecordRow(TYPED_MARK, line, typed)])
