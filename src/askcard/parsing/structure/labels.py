"""An option's label and description, and what the label says about itself."""

import re
from typing import NamedTuple

from askcard.parsing.phrases import compiled, cues, words_of
from askcard.parsing.source import fold
from askcard.parsing.structure.sentences import mask, mask_brackets, split_sentences

_LONGEST_LABEL = 100
_EMPHASISED = re.compile(r"(\*\*\*|\*\*|__|\*)(?=\S)((?:(?!\1).)+)\1", re.DOTALL)
_SEPARATOR = re.compile(r"-(?<=\s-)-?\s|–(?<=\s–)\s|→(?<=\s→)\s|——?|:(?:\s|(?=[^\x00-\x7f]))")
_LEADING_SEPARATOR = re.compile(r"\s*(?:[:。]|\.(?!\S)|[—–→]+|-+(?=\s))\s*")
_BRACKET = re.compile(r"(\*{0,2})[(\[]([^()\[\]]{1,120})[)\]]\1")
_WITHIN_BRACKETS = re.compile(r"[,;:—]|\s[-–]\s")
_TAIL = re.compile(r"(?:<-+|←|—|–|,| -+ |⭐|✅|👈)[^—–←,]{0,40}$")
_PREFIX = re.compile(r"[^:]{1,24}:(?:\*\*)?\s*")
_BOLD_THEN_ASIDE = re.compile(r"\*\*[^*]*\*\*\s?\(.*\)[?.]?\s*")
_ASIDE = re.compile(r"\s?\([^()]{1,40}\)")
_EMPTY_BOLD = re.compile(r"\*\*[\s:：.—-]{0,4}\*\*(?!\*)\s*")
_AMOUNT = r"(?:<DATE_WORD>\s)?[-−<>~]?[$€£¥]?\d[\d,.:/-]*[^\s*:]{0,3}"
_RANGE_WORD = r"\b(?:<DATE_WORD>|(?-i:[A-Z]))"
_RANGE_START = rf"(?:\d\S{{0,3}}(?:\s\w{{1,7}})?|{_RANGE_WORD})$"
_RANGE_END = rf"(?:{_AMOUNT}(?:\s\w+){{0,2}}|{_RANGE_WORD})\s*(?:$|[(:,*—–]|-\s)"
_STAR = "⭐"


class Label(NamedTuple):
    text: str
    description: str = ""
    recommended: bool = False


def is_other_option(label: str, question: str = "") -> bool:
    """Whether the label only stands for the text box, as "Other (please specify)" does.

    Under a `question` that sorts things into categories, a plain "Other" is one of them.
    """
    words = words_of(label)
    if cues.DESCRIBE_IT.within(words) and cues.UNNAMED.within(words[: words.find(" |", 2) + 2]):
        return True
    if not cues.OTHER.fills(words_of(mask(fold(label)).replace("/", ","))):
        return False
    if not cues.LEFTOVER.fills(words) or cues.OTHER_ASIDE.within(words):
        return True
    is_counted = any(map(str.isdigit, words))  # "Other (212 rows)"
    is_named = re.search(rf"[\w,] \W?{re.escape(words.split()[1].title())}\b", question)
    return not (is_counted or is_named or cues.CATEGORY.within(words_of(question)))


def says_only_other(label: str) -> bool:
    """Whether hiding the label hides nothing else, such as a hint at what to type."""
    clauses = words_of(fold(label).replace("/", ",")).split("|")
    each = (f" |{clause}| " for clause in clauses if clause.strip())
    return all(cues.OTHER.fills(words) or cues.OTHER_ASIDE.fills(words) for words in each)


def is_marked_recommended(label: str) -> bool:
    """Whether the label carries a mark such as "(Recommended)"."""
    return take_mark(label)[2]


def is_bold_with_aside(folded: str) -> bool:
    return _BOLD_THEN_ASIDE.fullmatch(folded) is not None


def read_label(line: str) -> Label:
    """Read an option's first line, after its marker. The label may come out empty."""
    line, aside, recommended = take_mark(_without_joiners(line.strip()))
    if empty := _EMPTY_BOLD.match(line):
        line = line[empty.end() :]
    label, description = _split(line)
    label = unwrap(label).rstrip(":：")
    if description and label[:1] in "(（" and _ASIDE.fullmatch(fold(label)):
        # "**Option A (quick):** Patch it"
        words, description = _split(description)
        label = f"{unwrap(words)} {label}"
    label = _without_joiners(label)
    if label[-1:] == "." and label.count(". ") == 0 and label[-2:-1] != ".":
        label = label[:-1]
    return Label(label, " ".join(filter(None, [aside, description])), recommended)


def unwrap(text: str) -> str:
    """`text` on one line, without the emphasis that wraps it, or all of it but an aside."""
    text = " ".join(text.split())
    match = _EMPHASISED.match(text)
    if match is None:
        # Bold that a streaming message has not closed yet.
        return text[2:].strip() if text.startswith("**") and text.count("**") == 1 else text
    rest = text[match.end() :]
    is_aside = not rest or mask_brackets(fold(rest)).replace("~", "").strip(" ?:.") in ("", "()")
    return match[2].strip() + rest if is_aside else text


def _without_joiners(line: str) -> str:
    """Without the "or" and the punctuation that make a list into one sentence."""
    start = compiled(r"<JOINER>,?\s+").match(line)
    end = compiled(r"[,;，、?？](?:\s?<JOINER>)?$").search(line, max(len(line) - 12, 1))
    return line[start.end() if start else 0 : end.start() if end else None]


def take_mark(line: str) -> tuple[str, str, bool]:
    """The line without its "(recommended)", what else the brackets held, and if it had one."""
    if not cues.MARK_HINT.pattern.search(line.lower()):
        return line, "", line.count(_STAR) == 1
    masked = mask(fold(line))
    for match in _BRACKET.finditer(masked):
        first, *others = _WITHIN_BRACKETS.split(match[2])
        if not others and _is_mark(first):
            return _cut(line, *match.span()), "", True
        if any(map(_is_mark, [first, *others[-1:]])) or cues.QUALIFIED_MARK.opens(words_of(first)):
            return _cut(line, *match.span()), line[match.start(2) - 1 : match.end(2) + 1], True
    tail = _TAIL.search(masked, max(len(masked) - 44, 0))
    if tail and _is_mark(tail[0].lstrip("<-")):
        return _cut(line, *tail.span()), "", True
    prefix = _PREFIX.match(masked)
    if prefix and _is_mark(prefix[0]) and prefix.end() < len(line):
        return _cut(line, *prefix.span()), "", True
    return line, "", line.count(_STAR) == 1


def _is_mark(text: str) -> bool:
    return cues.MARK.is_all_of(words_of(text))


def _cut(line: str, start: int, end: int) -> str:
    # Bold that opened or closed inside the mark must still do so.
    bold = "**" if line.count("**", start, end) % 2 else ""
    head, rest = line[:start].rstrip(), line[end:]
    return f"{head}{bold}{rest.lstrip() if head == '**' else rest}".strip()


def _is_in_range(masked: str, separator: re.Match[str]) -> bool:
    """Whether the separator is part of a range or a ratio: "18 - 64", "Mon - Fri", "80 : 20"."""
    before, after = masked[: separator.start()], masked[separator.end() :].lstrip()
    if ":" in separator[0] and not before.endswith(" "):
        return False
    before = before.strip("* ")
    if compiled(_AMOUNT).fullmatch(before) and compiled(_AMOUNT).match(after):
        return True
    return bool(compiled(_RANGE_START).search(before) and compiled(_RANGE_END).match(after))


def _split(line: str) -> tuple[str, str]:
    """Label and description, cut after a bold title, a separator or a first sentence."""
    masked = mask(fold(line))
    if skipped := _LEADING_SEPARATOR.match(masked):
        line, masked = line[skipped.end() :], masked[skipped.end() :]
    if title := _EMPHASISED.match(masked):
        aside = _ASIDE.match(masked, title.end())
        end = aside.end() if aside else title.end()
        if separator := _LEADING_SEPARATOR.match(masked, end):
            return line[:end], line[separator.end() :]
        if title[2][-1] in ":.!" or masked[title.end() :].lstrip()[:1] == "(":
            return line[: title.end()], line[title.end() :].strip()
    for separator in _SEPARATOR.finditer(mask_brackets(masked), 1, _LONGEST_LABEL):
        if masked.count("**", 0, separator.start()) % 2 == 0 and not _is_in_range(
            masked, separator
        ):
            return line[: separator.start()], line[separator.end() :].strip()
    end = split_sentences(fold(line))[0].end if len(line) > _LONGEST_LABEL else len(line)
    return line[:end], line[end:]
