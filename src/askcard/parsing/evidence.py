"""Signs that a list holds alternatives, and not steps, reasons or further questions."""

from collections.abc import Iterator

from askcard.parsing import cues
from askcard.parsing.asks import announces_account, is_full_question
from askcard.parsing.labels import is_marked_recommended
from askcard.parsing.lazy import once
from askcard.parsing.lists import Series
from askcard.parsing.markers import Family
from askcard.parsing.options import cell_marker, cells_of, has_option_names
from askcard.parsing.phrases import Cue, words_of
from askcard.parsing.source import fold

# Enough items to judge a list by.
_SAMPLE = 8


def openings(series: Series) -> list[str]:
    """The words of the first sentence of the first items."""
    return [item.head.sentences[0].words for item in series.items[:_SAMPLE]]


def count_opening(series: Series, cue: Cue) -> int:
    return sum(map(cue.opens, openings(series)))


def lead_words(series: Series) -> str:
    return series.lead.sentences[-1].words if series.lead else ""


@once
def is_lettered(series: Series) -> bool:
    """Whether its markers are those that agents keep for alternatives: A, B or Option 1."""
    if series.family is Family.TABLE:
        marker, _ = cell_marker(cells_of(series.items[0].head)[0])
        return marker is not None and marker.family in (Family.LETTER, Family.OPTION)
    return series.family in (Family.LETTER, Family.KEY) or is_named(series)


@once
def is_named(series: Series) -> bool:
    return series.family is Family.OPTION or has_option_names(series)


@once
def is_announced(series: Series) -> bool:
    """Whether the line above calls the items alternatives, or a table's heading does."""
    if series.family is Family.TABLE and cues.OPTION_WORD.fills(_first_column(series)):
        return True
    return cues.ALTERNATIVES.within(lead_words(series))


def is_account(series: Series) -> bool:
    if announces_account(lead_words(series)):
        return True
    heads = (item.head.folded for item in series.items[:2])
    return not is_lettered(series) and all(map(cues.FINISHED.may_open, heads))


def is_joined_by_and(series: Series) -> bool:
    """As in "1. A header, and 2. A footer", where all of them are meant."""
    _, comma, link = series.items[-2].head.folded.rstrip().rpartition(", ")
    return bool(comma) and cues.AND.names(link)


@once
def offers_itself(series: Series) -> bool:
    """Whether an item is one that only a list of options has: "Other", "Both", "(recommended)"."""
    last = series.items[-1].head.folded
    if cues.OTHER.names(last) or cues.CATCH_ALL.names(last):
        return True
    return any(is_marked_recommended(item.head.body) for item in series.items[:_SAMPLE])


@once
def holds_questions(series: Series) -> bool:
    """Whether most items are questions in their own right, and no closing "Or" ties them."""
    sample = series.items[:_SAMPLE]
    if 2 * sum(is_full_question(item.head) for item in sample) <= len(sample):
        return False
    is_tied = cues.JOINER.opens(series.items[-1].head.sentences[0].linked_words)
    return not is_tied or any(map(cues.WH.opens, openings(series)))


def is_one_question(series: Series) -> bool:
    """As in "1. Split it? 2. Or keep it? 3. Or drop it?"."""
    if len(series.items) < 2 or not series.items[-1].head.has_question:
        return False
    return all(_open_with(series, cues.JOINER))


@once
def flaw_of(series: Series) -> str:
    """Why the list cannot be options, whatever is asked. Empty if it can."""
    if not series.is_whole:
        return "the markers do not count from the start without a slip"
    if _goes_on_in_another_style(series):
        return "the list goes on with another kind of marker"
    if series.family is Family.QUESTION:
        return "the items are numbered as questions"
    if series.family is Family.TABLE:
        column = _first_column(series)
        if not is_lettered(series) and (column == words_of("") or cues.CRITERION.fills(column)):
            return "the table compares its columns, not its rows"
        return ""
    if not is_lettered(series) and any(_open_with(series, cues.LATER_STEP)):
        return "the items are steps, one after another"
    return ""


def _first_column(series: Series) -> str:
    return words_of(fold(cells_of(series.first)[0]))


def _goes_on_in_another_style(series: Series) -> bool:
    for row in series.rows[series.last.index + 1 : series.last.index + 2]:
        if row.marker and row.marker.ordinal == len(series.items) + 1 and not row.level:
            is_next_outer = series.outer is not None and series.outer.limit == row.index
            return not is_next_outer and not row.has_question
    return False


def _open_with(series: Series, cue: Cue) -> Iterator[bool]:
    """For each item after the first, whether it opens with such a linking word."""
    for item in series.items[1:_SAMPLE]:
        yield cue.may_open(item.head.folded) and cue.opens(item.head.sentences[0].linked_words)
