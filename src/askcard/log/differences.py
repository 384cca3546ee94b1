"""Says, in the person's terms, how a card differs from the one that they answered."""

from collections.abc import Iterable, Sequence

from askcard.log.entry import Grounds, LogEntry, LoggedAnswer, squeezed
from askcard.log.index import LogIndex
from askcard.model import Question, Request
from askcard.model.secrets import masked_text
from askcard.text.fingerprint import Fingerprint
from askcard.text.plaintext import shared_start
from askcard.text.wording import counted, with_header

# For each question that is asked now, the earlier answer that goes with it.
Pairs = Sequence[LoggedAnswer | None]

_NAMES_QUOTED = 5
_WORDS_AROUND = 2
_CHARACTERS_QUOTED = 120


def earlier_wordings(request: Request, pairs: Pairs) -> tuple[str, ...]:
    """Return, for each question, the words that were answered if they differ, or else ""."""
    return tuple(
        old.question if old and _plain(old.question) != _plain(with_header(new)) else ""
        for old, new in zip(pairs, request.questions, strict=True)
    )


def word_changes(entry: LogEntry, request: Request, pairs: Pairs) -> list[str]:
    """Return a sentence for each way in which the words of `request` differ from the entry's."""
    found = []
    if any(earlier_wordings(request, pairs)):
        found.append("The wording differs.")
    if None in pairs or len(entry.answers) != len(pairs):
        found.append("It was asked with other questions.")
    for old, new in zip(pairs, request.questions, strict=True):
        if old is not None:
            found += [_option_change(old, new), _text_change("note", old.note, new.note)]
    found.append(_text_change("text above", entry.before, request.before))
    found.append(_text_change("text below", entry.after, request.after))
    return list(filter(None, found))


def ground_changes(index: LogIndex, entry: LogEntry, new: Grounds) -> list[str]:
    """Return a sentence for each way in which `new` differs from what `entry` rested on."""
    old = entry.grounds
    if index.original_of(entry).version < 3 and new != old:
        return ["An earlier askcard logged it, without the evidence or context that it rests on."]
    found = []
    if old.options != new.options:
        found.append("An option differs in a part that its label leaves out.")
    if old.depends_on != new.depends_on:
        return [*found, _dependency_change(old.depends_on, new.depends_on)]
    if old.conversation != new.conversation:
        found.append("The conversation before it differs.")
    if len(old.evidence) != len(new.evidence):
        had, has = counted(len(old.evidence), "piece"), len(new.evidence)
        return [*found, f"You answered with {had} of evidence; now it has {has}."]
    pairs = zip(old.evidence, new.evidence, strict=True)
    return found + [_content_change(was, now, "evidence") for was, now in pairs if was != now]


def quoted(texts: Sequence[str]) -> str:
    """Return the first few of `texts` in quotes, each cut to a line, and how many are left."""
    lines = map(squeezed, texts[:_NAMES_QUOTED])
    cut = (s if len(s) <= _CHARACTERS_QUOTED else f"{s[:_CHARACTERS_QUOTED]}…" for s in lines)
    listed, more = ", ".join(f'"{line}"' for line in cut), len(texts) - _NAMES_QUOTED
    return f"{listed} and {more:,} more" if more > 0 else listed


def _plain(text: str) -> str:
    return squeezed(masked_text(text))


def _dependency_change(old: Fingerprint | None, new: Fingerprint | None) -> str:
    if old is None or new is None:
        return f"It was answered {'with' if old else 'without'} depends_on."
    if old.value and new.value:
        return f"You answered for {old.value}; depends_on is now {new.value}."
    return _content_change(old, new, "value of depends_on")


def _content_change(old: Fingerprint, new: Fingerprint, name: str) -> str:
    if old.rows is None or new.rows is None:
        return f"The {name} has changed."
    columns = _list_change("columns", old.columns, new.columns)
    if old.rows != new.rows:
        now = "there is now 1" if new.rows == 1 else f"there are now {new.rows:,}"
        return f"You answered for {counted(old.rows, 'row')}; {now}. {columns}".rstrip()
    rows = counted(new.rows, "row")
    return columns or f"The table still has {rows}, but its values or its index differ."


def _text_change(name: str, old: str, new: str) -> str:
    """Quote from the first difference to the last, which may lie deep in a long text."""
    before, now = _plain(old).split(), _plain(new).split()
    if before == now:
        return ""
    if not (before and now):
        return f"The {name} is {'new' if now else 'gone'}."
    start = max(shared_start(before, now) - _WORDS_AROUND, 0)
    end = max(shared_start(before[::-1], now[::-1]) - _WORDS_AROUND, 0)
    had, has = (
        " ".join(words[start : max(len(words) - end, start + 1)]) for words in (before, now)
    )
    return f"The {name} said {quoted([had])}, and now says {quoted([has])}."


def _option_change(old: LoggedAnswer, new: Question) -> str:
    if old.option_count and old.option_count != len(new.options):
        return f"There were {old.option_count:,} options, and are now {len(new.options):,}."
    if old.option_count or not old.options:  # the log does not hold them all
        return ""
    return _list_change("options", old.options, (option.label for option in new.options))


def _list_change(name: str, old: Iterable[str], new: Iterable[str]) -> str:
    before, now = (dict.fromkeys(map(_plain, names)) for names in (old, new))
    added, gone = [n for n in now if n not in before], [n for n in before if n not in now]
    parts = [f"{how}: {quoted(names)}" for how, names in [("new", added), ("gone", gone)] if names]
    return f"The {name} differ ({'; '.join(parts)})." if parts else ""
