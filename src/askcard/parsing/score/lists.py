"""The features of a list that is paired with a question above or below it."""

import re
from collections.abc import Iterator, Sequence

from askcard.parsing.candidates.inline import split_alternatives
from askcard.parsing.candidates.listed import ABOVE, NEAR_THE_END, ListPairing
from askcard.parsing.candidates.pairing import CLOSING_ROWS, Finding
from askcard.parsing.candidates.queries import Asks, Query, read_query, which_noun
from askcard.parsing.candidates.traits import Traits, traits_of
from askcard.parsing.phrases import cues
from askcard.parsing.score.weights import Features
from askcard.parsing.source import fold
from askcard.parsing.structure.lists import ItemList, turns_to_reader
from askcard.parsing.structure.markers import markers_named
from askcard.parsing.structure.rows import Row

_WORD = re.compile(r"`[^`]+`|[^\W_\u3040-\u9fff]{3,}|[\u3040-\u9fff]{2}")
_SHORT_ITEM = 60
# How many rows may lie between options and a closing question, by how plainly they are options.
_REACH_OF_PLAIN, _REACH_OF_OFFERED, _REACH_OF_NAMED = 3, 16, 40


def list_features(pairing: ListPairing) -> Iterator[Features]:
    query, listing, traits = pairing.query, pairing.listing, traits_of(pairing.listing)
    after = len(listing.rows) - 1 - pairing.findings[0].last_row.index
    yield {
        "items-ask": query.form is not Asks.STEM and not traits.is_named and traits.holds_questions,
        "criteria": traits.is_table
        and not traits.is_lettered
        and cues.CRITERION.fills(traits.first_column)
        and traits.first_column.strip(" |") not in query.words,
    }
    is_pointed = names_items(query, listing)
    yield {
        "question-mark": query.has_question_mark,
        "lettered": traits.is_lettered,
        "names-items": is_pointed,
        "buried": after > NEAR_THE_END,
    }
    if pairing.pattern == ABOVE:
        below = listing.rows[listing.last.index + 1 :][:NEAR_THE_END]
        yield _shape_under_question(query, listing, below)
        yield _words_over_list(query, listing, below, is_pointed)
    else:
        between = listing.rows[listing.last.index + 1 : query.row.index]
        yield _shape_over_question(listing, between, after)
        yield _words_under_list(query, listing, between, is_pointed)


def _shape_under_question(query: Query, listing: ItemList, below: Sequence[Row]) -> Features:
    traits = traits_of(listing)
    row, lead, outer = query.row, listing.lead, listing.outer
    is_bridged = row is not lead or bool(query.rest)
    is_introduced = is_bridged and lead and (lead.ends_with_colon or lead.is_title)
    if traits.is_lettered or traits.is_announced or cues.EXAMPLES.within(traits.lead_words):
        is_introduced = False
    is_titled = all(head.folded[:1] in "*`" for head in traits.heads)
    is_stated = all(head.folded.rstrip()[-1:] in (".", "。") for head in traits.heads)
    is_brief = all(len(head.body) <= _SHORT_ITEM for head in traits.heads) and not is_stated
    ends = not below or any(map(turns_to_reader, below[:CLOSING_ROWS]))
    items = outer.listing.items[:8] if outer and outer.head is row else []
    siblings = (item for item in items if item is not outer)
    return {
        "list-follows": listing.first.index - row.index <= 2 and not is_introduced,
        "introduced": is_introduced,
        "numbered": listing.family == "number",
        "parallel": is_titled or is_brief,
        "heading": row.level and query.form is not Asks.TOPIC,
        "ends-message": ends,
        "in-a-round": row.marker_name and any(item.head.has_question for item in siblings),
    }


def _words_over_list(
    query: Query, listing: ItemList, below: Sequence[Row], is_pointed: bool
) -> Features:
    form, words, row, traits = query.form, query.words, query.row, traits_of(listing)
    if form is Asks.STEM:
        return {"stem": True, "joined-by-and": traits.is_joined_by_and}
    if form is Asks.TOPIC:
        closing = (read_query(one) for one in below[:CLOSING_ROWS])
        is_hinted = any(one and one.form is Asks.BIDDING for one in closing)
        return {"reply-hint": is_hinted, "no-pick": not is_hinted}
    is_bridged = row is not listing.lead or bool(query.rest)
    is_announced = is_bridged and traits.is_announced
    is_account = traits.is_account and (is_bridged or form is not Asks.PICK)
    is_account = is_account and listing.family != "key"
    is_offered = is_announced or traits.offers_itself or (traits.is_lettered and not is_account)
    is_personal = cues.SECOND_PERSON.within(words)
    is_which = form is Asks.PICK or cues.WHICH.within(words)
    is_put = is_personal or is_which or cues.ADDRESSED.within(words)
    is_closed = form is Asks.YES_NO and not cues.THESE.within(words)
    return {
        "bidding": form is Asks.BIDDING,
        "picks": is_which,
        "second-person": is_personal,
        "announced": is_announced,
        "offers-itself": traits.offers_itself,
        "yes-and-no": form is Asks.YES_NO and traits.count_opening(cues.YES_OR_NO) > 1,
        "impersonal": form is Asks.OPEN
        and not is_put
        and (row.level or cues.PLAIN_WH.within(words)),
        "yes-or-no": is_closed and not (is_offered and is_put and len(below) <= CLOSING_ROWS),
        "own-alternatives": form is Asks.EITHER and not (is_offered or is_pointed),
        "opinion": not is_offered and cues.OPINION.within(words),
        "rhetorical": query.is_rhetorical and not traits.offers_itself,
        "account": is_account,
        "unmarked": listing.family == "bullet" and cues.REPLY_HINT.within(words),
        "remarks": not (is_offered or query.is_inviting) and traits.count_opening(cues.REMARK) > 1,
        "procedure": cues.PROCEDURE.within(words),
        "step": form is Asks.BIDDING and row.marker and row.marker.ordinal > 1,
    }


def _shape_over_question(listing: ItemList, between: Sequence[Row], after: int) -> Features:
    traits = traits_of(listing)
    distance = sum(row.kind != "rule" for row in between[: 2 * _REACH_OF_NAMED + 1])
    is_offered = traits.looks_like_options
    reach = _REACH_OF_OFFERED if is_offered else _REACH_OF_PLAIN
    if traits.is_named:
        reach = _REACH_OF_NAMED
    if listing.first.level:
        reach *= 2
    return {
        "question-follows": distance == 0,
        "distant": not is_offered and any(row.level or row.marker for row in between[:reach]),
        "remote": distance > reach,
        "ends-message": after < CLOSING_ROWS,
    }


def _words_under_list(
    query: Query, listing: ItemList, between: Sequence[Row], is_pointed: bool
) -> Features:
    form, words, traits = query.form, query.words, traits_of(listing)
    lead, is_offered = traits.lead_words, traits.is_offered
    is_hinted = form is Asks.BIDDING and cues.REPLY_HINT.within(words)
    is_these = cues.THESE.within(words) or (form is Asks.PICK and cues.SEVERAL.within(words))
    is_these = is_these and form is not Asks.EITHER
    is_pair = len(listing.items) == 2 and " either " in words
    noun = which_noun(words)
    is_same = bool(noun) and noun.removesuffix("s") in lead + traits.first_column
    is_picking = form in (Asks.PICK, Asks.BIDDING) or bool(noun) or cues.WHICH.within(words)
    is_invited = query.is_inviting and is_offered
    is_taste = query.is_inviting or cues.PREFERENCE.within(words)
    offers_rest = form is Asks.EITHER and _offers_the_rest(query, listing, is_offered)
    said = [s for row in [*between[:8], query.row] if row.is_prose for s in row.sentences]
    is_decided = any(cues.DECIDES.within(one.words) for one in said)
    is_gone = not traits.is_named and cues.SET_ASIDE.within(lead) and not cues.RESTORE.within(words)
    # "I renamed these:" tells of work done. "I found these:" presents them instead.
    is_reported = cues.WORK_DONE.within(lead) and not cues.PRESENTS.within(lead)
    is_done = not is_offered and (traits.is_account or is_reported)
    return {
        "bidding": form is Asks.BIDDING and (is_taste or is_hinted),
        "unmarked": is_hinted and listing.family == "bullet",
        "picks": is_picking,
        "invites": is_invited and not is_picking,
        "points-at-list": is_these,
        "same-noun": is_same,
        "offers-the-rest": offers_rest,
        "announced": traits.is_announced,
        "offers-itself": traits.offers_itself,
        "no-pick": not (is_picking or is_these or is_invited or form is Asks.UNKNOWN),
        "yes-or-no": form is Asks.YES_NO and not (is_these and (is_offered or is_pair)),
        "own-subject": not (is_these or is_pointed or is_same or offers_rest or is_hinted)
        and _has_own_subject(query, traits, noun, is_adjacent=not between),
        "rhetorical": query.is_rhetorical,
        "account": is_done and not is_gone and not cues.RESTORE.within(words),
        "set-aside": is_gone,
        "decided": is_decided and (form is not Asks.PICK or noun),
    }


def _has_own_subject(query: Query, traits: Traits, noun: str, is_adjacent: bool) -> bool:
    """Whether a question that does not name the list is about something else."""
    lead, words, is_offered = traits.lead_words, query.words, traits.is_offered
    if query.form is Asks.UNKNOWN:
        return not (traits.looks_like_options and is_adjacent)
    if query.is_inviting or cues.PREFERENCE.within(words):
        # "Which model do you prefer?" is not about "these columns".
        if cues.OWN_TOPIC.within(words) or (traits.are_figures and cues.OPTION_WORD.within(words)):
            return not (is_offered or cues.PRESENTS.within(lead))
        is_other_kind = cues.NAMES_ITEMS.within(lead) or not cues.PRESENTS.within(lead)
        return bool(noun and lead) and not is_offered and is_other_kind
    return not (is_offered and is_adjacent if noun else is_offered or cues.PRESENTS.within(lead))


def markers_asked_about(query: Query, listing: ItemList) -> set[str]:
    """The markers of the list's items that the question names."""
    names = {item.head.marker_name.upper() for item in listing.items if item.head.marker_name}
    return names and names & markers_named(query.excerpt.folded)


def names_items(query: Query, listing: ItemList) -> bool:
    """Whether the question names two of the items, by marker or by a word that only one has."""
    has_or = any(cues.OR.within(sentence.linked_words) for sentence in query.sentences)
    if not (has_or or query.form is Asks.UNKNOWN):
        return False
    if len(markers_asked_about(query, listing)) > 1:
        return True
    words = _WORD.findall(query.excerpt.text[:600].lower())
    asked = {word for word in words if not cues.FILLER.spells(word)}
    titles = [set(_WORD.findall(head.folded[:60].lower())) for head in traits_of(listing).heads]
    own = [title.difference(*(other for other in titles if other is not title)) for title in titles]
    # A word or two in common with a long list is chance.
    return has_or and sum(not asked.isdisjoint(words) for words in own) >= max(2, len(own) - 1)


def closing_features(finding: Finding, listing: ItemList) -> Features:
    """What the first question below a list says of it. That decides what the options are."""
    below = listing.rows[listing.last.index + 1 : finding.last_row.index + 1 + CLOSING_ROWS]
    query = next((read_query(row) for row in below if row.has_question), None)
    if query is None or query.row.marker:
        return {}
    traits, above = traits_of(listing), read_query(finding.ask.row) or query
    split = split_alternatives(query.excerpt.text[:700])
    parts = [markers_named(fold(part.text)) for part in split.parts] if split else []
    is_about_list = query is above or len(markers_asked_about(query, listing)) > 1
    is_different = split and len(parts) != len(listing.items) and not split.has_escape
    is_afterthought = cues.OR.opens(query.sentences[-1].linked_words)
    is_combined = is_different or any(len(names) > 1 for names in parts)
    is_advised = any(cues.RECOMMENDS.within(s.words) for row in below for s in row.sentences)
    is_choice = is_advised or traits.is_named or traits.offers_itself or above.form is Asks.PICK
    is_whole = query.form is Asks.YES_NO and cues.WHOLE_PLAN.within(query.words)
    is_factual = above.form is Asks.OPEN and not cues.DELIBERATES.within(above.words)
    is_bridged = above.row.index < listing.first.index - 1
    return {
        "other-options": is_about_list and parts[1:] and is_combined and not is_afterthought,
        "taken-whole": is_whole and not (is_choice or any(traits.links(cues.JOINER))),
        "asked-below": query.form is Asks.PICK and is_factual and is_bridged,
    }


def _offers_the_rest(query: Query, listing: ItemList, is_offered: bool) -> bool:
    """Whether it proposes an item and leaves the others open: "Option 1, or something else?"."""
    if is_offered and any(cues.OR_RATHER.within(one.linked_words) for one in query.sentences):
        return True
    named = len(markers_asked_about(query, listing))
    return named > 1 or (named == 1 and (is_offered or cues.OPTION_WORD.within(query.words)))
