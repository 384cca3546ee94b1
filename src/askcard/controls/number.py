"""A whole or a decimal number, in any spelling that has only one reading."""

import math
import re
from decimal import Context, Decimal, DecimalException, InvalidOperation, Overflow, Underflow

from askcard.controls.text import TextControl
from askcard.model.base import brief
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_NUMBER = re.compile(
    r"""(?P<sign>[+-]?)(?P<digits>[.,]?\d(?:[\d.,_'’ ]*\d)?\.?)
    (?: e(?P<tens>[+-]?\d+)
      | \s*[×x*·]\s*10\^(?P<times_ten>[+-]?\d+)
      | \^(?P<power>[+-]?\d+) )?""",
    re.VERBOSE,
)
# Thousands, also as India groups them. Python's own underscores may stand anywhere.
_WHOLE = re.compile(r"\d*|\d+(?:_\d+)+|[1-9]\d{0,2}(?P<gap>[.,'’ ])(?:\d{2,3}(?P=gap))*\d{3}")
_MOST_DIGITS = 4300  # what Python turns into text


class NumberControl(TextControl):
    kind = "number"

    def noun(self) -> str:
        return "a whole number" if self.question.type is int else "a number"

    def convert(self, text: str) -> int | float:
        typed = fold(text).strip().replace("\N{MINUS SIGN}", "-")
        typed = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", lambda power: f"^{power[0].translate(_RAISED)}", typed)
        if self.field and self.question.type is float and re.fullmatch("[+-]?inf(inity)?", typed):
            return float(typed)  # the form's model says whether it may be infinite
        if not (parts := _NUMBER.fullmatch(typed)):
            raise self._not_a_number(typed)
        try:
            exact = _scaled(self._digits(parts["digits"]), parts)
        except DecimalException:
            raise InvalidReply("This number is too large or too small to hold.") from None
        if self.question.type is int:
            if exact != exact.to_integral_value():
                raise ValueError(text)
            if exact.adjusted() < _MOST_DIGITS:
                return int(exact)
        elif math.isfinite(number := float(exact)) and bool(number) == bool(exact):
            return number
        raise InvalidReply("This number is too large or too small to hold.")

    def spelling(self, text: str) -> str:
        is_plain = re.fullmatch(r"-?[0-9]*(\.[0-9]+)?", text.strip())
        return "" if is_plain else str(self.convert(text)).removesuffix(".0")

    def _digits(self, typed: str) -> str:
        """With a decimal point and no grouping. "1,500" may be read either way."""
        readings = {
            mark: re.sub(r"\D", "", whole) + "." + fraction
            for mark in ".,"
            for whole, _, fraction in [typed.partition(mark)]
            if _WHOLE.fullmatch(whole) and re.fullmatch(r"(?:\d+(?:_\d+)*)?", fraction)
        }
        if not readings:
            raise InvalidReply(f"{brief(typed)} is not one number. Enter {self.expected()}.")
        values = sorted(set(map(Decimal, readings.values())))
        # A point is Python's own decimal mark, and a whole number has no decimal comma.
        if len(values) == 1 or ("." in typed) == (self.question.type is float):
            return readings.get(".") or readings[","]
        small, large = (f"{value.normalize():f}" for value in values)
        raise InvalidReply(f"{typed} may be {small} or {large}. Write the one that you mean.")

    def _not_a_number(self, typed: str) -> ValueError:
        if re.fullmatch(r"[\d.,]+\s*%", typed):
            cause = "A percentage has two readings (5% is 5 or 0.05)"
        elif re.search(r"\d\s*/\s*\d|[¼-¾⅐-⅞]", typed):
            cause = "A fraction is not read"
        elif len(_NUMBER.findall(typed)) == 1:
            cause = "Leave out everything but the number"
        else:
            return ValueError(typed)
        return InvalidReply(f"{cause}. Enter {self.expected()}.")


def _scaled(digits: str, parts: re.Match[str]) -> Decimal:
    """Exactly, which Decimal's arithmetic is not past 28 digits."""
    number = Decimal(f"{digits}e{parts['tens'] or parts['times_ten'] or 0}")
    if parts["power"]:
        exact = Context(prec=_MOST_DIGITS, traps=[Overflow, Underflow, InvalidOperation])
        number = exact.power(number, Decimal(parts["power"]))
        if number.is_infinite():
            raise Overflow
    return number.copy_negate() if parts["sign"] == "-" else number
