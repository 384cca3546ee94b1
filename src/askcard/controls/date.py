"""A date, with or without a time of day."""

import unicodedata
from datetime import date, datetime

from askcard.controls.text import TextControl
from askcard.model import Question


class DateControl(TextControl):
    kind = "date"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return question.type in (date, datetime)

    def noun(self) -> str:
        is_day = self.question.type is date
        return "a date (YYYY-MM-DD)" if is_day else "a date and time (YYYY-MM-DD HH:MM)"

    def convert(self, text: str) -> date:
        typed = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip()
        if self.question.type is date:
            return date.fromisoformat(typed)
        # Python 3.10 does not know the Z suffix.
        return datetime.fromisoformat(typed.upper().replace("Z", "+00:00"))
