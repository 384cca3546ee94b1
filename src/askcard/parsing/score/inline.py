"""The features of alternatives inside a sentence."""

from askcard.parsing.candidates.inline import InlinePairing
from askcard.parsing.candidates.queries import is_further_question
from askcard.parsing.phrases import cues, words_of

_FIRM = ("marked-inline", "or-between-clauses", "spelt-out")


def inline_features(pairing: InlinePairing) -> dict[str, object]:
    query, split, row = pairing.query, pairing.split, pairing.query.row
    below = [one for one in pairing.below if one.is_prose]
    later = [*query.rest, *(sentence for one in below for sentence in one.sentences)]
    reply = later[0].words if later and not later[0].is_question else ""
    is_personal = cues.SECOND_PERSON.within(query.words)
    is_left_open = any(cues.LEAVES_OPEN.within(sentence.words) for sentence in later[:4])
    is_settled = cues.DECIDES.within(reply) or (not is_personal and cues.WORK_DONE.within(reply))
    questions = [s for one in below for s in one.sentences if s.is_question]
    is_asked = pairing.findings[-1].sequel or any(one.is_question for one in query.sentences)
    is_echoed = not is_personal and any(reply.startswith(words_of(p.text)) for p in split.parts)
    return {
        "question-mark": is_asked,
        "bidding": not is_asked,
        split.joint: True,
        "ends-message": len(pairing.below) <= 1,
        "second-person": is_personal,
        "heading": row.level and pairing.below,
        "listed": row.marker and row.index,
        "told-on": len(later) > 2 and not is_personal,
        "superseded": any(
            not (is_further_question(one) or cues.OR.within(one.linked_words)) for one in questions
        ),
        "any-of-them": split.joint not in _FIRM and _is_any_of_them(split.joint, split.before_or),
        "one-alternative": len({part.text for part in split.parts}) < 2,
        "rhetorical": query.is_rhetorical and bool(later or not is_personal),
        "answered": not is_left_open and (cues.ANSWER.opens(reply) or is_settled or is_echoed),
        "looked-up": not is_left_open and cues.LOOKS_IT_UP.opens(reply),
    }


def _is_any_of_them(joint: str, words: str) -> bool:
    """As in "any errors or warnings" and in "drop rows that are blank or repeated"."""
    if joint == "or-between-actions":
        return cues.CONDITION.within(words) or cues.ANYTHING.within(words)
    return any(cue.within(words) for cue in (cues.ANY, cues.CONDITION, cues.WANTS_WORDS))
