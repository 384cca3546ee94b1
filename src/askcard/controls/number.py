"""A whole or a decimal number."""

import math
import unicodedata

from askcard.controls.text import TextControl
from askcard.model import Question


class NumberControl(TextControl):
    kind = "number"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return question.type in (int, float)

    def noun(self) -> str:
        return "a whole number" if self.question.type is int else "a number"

    def convert(self, text: str) -> int | float:
        typed = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
        if self.question.type is int:
            return int(typed)
        if not math.isfinite(number := float(typed)):
            raise ValueError(text)
        return number
