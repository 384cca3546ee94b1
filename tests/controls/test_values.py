from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askcard import InvalidReply, Question, Request, parse_reply
from tests.support.prompts import record_for

DAY = date(2026, 3, 13)
MORNING = datetime(2024, 12, 1, 10, 30)
seeded = settings(derandomize=True, database=None, max_examples=60)


def reply(kind, typed, **rules):
    return parse_reply(Request([Question("Value?", type=kind, **rules)]), typed)


SPELLINGS = [
    (1000, ["10³", "10^3", "1e3", "1,000", "1 000", "1\u202f000", "1'000", "1_000", "１０００"]),
    (1_200_000, ["1.200.000", "12,00,000", "1.2×10⁶", "1,200,000.00"]),
    (-5, ["−5", "-5.0", "-05"]),
    (10**30 + 1, [f"{10**30 + 1:,}"]),
    (0.5, ["0,5", ",5", ".5", "0,500", "5e-1", "2⁻¹"]),
    (1.5, ["1.500", "1,50"]),
    (1234.5, ["1,234.5", "1.234,5", "1 234,5"]),
    (DAY, ["2026/3/13", "13.03.2026", "3/13/2026", "20260313", "2026-W11-5", "2026年3月13日"]),
    (DAY, ["13 March 2026", "Mar 13th, 2026", "Fri, 13 Mar 2026", "13-MAR-2026", "13mar2026"]),
    (date(2026, 4, 4), ["04/04/2026"]),
    (MORNING, ["2024-12-01 10.30", "1 Dec 2024 at 10:30am", "2024-12-01 10h30", "20241201T1030"]),
    (datetime(2024, 12, 1), ["2024-12-01", "2024-12-01 12 am"]),
    (MORNING.replace(tzinfo=timezone.utc), ["2024-12-01T10:30Z", "2024-12-01 10:30 UTC"]),
    (
        MORNING.replace(tzinfo=timezone(timedelta(hours=-11))),
        ["2024-12-01T10:30-11:00", "2024-12-01 10:30 UTC-11"],
    ),
]


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, spellings in SPELLINGS for typed in spellings]
)
def test_a_spelling_with_one_reading(typed, meant):
    value = reply(type(meant), typed).value
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        (float, "1,500", "may be 1.5 or 1500"),
        (int, "1.500", "may be 1.5 or 1500"),
        (int, "1,5", "whole number"),
        (int, "1½", "fraction"),
        (int, "1₂", "Leave out"),
        (int, "5 GB", "Leave out"),
        (int, "1 2", "not one number"),
        (float, "15%", "percentage"),
        (float, "1e-400", "too large or too small"),
        (int, "9^99999999", "too large or too small"),
        (int, "1e99999", "too large or too small"),
        (date, "2026-02-30", "February 2026 has 28 days"),
        (date, "2026-13-01", "no month '13'"),
        (date, "03/04/2026", "3 April or 4 March"),
        (date, "13/3/26", "four digits"),
        (date, "Mon 13 March 2026", "is a Friday"),
        (date, "2026-03-13 10:30", "date alone"),
        (datetime, "2024-12-01 24:30", "no time"),
        (datetime, "2024-12-01 10.5", "not a time"),
        (datetime, "2024-12-01 10:30.5", "not a time"),
        (datetime, "2024-12-01 10:30 CET", "zone"),
        (datetime, "2024-12-01 10:00-11:00", "span of time"),
        (datetime, "2024-12-01+02:00", "YYYY-MM-DD HH:MM"),
    ],
)
def test_a_refusal_names_the_cause(kind, typed, cause):
    with pytest.raises(InvalidReply, match=cause):
        reply(kind, typed)


def test_the_reading_is_shown_to_the_person_and_the_agent_and_the_typing_is_kept():
    response = reply(float, "0,5")
    assert response.answers[0].custom == "0,5"
    assert response.text.endswith("Custom answer: 0,5 (read as 0.5)")
    assert "0,5 (read as 0.5)" in record_for(response)["text/html"]
    assert reply(float, "0.50").text.endswith("Custom answer: 0.50")
    with pytest.raises(InvalidReply, match=r"Read as 1000\. Enter a whole number, at most 9"):
        reply(int, "10³", max=9)


@seeded
@given(
    st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.dates()
    | st.datetimes(timezones=st.none() | st.just(timezone(-timedelta(hours=9, minutes=30))))
)
def test_whatever_python_prints_is_read_back(value):
    assert reply(type(value), str(value)).value == value


@seeded
@given(st.dates(date(1000, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]))
def test_a_date_is_never_read_with_day_and_month_swapped(day, spelling):
    if day.month != day.day <= 12:
        with pytest.raises(InvalidReply, match="may be"):
            reply(date, day.strftime(spelling))
    else:
        assert reply(date, day.strftime(spelling)).value == day
