"""A date, with or without a time of day, in any spelling that has only one reading."""

import re
from calendar import monthrange
from datetime import date, datetime, time, timedelta, timezone

from askcard.controls.text import TextControl
from askcard.model.base import brief
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import fold

# Not the calendar module's names, which change with the program's locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PART = r"(\d+|[a-z]{3,9})(?:st|nd|rd|th)?"
_GAP = r"(?:\s+of\s+|[-/.,年月\s]+|(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d))"
_DAY = re.compile(
    rf"""(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)[.,\s]+)?
    (?: (?P<iso_year>\d{{4}})-?w(?P<week>\d\d)(?:-?(?P<day_of_week>\d))?
      | (?P<parts> (\d{{4}})(\d\d)(\d\d) | {_PART}{_GAP}{_PART}{_GAP}(\d+)(?:st|nd|rd|th)? )
    )(?!\d)[日.]?
    (?:(?:\s+at\s+|[,\s]+|(?P<iso_mark>t)|_|(?<=日))(?P<time>.+))?""",
    re.VERBOSE,
)
_TIME = re.compile(
    r"""(?P<hour>\d\d|\d(?!\d))
    (?: (?P<mark>[:.h]?)(?P<minute>\d\d)
        (?:(?P=mark)(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)? | h )?
    \s*(?:(?P<half>[ap])\.?m\.?)?
    \s*(?P<utc>z|utc|gmt)?
    (?: (?P<sign>[+-])(?P<ahead>[01]?\d|2[0-3])
        (?::?(?P<minutes_ahead>[0-5]\d)(?::?(?P<seconds_ahead>[0-5]\d))?)? )?""",
    re.VERBOSE,
)
_LONGEST = 100


class DateControl(TextControl):
    kind = "date"

    def noun(self) -> str:
        is_day = self.question.type is date
        return "a date (YYYY-MM-DD)" if is_day else "a date and time (YYYY-MM-DD HH:MM)"

    def convert(self, text: str) -> date:
        typed = fold(text).strip().replace("\N{MINUS SIGN}", "-")
        if len(typed) > _LONGEST or not (found := _DAY.fullmatch(typed)):
            raise ValueError(text)
        day = _day(found)
        weekday = _WEEKDAYS[day.weekday()]
        if not weekday.lower().startswith(found["weekday"] or ""):
            raise InvalidReply(f"{day} is a {weekday}.")
        if self.question.type is datetime:
            clock = _time(found["time"] or "00:00", is_iso=bool(found["iso_mark"]))
            return datetime.combine(day, clock)
        if found["time"]:
            raise InvalidReply(f"Enter the date alone, without {brief(found['time'])}.")
        return day

    def spelling(self, text: str) -> str:
        value = self.convert(text)
        if isinstance(value, datetime) and not (value.second or value.microsecond):
            return value.isoformat(" ", "minutes")
        return str(value)


def _day(found: re.Match[str]) -> date:
    if found["week"]:
        week = int(found["iso_year"]), int(found["week"]), int(found["day_of_week"] or 1)
        return date.fromisocalendar(*week)
    parts = [part for part in found.groups()[5:-2] if part]
    if len(parts[0]) == 4 and parts[0].isdigit():
        return _date(*parts)
    first, second, year = parts
    if not (first.isdigit() or second.isdigit()):
        raise ValueError(found[0])
    if len(year) != 4:
        raise InvalidReply("Write the year with four digits, as in YYYY-MM-DD.")
    if not first.isdigit() or (second.isdigit() and int(first) <= 12 < int(second)):
        return _date(year, first, second)
    day = _date(year, second, first)
    if second.isdigit() and day.month != day.day <= 12:
        other = _date(year, first, second)
        raise InvalidReply(
            f"This may be {day.day} {_MONTHS[day.month - 1]} or {other.day} "
            f"{_MONTHS[other.month - 1]}. Write {day} or {other}."
        )
    return day


def _date(year: str, month: str, day: str) -> date:
    names = (number for number, name in enumerate(_MONTHS, 1) if name.lower().startswith(month))
    number = int(month) if month.isdigit() else next(names, 0)
    if not 1 <= number <= len(_MONTHS):
        raise InvalidReply(f"There is no month {brief(month)}.")
    if len(day) > 2 or (month.isdigit() and len(month) > 2):
        raise InvalidReply("A day and a month have at most two digits, as in YYYY-MM-DD.")
    if not 1 <= int(day) <= (days := monthrange(int(year), number)[1]):
        raise InvalidReply(f"There is no such day: {_MONTHS[number - 1]} {year} has {days} days.")
    return date(int(year), number, int(day))


def in_zone_of(old: object, new: object) -> object:
    """Return `new`, in the zone of `old` if both are times and the offset was not edited.

    A zone's name is shown as its offset, so it cannot be read back from the text.
    """
    if isinstance(new, datetime) and isinstance(old, datetime) and new.tzinfo and old.tzinfo:
        in_old_zone = new.astimezone(old.tzinfo)
        if new.utcoffset() in (old.utcoffset(), in_old_zone.utcoffset()):
            return in_old_zone
    return new


def _time(typed: str, *, is_iso: bool) -> time:
    if not (found := _TIME.fullmatch(typed)):
        raise InvalidReply(f"{brief(typed)} is not a time. Write HH:MM, and a zone as in +01:00.")
    hour, minute, second = (int(found[name] or 0) for name in ("hour", "minute", "second"))
    if hour > (12 if found["half"] else 23) or minute > 59 or second > 59:
        raise InvalidReply(f"There is no time {brief(typed)}: a day runs from 00:00 to 23:59.")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    microsecond = int((found["fraction"] or "").ljust(6, "0")[:6])
    return time(hour, minute, second, microsecond, _zone(found, is_iso=is_iso))


def _zone(found: re.Match[str], *, is_iso: bool) -> timezone | None:
    if not found["sign"]:
        return timezone.utc if found["utc"] else None
    hours, minutes, seconds = (
        int(found[name] or 0) for name in ("ahead", "minutes_ahead", "seconds_ahead")
    )
    is_later = (hours, minutes) > (int(found["hour"]), int(found["minute"] or 0))
    if found["sign"] == "-" and is_later and not (is_iso or found["second"] or found["utc"]):
        raise InvalidReply(
            f"{brief(found[0])} may be a span of time. Give one time, and a zone as in UTC-05:00."
        )
    ahead = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return timezone(-ahead if found["sign"] == "-" else ahead)
