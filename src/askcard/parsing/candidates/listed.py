"""Pairs a list with what is asked above it, and with what is asked below it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from askcard.parsing.candidates.pairing import CLOSING_ROWS, Finding, Pairing
from askcard.parsing.candidates.queries import Asks, Query, read_query, through_last_question
from askcard.parsing.candidates.strict import hands_over
from askcard.parsing.candidates.traits import traits_of
from askcard.parsing.phrases import cues
from askcard.parsing.structure.lists import ItemList
from askcard.parsing.structure.markers import markers_named
from askcard.parsing.structure.rows import Row

ABOVE, BELOW = "ask-then-options", "options-then-ask"
NEAR_THE_END = 8
_LISTS_SEARCHED = 24
_FARTHEST = 80


@dataclass(eq=False)
class ListPairing(Pairing):
    query: Query
    listing: ItemList

    @property
    def is_firm(self) -> bool:
        """Whether it goes before a question below the list. "Pick one:" and a heading do not."""
        form, words = self.query.form, self.query.words
        is_heading = self.query.row.level and form is Asks.OPEN and not cues.ADDRESSED.within(words)
        return not (is_heading or form in (Asks.BIDDING, Asks.YES_NO))


def asked_above(lists: Iterable[ItemList]) -> Iterator[ListPairing]:
    for listing in lists:
        if query := _query_above(listing):
            row = query.row
            is_listed = row.marker and row.has_question and query.form is not Asks.STEM
            finding = Finding(through_last_question(row) if is_listed else query.excerpt, listing)
            yield ListPairing(ABOVE, [finding], query, listing, flaw=traits_of(listing).flaw)


def _query_above(listing: ItemList) -> Query | None:
    """What is asked above the list, with at most a little prose between them."""
    rows, lead, first = listing.rows, listing.lead, listing.first.index
    above = rows[max(first - 4, 0) : first]
    is_late = len(rows) - listing.items[-1].head.index <= NEAR_THE_END
    is_marked = listing.family != "bullet"
    is_prominent = (is_marked and not listing.outer) or listing.marker.style[:1].isalpha()
    # Most lists are details deep in a message, and their wording is not worth reading.
    if not (is_late or is_prominent or any(row.has_question for row in above[-2:])):
        return None
    if len(listing.items) < 2 and not (lead and (is_late or lead.has_question)):
        return None
    traits = traits_of(listing)
    for row in reversed(above if traits.is_lettered else above[-2:]):
        query = read_query(row) if row.has_question or row is lead else None
        if query and query.form is not Asks.INVITATION and (row is lead or query.form > Asks.STEM):
            return query
        is_new_section = row.level and not (row is lead and traits.is_announced)
        if row.kind == "rule" or is_new_section or (row.marker and not traits.is_lettered):
            break
    # A line that asks nothing itself may still stand for the question.
    if lead and traits.is_one_question:
        return Query(lead, lead.sentences[-1:], Asks.STEM)
    if lead and traits.is_lettered and lead.marker and lead.marker.word.upper() == "Q":
        return Query(lead, lead.sentences, Asks.UNKNOWN)
    if lead and is_late and cues.YOUR_CALL.within(traits.lead_words) and hands_over(lead):
        return Query(lead, lead.sentences[-1:], Asks.BIDDING)
    title = next((row for row in reversed(above) if row.is_title or row.marker), None)
    if title and title.is_title and title.body.strip() and traits.is_table and traits.is_lettered:
        return Query(title, title.sentences, Asks.TOPIC)
    return None


def asked_below(
    rows: Sequence[Row], lists: Sequence[ItemList], is_open: Callable[[Row], bool]
) -> Iterator[Pairing]:
    starts = [listing.first.index for listing in lists]
    for row in rows:
        is_closing = len(rows) - row.index <= CLOSING_ROWS
        if not (row.has_question or (is_closing and not row.marker)) or not is_open(row):
            continue
        if row.marker and len(row.sentences) == 1 and (row.marker_name or not is_closing):
            continue
        stop = bisect_left(starts, row.index)
        query = read_query(row) if stop else None
        if query is None or query.form is Asks.STEM:
            continue
        if query.form is Asks.YES_NO and not cues.THESE.within(query.words):
            continue
        for listing in _lists_in_reach(lists[max(stop - _LISTS_SEARCHED, 0) : stop], query):
            finding = Finding(query.excerpt, listing)
            yield ListPairing(BELOW, [finding], query, listing, flaw=traits_of(listing).flaw)


def _lists_in_reach(lists: Sequence[ItemList], query: Query) -> Iterator[ItemList]:
    """The nearest list, and the nearest two others that present themselves as options."""
    first_row = query.row.index - _FARTHEST
    near = takewhile(lambda one: one.items[-1].limit >= first_row, reversed(lists))
    above = (one for one in near if _lies_above(one, query) and not _is_detail(one))
    if nearest := next(above, None):
        # A question with an "or" has alternatives of its own, unless it names markers.
        may_be_meant = query.form is not Asks.EITHER or markers_named(query.excerpt.text)
        if may_be_meant or traits_of(nearest).looks_like_options:
            yield nearest
    yield from islice((one for one in above if traits_of(one).looks_like_options), 2)


def _lies_above(listing: ItemList, query: Query) -> bool:
    row = query.row
    if len(listing.items) < 2 and not listing.marker.name:
        return False
    if row is listing.items[-1].head:
        # The question may close the last item's own line.
        is_tail = query.excerpt.start > 0 and row is listing.last and query.form is Asks.PICK
        return is_tail and not listing.items[0].head.has_question
    return listing.last.index < row.index and not row.marker_name


def _is_detail(listing: ItemList) -> bool:
    """Whether it only describes an item of another list."""
    parent = listing.parent
    if parent is None or len(parent.listing.items) < 2:
        return False
    if parent is not parent.listing.items[-1] or traits_of(parent.listing).is_lettered:
        return True
    return not (traits_of(listing).is_lettered or traits_of(listing).is_announced)
