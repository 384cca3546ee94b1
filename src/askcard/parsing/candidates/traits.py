"""What a list shows of itself, whatever is asked about it."""

import re

from askcard.parsing.candidates.queries import announces_account, is_full_question
from askcard.parsing.lazy import lazy, once
from askcard.parsing.phrases import Cue, cues, words_of
from askcard.parsing.structure.labels import is_marked_recommended
from askcard.parsing.structure.lists import ItemList
from askcard.parsing.structure.tables import cell_marker, cells_of

# Enough items to judge a list by.
_SAMPLE = 8
_FIGURE = re.compile(r"[^:]{1,40}:[\s*]*[\d.,]+%?(?: \w+)?|\d[\d,.]*%? \D{1,30}")


class Traits:
    """Facts about one list, each worked out when it is first needed. `traits_of` gives them."""

    def __init__(self, listing: ItemList) -> None:
        self._listing = listing
        self.heads = [item.head for item in listing.items[:_SAMPLE]]
        self.is_table = listing.family == "table"
        # Whether the items are called "Option A" or the like.
        self.is_named = listing.family == "option" or listing.has_option_names
        self.marker = marker = (
            cell_marker(cells_of(self.heads[0])[0])[0] if self.is_table else listing.marker
        )
        # Letters and "Option 1" are the markers that agents keep for alternatives.
        self.is_lettered = self.is_named or (
            marker is not None and marker.family in ("letter", "key", "option")
        )

    @lazy
    def lead_words(self) -> str:
        lead = self._listing.lead
        return lead.last_words if lead else ""

    @lazy
    def first_column(self) -> str:
        return words_of(cells_of(self._listing.first)[0]) if self.is_table else ""

    def count_opening(self, cue: Cue) -> int:
        """How many items open with the cue."""
        return sum(cue.opens(head.first_words) for head in self.heads)

    def links(self, cue: Cue) -> list[bool]:
        """For each item after the first, whether it opens with such a linking word."""
        return [cue.opens(head.sentences[0].linked_words) for head in self.heads[1:]]

    @lazy
    def is_announced(self) -> bool:
        """Whether the line above calls the items alternatives, or a table's heading does."""
        is_headed = self.is_table and cues.OPTION_WORD.fills(self.first_column)
        return is_headed or cues.ALTERNATIVES.within(self.lead_words)

    @lazy
    def is_account(self) -> bool:
        """Whether the items are steps, reasons or results."""
        is_finished = all(cues.FINISHED.opens(head.first_words) for head in self.heads[:2])
        return announces_account(self.lead_words) or (is_finished and not self.is_lettered)

    @lazy
    def offers_itself(self) -> bool:
        """Whether an item is one that only options have: "Other", "Both", "(recommended)"."""
        last = self._listing.items[-1].head.first_words
        if self._listing.family == "key" or cues.OTHER.fills(last) or cues.CATCH_ALL.fills(last):
            return True
        return any(is_marked_recommended(head.body) for head in self.heads)

    @property
    def is_offered(self) -> bool:
        """Whether any words call the items options. Letters alone do not."""
        return self.is_named or self.is_announced or self.offers_itself

    @property
    def looks_like_options(self) -> bool:
        return self.is_lettered or self.is_offered

    @property
    def are_figures(self) -> bool:
        """Whether the items are measurements, such as "age: 12" and "40 rows"."""
        return all(_FIGURE.fullmatch(head.folded) for head in self.heads)

    @lazy
    def holds_questions(self) -> bool:
        """Whether most items are questions in their own right, and no closing "Or" ties them."""
        asking = (head for head in self.heads if head.has_question)
        questions = (next(one for one in head.sentences if one.is_question) for head in asking)
        if 2 * sum(map(is_full_question, questions)) <= len(self.heads):
            return False
        return not any(self.links(cues.JOINER)[-1:]) or self.count_opening(cues.WH) > 0

    @lazy
    def is_one_question(self) -> bool:
        """Whether items that end in "?" are options, as in "1. Split it? 2. Or keep it?"."""
        last = self.heads[-1]
        if len(self.heads) < 2 or not last.has_question or len(last.sentences) > 1:
            return False
        if all(self.links(cues.JOINER)):
            return True
        if not all(head.has_question for head in self.heads) or self.holds_questions:
            return False
        is_offer = self.is_announced or cues.OFFER_AHEAD.within(self.lead_words)
        return is_offer and not cues.QUESTIONS.within(self.lead_words)

    @property
    def is_joined_by_and(self) -> bool:
        """Whether all the items are meant, as in "1. A header, and 2. A footer"."""
        if len(self.heads) < 2:
            return False
        _, comma, link = self._listing.items[-2].head.folded.rstrip().rpartition(", ")
        return bool(comma) and cues.AND.fills(words_of(link))

    @lazy
    def flaw(self) -> str:
        """Why the list cannot be options, whatever is asked. Empty if it can."""
        if miscount := self._listing.miscount:
            return miscount
        if self._goes_on_in_another_style():
            return "the list goes on with another kind of marker"
        if len(self.heads) < 2:
            return "there is only one option"
        if self._listing.family == "question":
            return "the items are numbered as questions"
        if self.is_lettered:
            return ""
        if self.is_table and not (self.first_column.strip(" |") or self.marker):
            return "the table compares its columns, not its rows"
        return "the items are steps, one after another" if any(self.links(cues.LATER_STEP)) else ""

    def _goes_on_in_another_style(self) -> bool:
        listing = self._listing
        at = listing.last.index + 1
        if at == len(listing.rows) or (listing.outer and listing.outer.limit == at):
            return False
        row = listing.rows[at]
        is_next = row.marker is not None and row.marker.ordinal == len(listing.items) + 1
        return is_next and not (row.level or row.has_question)


traits_of = once(Traits)
