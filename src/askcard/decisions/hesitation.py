"""Tells words that put a decision off from words that make it."""

import re

from askcard.decisions.text import fold

ADVICE = 'To leave a decision open with a note, answer "later: your note".'
OVERRULING = 'If that is your decision, answer "decided: your words".'

_GAP = r"(?:\s*[:,.;!]\s*|\s+-\s+|$)"
_LATER = re.compile(rf"(?:later|leave(?: it| this)? open(?: for now)?){_GAP}")
_DECIDED = re.compile(r"decided\s*:\s*(?=\S)")
# "I must check it" hesitates, and "the job must check it" decides.
_SPEAKER = r"(?:^|(?:i|we)(?:'m|'re)?\ ?)(?:still\ )?"
_PONDER = (
    r"(?:ask|check|think|decide|discuss|confirm|talk|find\ out|look\ into|sleep\ on|get\ back)"
)
_DOUBT = rf"""
    (?:(?:do\ |can\ ?|have\ )?not|(?:do|ca|have)n'?t)\ (?:\w+\ )?(?:sure|certain|decided?|know|say)
  | no\ (?:idea|clue)
  | unsure | uncertain | undecided | dunno | idk | tb[dc](?!-)
  | hm+ | to\ be\ (?:decided|determined)
  | {_SPEAKER}(?:needs?\ to|have\ to|must|should|will|'ll|let\ me|let's|still)\ {_PONDER}(?:ing)?
  | needs?\ more\ (?:time|info\w*|thought|research|data)
  | {_SPEAKER}(?:let's\ )?wait(?:ing)?\ (?:for|on|until)
  | (?:decide|revisit|ask\ me|come\ back)(?:\ \w+){{0,3}}\ (?:later|tomorrow|next\ week)
  | ^(?:ask|check\ with|talk\ to|discuss\ with)\ (?!the\ user|users?\b|for\b)\w+
  | ^(?:maybe|perhaps|pending|postpone|(?:it\ )?depends|later\b|skip(?:\ for\ now)?$|not\ yet$)
  | wei(?:ß|ss)\ (?:\w+\ ){{0,2}}nicht | nicht\ sicher | keine\ ahnung | sais\ pas | pas\ sûre?
  | no\ (?:lo\ )?sé | no\ estoy\ segur[oa] | não\ sei | nie\ wiem
"""
_DOUBT_WITHOUT_SPACES = "不确定|不知道|没想好|再说|待定|未定|わからない|分からない|わかりません"
_IN_DOUBT = re.compile(rf"\b(?:{_DOUBT})\b|\?$|{_DOUBT_WITHOUT_SPACES}", re.VERBOSE)
_ONLY_DOUBT = re.compile(rf"(?:(?:i'm|i\ am|i|but|still)\ )*(?:{_DOUBT})(?:\ yet)?\W*", re.VERBOSE)


def read_words(words: str, *, beside_a_pick: bool) -> tuple[str, bool]:
    """The words without "later:" or "decided:", and whether they leave the decision open.

    Beside a pick, a doubt that goes on ("not sure about the cost, but fine") is a rationale.
    """
    words = words.strip()
    folded = fold(words).replace("’", "'")
    if lead := _DECIDED.match(folded) or _LATER.match(folded):
        return words[lead.end() :], lead.re is _LATER
    if beside_a_pick:
        return words, bool(_ONLY_DOUBT.fullmatch(folded))
    return words, bool(_IN_DOUBT.search(folded))
