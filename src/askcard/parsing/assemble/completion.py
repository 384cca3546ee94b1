"""Gives a place on the card to each question that the winning pairings leave out."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from askcard.parsing.candidates.audience import dismissed_rows, is_vague, waits
from askcard.parsing.candidates.inline import inline_choice
from askcard.parsing.candidates.pairing import FURTHER, Finding, Pairing, chosen_findings
from askcard.parsing.candidates.queries import Asks, Query, questions_in
from askcard.parsing.phrases import cues
from askcard.parsing.score.features import score
from askcard.parsing.score.lists import markers_asked_about, names_items
from askcard.parsing.structure.rows import Row

# How many rows above the card a question may stand that does not speak to the reader.
_REACH_ABOVE = 4


def further_questions(rows: Sequence[Row], pairings: Sequence[Pairing]) -> Iterator[Pairing]:
    """A pairing for each real question that no chosen one holds. With a flaw, it has no place."""
    chosen, dismissed = chosen_findings(pairings), dismissed_rows(pairings)
    for finding in chosen:
        _narrow_wording(finding)
    starts = [finding.span[0] for finding in chosen]
    for row in (row for row in rows if row.has_question and not row.level and row not in dismissed):
        for query in questions_in(row):
            at = bisect(starts, query.excerpt.span[0])
            near = chosen[max(at - 1, 0)]
            distance = near.first_row.index - row.index
            is_far = not at and distance > (0 if row.marker else _REACH_ABOVE)
            if _is_part_of(query, near) or (is_far and not cues.DIRECT.within(query.words)):
                continue
            is_asked = waits(query, rows, is_beside_question=not is_far)
            if is_asked and not _restates(query, near, rows):
                choice = inline_choice(query)
                parts = choice.split.parts if choice and score(choice, rows) > 0 else ()
                flaw = "a question stands inside an option" if _is_in_option(query, near) else ""
                yield Pairing(FURTHER, [Finding(query.excerpt, inline=parts)], flaw=flaw)


def _narrow_wording(finding: Finding) -> None:
    """Where two questions stand side by side, keep only the one that the list answers."""
    row, start, end = finding.ask
    if not (finding.options and row.has_question):
        return
    queries = [one for one in questions_in(row) if start <= one.excerpt.start < end]
    if len(queries) > 1:
        nearest_first = queries[::-1] if row.index < finding.options.first.index else queries
        main = min(nearest_first, key=lambda query: (query.is_further, query.form is not Asks.PICK))
        if not all(one is main or _is_about_options(one, finding, "") for one in queries):
            finding.ask = main.excerpt


def _is_in_option(query: Query, finding: Finding) -> bool:
    row, options = query.row, finding.options
    is_inside = options is not None and options.first.index <= row.index <= options.last.index
    return is_inside and row is not finding.ask.row


def _is_part_of(query: Query, finding: Finding) -> bool:
    """Whether it is the finding's wording, title or sub-question, or a remark on an option."""
    row, (start, end) = query.row, query.excerpt.span
    wordings = (part.span for part in (finding.ask, finding.sequel) if part)
    if any(start < stop and first < end for first, stop in wordings):
        return True
    if not finding.span[0] <= start < finding.span[1]:
        return False
    if _is_in_option(query, finding):
        is_tacked_on = row is finding.last_row and query is not questions_in(row)[0]
        return not (is_tacked_on or (query.is_further and cues.DIRECT.within(query.words)))
    if row is finding.title or finding.table or (row.marker and row is not finding.ask.row):
        return True
    is_attached = not row.gap or row is finding.ask.row or row.indent > finding.first_row.indent
    return is_attached and not (finding.options or finding.inline)


def _restates(query: Query, finding: Finding, rows: Sequence[Row]) -> bool:
    """Whether answering the card answers this too, as with "Which do you prefer?"."""
    if cues.PROMPT.within(query.words) or cues.SMALL_TALK.opens(query.words):
        return True
    if finding.inline and query.excerpt.span[1] == finding.ask.span[0]:
        return False  # Had the alternatives spelt it out, it would be part of their wording.
    first = max(finding.first_row.index - 1, 0)
    nearby = rows[first : min(finding.last_row.index + 1, first + 30)]
    context = " ".join(row.folded[:200].lower() for row in nearby if row is not query.row)
    return _is_about_options(query, finding, context if finding.options or finding.inline else "")


def _is_about_options(query: Query, finding: Finding, context: str) -> bool:
    options = finding.options
    asked = [one for one in query.sentences if not (options and cues.OR.opens(one.linked_words))]
    if all(is_vague(one.words, context) or cues.THESE.within(one.words) for one in asked):
        return True
    if options is None or query.is_further:
        return False
    is_proposal = query.form is not Asks.OPEN and bool(markers_asked_about(query, options))
    return is_proposal or names_items(query, options)
