"""Alternatives inside a sentence: "Should I drop the rows or fill them?"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from askcard.parsing.candidates.audience import is_vague
from askcard.parsing.candidates.pairing import Alternative, Finding, Pairing
from askcard.parsing.candidates.queries import Asks, Excerpt, Query, continues, form_of, which_noun
from askcard.parsing.phrases import compiled, cues, is_english, linked_words_of, words_of
from askcard.parsing.source import fold
from askcard.parsing.structure.labels import is_other_option
from askcard.parsing.structure.rows import Row, closing_rows
from askcard.parsing.structure.sentences import Sentence, mask, mask_brackets

INLINE = "inline-choice"
FIRM_JOINTS = ("or-between-clauses", "spelt-out")
_LONGEST_QUESTION = 700
_MARKER = re.compile(
    r"(?<![\w)\]])(?:[(\[]([A-Za-z]|\d)[)\]]|([A-Ha-h]|\d)(?:\)|(?<=[A-H]):)|([①-⑨]))"
    r"(?!\w?[(\[]|(?<=\])[a-z])"
)
_BREAK = re.compile(r":\s|:(?=[^\x00-\x7f])|\s?[—–]+\s?|\s--?\s|\?\s*(?=\w)")
_DASHED = re.compile(r".?[—–]\s?([^—–]+\sor\s[^—–]+)[—–]")
_COMMA = re.compile(r",(?!\d{3})\s*|、")
_EDGES = " \n,;:?.!—–，；：？。、؟،¿"


class MaskedText(NamedTuple):
    """Text as it was written, and `masked`: the same, folded, with code and brackets blanked."""

    text: str
    masked: str

    @classmethod
    def of(cls, text: str) -> "MaskedText":
        pieces = re.split(r"(`[^`]*`)", " ".join(text.split()))
        text = "".join(piece if piece[:1] == "`" else piece.replace("**", "") for piece in pieces)
        return cls(text, mask_brackets(mask(fold(text))))

    def cut(self, start: int = 0, end: int | None = None) -> "MaskedText":
        return MaskedText(self.text[start:end], self.masked[start:end])

    def split(self, pattern: re.Pattern[str]) -> list["MaskedText"]:
        cuts = [(0, 0), *(m.span() for m in pattern.finditer(self.masked)), (len(self.text), 0)]
        return [self.cut(start, end) for (_, start), (end, _) in pairwise(cuts)]

    @property
    def words(self) -> str:
        return words_of(self.masked)

    @property
    def label(self) -> str:
        return self.text.strip(_EDGES)


class Split(NamedTuple):
    """A question cut at its "or". `joint` names the feature that says how firm the cut is."""

    parts: Sequence[Alternative]
    joint: str
    is_any_of_them: bool = False  # whether the question is if any of them holds, not which
    has_escape: bool = False  # whether it also offered "something else"


@dataclass(eq=False)
class InlinePairing(Pairing):
    query: Query
    split: Split


# Where a word ends. Scripts without spaces need no more than the phrase.
_END = r"(?:(?![\w'/-])|(?<=[\u3040-\u9fff]))"
_OR = rf"(?:(?:^|[\s,;?—–]+)<OR>{_END}|[\s,;?、]*(?=[\u3040-\u9fff])<OR>),?\s*"
_IDIOM = r"(?:\d\S*|\bone|\btwo|\bthree)(?:\s\w+)?\sor\s<BOUND>\b|\b<OR>\s<NO_ALTERNATIVE>\W*$"
_IDIOM += r"|(?<!,)\s<OR>\s<LIKE_IT>\s\w"
_CLAUSE_START = r"(?:^|[,;:—–]|\s-\s)\W{0,6}(?:(?:and|so|but|now|next|also|then)\s)?"
_OPENER = rf"{_CLAUSE_START}(?:<PROPOSAL>|<OFFER>){_END}[\s:,]*"
_STATED = rf"{_CLAUSE_START}\**(?:<PROPOSAL>|<CHOOSE>){_END}"
_NEW_CLAUSE = rf"(?:(?:maybe|perhaps|else|alternatively),?\s)?(?:<OFFER>|<RATHER>){_END}\s*"


def inline_choices(rows: Sequence[Row]) -> Iterator[Pairing]:
    """A pairing for each sentence in the closing paragraphs that holds alternatives."""
    for row in closing_rows(rows):
        below = rows[row.index + 1] if row is not rows[-1] else None
        is_asked = row.has_question or (below and below.has_question)
        if not is_asked and (below or row.marker):
            continue
        for sentences in _groups(row):
            query = Query(row, sentences, Asks.EITHER)
            sequel = None if query.rest else _sequel(sentences[-1], below)
            if choice := inline_choice(query, sequel):
                yield choice


def inline_choice(query: Query, sequel: Excerpt | None = None) -> InlinePairing | None:
    """The query with the alternatives that it holds, if it holds any."""
    row, first = query.row, query.sentences[0]
    if first.is_question:
        text = f"{query.excerpt.text} {sequel.text if sequel else ''}"
    elif sequel or len(query.sentences) > 1 or form_of(first) is Asks.BIDDING:
        text = row.body[first.start : first.end]
    else:
        return None
    if len(text) > _LONGEST_QUESTION or not (split := split_alternatives(text)):
        return None
    finding = Finding(query.excerpt, inline=split.parts, sequel=sequel, last=sequel and sequel.row)
    return InlinePairing(INLINE, [finding], query, split)


def _groups(row: Row) -> list[list[Sentence]]:
    """Each sentence that may hold alternatives, with its neighbours that belong to it."""
    groups: list[list[Sentence]] = []
    for sentence in row.sentences[-8:]:
        above = groups[-1][-1] if groups and groups[-1][-1].end == sentence.start else None
        if above and _goes_on(above, sentence):
            groups[-1].append(sentence)
        elif sentence.is_question or compiled(_STATED).search(sentence.masked[:60]):
            groups.append([sentence])
    return groups


def _goes_on(above: Sentence, question: Sentence) -> bool:
    """Whether the two ask one thing: "Which one? Should I A or B?", "I can do A or B. Which?"."""
    words, has_or = question.words, cues.OR.within(question.linked_words)
    if not above.is_question:
        is_taste = cues.PREFERENCE.within(words) or cues.INVITATION.within(words)
        return is_taste and not (which_noun(words) or has_or) and bool(form_of(question))
    if not question.is_question or continues(above, question):
        return question.is_question
    if form_of(above) not in (Asks.PICK, Asks.OPEN) or form_of(question) is Asks.OPEN:
        return False
    is_repeated = " ".join(words.split()[1:4]) in above.words and " what " not in above.words
    if is_repeated or (" | where " in above.words and cues.PLACES_IT.opens(words)):
        return True  # "How did you get it? Did you get it by pip or by conda?"
    # After "Which one?", "Are you in a script or in a notebook?" is a question of its own.
    is_offer = compiled(_OPENER).search(question.masked) is not None
    if is_vague(above.words):
        return is_offer or not cues.WHICH.within(above.words)
    return cues.HOW_TO_GO_ON.within(above.words)


def _sequel(above: Sentence, below: Row | None) -> Excerpt | None:
    """The question that opens the next row, if it goes on from this one."""
    if not (below and below.has_question) or below.marker:
        return None
    first = below.sentences[0]
    follows = cues.OR.opens(first.linked_words) if above.is_question else _goes_on(above, first)
    return Excerpt(below, 0, first.end) if follows and first.is_question else None


def marked_alternatives(text: str) -> list[Alternative]:
    """The alternatives of "(a) by month, (b) by year or (c) at random" or "[S] Save [Q] Quit"."""
    if len(_MARKER.findall(fold(text))) < 2:
        return []
    whole = MaskedText.of(text)
    marks = list(_MARKER.finditer(mask(fold(whole.text))))
    names = [mark[1] or mark[2] or str(ord(mark[3]) - ord("①") + 1) for mark in marks]
    run = "".join(names)
    are_keys = run.isupper() and len(set(run)) == len(run) and all(m[0][0] == "[" for m in marks)
    is_counted = "abcdefgh".startswith(run.lower()) or "123456789".startswith(run)
    if len(names) < 2 or not (are_keys or is_counted):
        return []
    ends = [*(mark.start() for mark in marks[1:]), whole.masked.rfind("?", marks[-1].end())]
    labels = [
        whole.cut(mark.end(), end if end > 0 else None).label
        for mark, end in zip(marks, ends, strict=True)
    ]
    joiner = compiled(r"(?:[\s,;?]+|(?=[\u3040-\u9fff]))(?:<OR>|<SHORT_OR>)(?:\s<OFFER>)?$")
    is_choice = joiner.search(labels[-2]) or cues.PICK.within(whole.cut(0, marks[0].start()).words)
    labels = [
        _without_opener(MaskedText.of(joiner.sub("", one))).label.strip("|/ ") for one in labels
    ]
    is_whole = all(labels) and not cues.AND.spells(labels[-2].split()[-1])
    return list(map(Alternative, labels, names)) if is_whole and (is_choice or are_keys) else []


def in_cell(cell: str) -> list[Alternative]:
    """The alternatives of a table cell such as "mean / median"."""
    parts = MaskedText.of(cell).split(compiled(rf"\s/\s|<br\s?/?>|;|{_OR}|,\s"))
    plain = [Alternative(part.label) for part in parts if part.label]
    return marked_alternatives(cell.replace("<br>", " or ")) or (plain if len(plain) > 1 else [])


def split_alternatives(text: str) -> Split | None:
    """The question cut at each "or" that may part alternatives. None if it has none."""
    if marked := marked_alternatives(text):
        return Split(marked, "marked-inline")
    words = linked_words_of(mask(fold(text)))
    # "o" is "or" in MaskedTextish and Italian, but "the" in Portuguese; "of" is "or" only in Dutch.
    is_doubtful = not is_english(words) and cues.SHORT_OR.within(words)
    languages = cues.TELLTALE.languages_in(words) if is_doubtful else ()
    if not (languages or cues.OR.within(words)):
        return None
    whole = MaskedText.of(text)
    whole = whole.cut(0, whole.masked.rfind("?") if "?" in whole.masked else None)
    if tail := compiled(r"\s?(?:[—–;]|\s--?)\s?<WHICH_NOUN>\b(?!.*\sor\s)").search(whole.masked):
        whole = whole.cut(0, tail.start())  # "I can do A or B - which first?"
    either = compiled(_OR.replace("<OR>", f"(?:<OR>|{cues.SHORT_OR.source(languages)})"))
    masked = compiled(_IDIOM).sub(lambda idiom: "~" * len(idiom[0]), whole.masked)
    joints = [joint for joint in either.finditer(masked) if joint.start()]
    if not joints:
        return None
    # A firm "or" parts the alternatives. The others then lie inside them.
    firm = [joint for joint in joints if _is_firm(joint)]
    joints = firm or joints
    head, start = _head(whole.cut(0, joints[0].start()))
    if head == "which" and (aside := _DASHED.match(whole.masked, max(start - 2, 0))):
        whole = whole.cut(0, max(aside.end(1), joints[-1].end()))  # "Which - A or B - is it?"
    cuts = [(0, start), *(joint.span() for joint in joints), (len(whole.text), 0)]
    first, *others = (whole.cut(start, end) for (_, start), (end, _) in pairwise(cuts))
    is_clause = _opens_clause(others[0]) or "?" in joints[0][0]
    series = _series(first)
    are_actions = all(_opens_with_verb(one) or _opens_clause(one) for one in series[1:])
    first, *middle = series if are_actions or not is_clause else [first]
    others = [*map(_without_opener, [*middle, *others])]
    have_verbs = all(_opens_with_verb(one) or _is_escape(one) for one in others)
    if is_clause or (firm and not middle):
        joint = "or-between-clauses"
    elif head == "which":
        joint = "spelt-out"
    elif have_verbs and _opens_with_verb(first, is_likely=head == "offer"):
        joint = "or-between-actions"
    elif not compiled(r"\b(?:or|vs|versus)\b").search(joints[0][0]):
        # Only English is known well enough to find where the first alternative starts.
        joint = "or-inside-a-phrase" if cues.WH.within(first.words) else "or-between-names"
    else:
        first, joint = _parallel_part(first, others[0], head)
    parts = [part for part in [first, *others] if part.label and not _is_escape(part)]
    labels = [compiled(r"\s*<QUESTION_TAIL>$").sub("", part.label) or part.label for part in parts]
    # Two verbs may share what follows them: "change or add anything".
    before_or = whole.cut(start, joints[-1].start() if " " in first.label else None).words
    is_any = _is_any_of_them([first, *others], joint, before_or)
    return Split([*map(Alternative, labels)], joint, is_any, len(parts) <= len(others))


def _is_any_of_them(parts: Sequence[MaskedText], joint: str, before_or: str) -> bool:
    """Whether it asks if any part holds: "any errors or warnings", "rows that are blank or odd"."""
    has_any = any(" any" in part.words for part in parts)
    if has_any and all(cues.OPEN_ENDED.within(part.words) for part in parts):
        return True
    if joint == "or-between-actions":
        return cues.CONDITION.within(before_or) or cues.ANYTHING.within(before_or)
    signs = (cues.ANY, cues.CONDITION, cues.WANTS_WORDS)
    return joint not in FIRM_JOINTS and any(cue.within(before_or) for cue in signs)


def _is_firm(joint: re.Match[str]) -> bool:
    """Whether this "or" surely parts alternatives: it follows a pause, or opens a clause."""
    rest = joint.string[joint.end() :]
    is_paused = joint[0].lstrip()[:1] in ",;?—–"
    is_decisive = bool(cues.DECISIVE_OR.pattern.search(joint[0]))
    return is_paused or is_decisive or _opens_clause(MaskedText(rest, rest))


def _opens_clause(part: MaskedText) -> bool:
    return bool(compiled(_NEW_CLAUSE).match(part.masked)) or cues.INVERSION.opens(part.words)


def _without_opener(part: MaskedText) -> MaskedText:
    opener = compiled(_NEW_CLAUSE).match(part.masked)
    return part.cut(opener.end()) if opener and part.cut(opener.end()).label else part


def _head(first: MaskedText) -> tuple[str, int]:
    """What opens the alternatives ("offer", "which" or ""), and where the first one starts."""
    start = max((mark.end() for mark in _BREAK.finditer(first.masked[:-1])), default=0)
    if opener := compiled(_OPENER).search(first.cut(start).masked):
        return "offer", start + opener.end()
    earlier = [*compiled(_OPENER).finditer(first.masked, 0, start)]
    if earlier and not first.masked[:start].rstrip().endswith((":", "?")):
        return "offer", earlier[-1].end()  # The dash only opens an aside.
    if cues.WH.within(first.words) or cues.PICK.within(first.words) or earlier:
        comma = _COMMA.search(first.masked)
        if start or comma:
            return "which", start or (comma.end() if comma else 0)
    elif opener := compiled(rf"\s(?=do you |would you )<OFFER>{_END}\s*").search(first.masked):
        return "offer", opener.end()  # "With that done do you want ..."
    frame = _COMMA.search(first.masked, start)  # "For the blanks, zero or the mean?"
    return "", frame.end() if frame and cues.SUBORDINATE.opens(first.cut(start).words) else start


def _series(first: MaskedText) -> list[MaskedText]:
    """The parts of "a, b" before "or c". A comma that opens a remark parts nothing."""
    parts = first.split(_COMMA)
    is_remark = any(cues.SUBORDINATE.opens(linked_words_of(part.masked)) for part in parts)
    # Other languages also put a comma before a clause, so their parts must be short.
    is_terse = "、" in first.masked or all(len(part.text.split()) <= 2 for part in parts[1:])
    is_terse = is_terse and (" " in first.masked or "、" in first.masked)
    return parts if not is_remark and (first.masked.isascii() or is_terse) else [first]


def _opens_with_verb(part: MaskedText, is_likely: bool = False) -> bool:
    words = part.words.split()[1:-1]
    if len(words) == 0 or cues.FUNCTION_WORD.spells(words[0]):
        return False
    has_object = len(words) > 1 and cues.OBJECT.spells(words[1])
    return is_likely or has_object or cues.VERB.opens(part.words)


def _parallel_part(first: MaskedText, second: MaskedText, head: str) -> tuple[MaskedText, str]:
    """Of "fill it with the mean" before "or the median", the part that matches: "the mean"."""
    words = list(re.finditer(r"\S+", first.masked))
    others = second.masked.lower().split()
    if not (words and others) or cues.WH.opens(first.words):
        return first, "or-inside-a-phrase"
    is_framed = head == "offer" or cues.COPULA.opens(first.words)
    starts = [word.start() for word in words if word[0].lower() == others[0]]
    if starts and cues.FUNCTION_WORD.spells(others[0]):
        return first.cut(starts[-1]), "or-between-like-phrases"
    if cues.AUXILIARY.opens(first.words) and not is_framed:
        return first, "or-inside-a-phrase"
    keeps_word = cues.GOVERNS.spells(others[0])  # "as a script or in a notebook"
    starts = [
        (a if keeps_word else b).start()
        for a, b in pairwise(words)
        if cues.GOVERNS.spells(a[0].lower())
    ]
    if starts and len(first.cut(starts[-1]).masked.split()) <= 4:
        return first.cut(starts[-1]), "or-between-names"
    is_rhyme = len(others) == 1 and words[-1][0].endswith(others[0][-2:])  # "daily or weekly"
    if is_rhyme or (cues.COPULA.opens(first.words) and len(others) <= 2 < len(words)):
        return first.cut(words[-len(others)].start()), "or-between-names"
    is_short = max(len(words), len(others)) <= (4 if is_framed else 3)
    return first, "or-between-names" if is_short else "or-inside-a-phrase"


def _is_escape(part: MaskedText) -> bool:
    """Whether the text box stands for it, as for "something else" or "a different approach"."""
    return cues.ESCAPE.within(part.words) or is_other_option(part.label)
