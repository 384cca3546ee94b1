"""What one asking of a question uses of the log."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from askcard.log import offers
from askcard.log.differences import earlier_wordings
from askcard.log.entry import FORMAT_VERSION, LogEntry, new_id, now
from askcard.log.file import LogFile
from askcard.log.grounds import are_previews_as_seen, previews_of
from askcard.log.masking import without_secrets
from askcard.log.origin import Here
from askcard.log.search import AnswerUse, LogSearch, Usage
from askcard.log.subject import Subject, rewording_in
from askcard.model import Offer, Request, Response
from askcard.model.errors import warn
from askcard.model.prompt import Prompt
from askcard.model.request import author_of
from askcard.model.response import inbox_author
from askcard.text.fingerprint import Fingerprint

if TYPE_CHECKING:
    from askcard.controls.rows.sheet import RowDecision


def day_of(when: datetime) -> str:
    """With the year, because a saved notebook is read later."""
    local = when.astimezone()
    return f"{local.day} {local:%b %Y}"


@dataclass
class Claim:
    """One asking's place in the log. No method raises for a log that cannot be read or written."""

    _file: LogFile
    _prompt: Prompt[object]
    _subject: Subject
    _here: Here
    _usage: Usage
    _refresh: bool
    _author: str | None
    # The decision that this asking has replayed or recorded, and the entry that it did so with.
    _decision: str | None = None
    _entry: LogEntry | None = None
    _doubt_about_previews: str = ""

    @property
    def is_replayable(self) -> bool:
        """False for an approval, consent without a key, and an outside agent's question."""
        return self._subject.is_replayable and not self._here.place.caller

    @property
    def _is_change(self) -> bool:
        return self._refresh or self._decision is not None

    def replay(self) -> Response | None:
        """Return the person's latest answer to this very card, or None in any doubt."""
        if self._refresh or not self.is_replayable:
            return None
        with self._file.lock:
            entry = self._search().certain
            response = None if entry is None else self._subject.response_from(entry)
        if entry is None or response is None:
            return None
        previews = self._previews(response)  # the caller's code runs here, so no lock is held
        if not are_previews_as_seen(entry.previews, previews):
            self._doubt_about_previews = "The preview of that answer may not be what you saw."
            return None
        with self._file.lock:
            if not self._search().is_free(entry):  # another thread has just used it
                return None
            self._use(self._brought_here(entry), is_refresh=False)
        return response

    def provenance(self) -> list[str]:
        """Say when and by whom the replayed answer was given, and to which words if others."""
        entry, subject = self._entry, self._subject
        assert entry is not None
        pairs = subject.paired(entry)
        wordings = () if entry.reworded else earlier_wordings(subject.request, pairs)
        given = [
            f"on {day_of(entry.when)}" if entry.when else "",
            entry.author and f"by {entry.author}",
            entry.via and "through the inbox",
        ]
        remarks = [f"Answered {' '.join(filter(None, given))}."] if any(given) else []
        return remarks + [f"The words that were answered: “{text}”" for text in wordings if text]

    def earlier_rewording(self) -> Request | None:
        """Under Plain Speak, the wording of the answer that a refresh is to change."""
        with self._file.lock:
            entry = offers.entry_to_change(self._search(), None) if self._refresh else None
        return rewording_in(entry) if entry and entry.match in self._subject.matches else None

    def offer(self, shown: Request | None = None) -> Offer | None:
        """Return an earlier answer that is near but not certain, or the one to be changed.

        `shown` is the request on the card, where Plain Speak has reworded it.
        """
        if not self.is_replayable:
            return None
        if shown is None or author_of(shown) != "rewriter":
            shown = self._subject.request
        with self._file.lock:
            search = self._search()
            if not self._is_change:
                return offers.nearest(search, shown, search.doubt or self._doubt_about_previews)
            entry = offers.entry_to_change(search, self._decision)
            return offers.filled_in(search, entry, shown) if entry else None

    def record_rows(self, rows: "Mapping[int, RowDecision]") -> bool:
        """Log some rows of an unfinished review, by position. Returns whether the log has them."""
        return False

    def record(self, response: Response) -> str:
        """Log a submitted or declined response; a later call changes the answer.

        Returns why it could not be saved, or "".
        """
        entry = self._entry_for(response)
        self.note_repeat()
        with self._file.lock:
            search = self._search()
            effect = search.effect(refresh=self._refresh, decision=self._decision)
            at_stake = [*search.found, *effect.replaces, *effect.doubts] if self._is_change else []
            is_declined_change = not entry.is_answer and any(e.is_answer for e in at_stake)
            if is_declined_change or not self.is_replayable:
                return self._append(entry.model_copy(update={"once": True}))
            # Only a new run of its own cell shows whether the card is still asked twice.
            is_new_run = self._decision is None and effect.place == self._here.place
            links = {
                "repeated": not is_new_run and any(other.repeated for other in effect.replaces),
                "place": effect.place,
                "replaces": tuple(dict.fromkeys(other.id for other in effect.replaces)),
                "doubts": tuple(other.id for other in effect.doubts),
            }
            problem = self._append(entry := entry.model_copy(update=links))
            self._use(entry, is_refresh=self._refresh and effect.place == self._here.place)
            return problem

    def note_repeat(self) -> None:
        """If this run has asked the very same card before, keep that answer from being replayed."""
        if self._here.place.occurrence == 0:
            return
        with self._file.lock:
            search = self._search()
            effect = search.effect(refresh=self._refresh, decision=self._decision)
            if effect.place.occurrence == 0:  # this asking corrects the first
                return
            for entry in search.first_answers():
                if not entry.repeated:
                    self._append(entry.copied(repeated=True))

    def _search(self) -> LogSearch:
        return LogSearch(self._file.index(), self._subject, self._here, self._usage)

    def _previews(self, response: Response) -> tuple[Fingerprint, ...]:
        return () if self._subject.grounds.depends_on else previews_of(self._prompt, response)

    def _signature(self, response: Response) -> tuple[str | None, Literal["", "inbox"]]:
        """Who answered, and how. Through the inbox it need not be the session's own author."""
        sender = inbox_author(response)
        return (self._author, "") if sender is None else (sender or None, "inbox")

    def _entry_for(self, response: Response) -> LogEntry:
        subject, reworded = self._subject, None
        if author_of(response.request) == "rewriter":
            reworded = response.request.model_dump(mode="json", exclude_defaults=True)
        author, via = self._signature(response)
        return LogEntry(
            version=FORMAT_VERSION,
            key=subject.key,
            match=subject.match,
            replaces=(),
            id=new_id(),
            time=now(),
            author=author,
            via=via,
            kind=subject.kind,
            source=response.source,
            outcome=response.outcome,
            answers=subject.logged(response.answers),
            reworded=reworded,
            message=response.message,
            before=subject.request.before,
            after=subject.request.after,
            grounds=subject.grounds,
            words="" if subject.words == subject.match else subject.words,
            previews=self._previews(response),
            labels=subject.labels,
            place=self._here.place,
        )

    def _brought_here(self, entry: LogEntry) -> LogEntry:
        """Write a copy of `entry` for this cell, if it has moved or its code has changed.

        A run without ids can then find it by that code. The copy also takes the grounds that an
        older entry lacks, so that a later change of them is noticed.
        """
        here, there, subject = self._here.place, entry.place, self._subject
        is_here = (here.cell, here.code) == (there.cell, there.code)
        has_moved = not (is_here and self._here.is_this_notebook(there))
        lacks_grounds = entry.match != subject.match and subject.match != subject.words
        if not (lacks_grounds and here.is_script) and not (
            here.cell and (has_moved or lacks_grounds)
        ):
            return entry
        replaced = [entry, *self._search().outdated] if self._here.may_replace(there) else []
        changes: dict[str, object] = {
            "place": here.model_copy(update={"notebook": here.notebook or there.notebook}),
            "replaces": tuple(each.id for each in replaced),
        }
        if lacks_grounds:
            matches = subject.answer_matches(len(entry.answers))
            answers = zip(subject.paired(entry), matches, strict=True)
            changes |= {
                "match": subject.match,
                "words": subject.words,
                "grounds": subject.grounds,
                "answers": tuple(a.model_copy(update={"match": match}) for a, match in answers),
            }
        self._append(copy := entry.copied(**changes))
        return copy

    def _append(self, entry: LogEntry) -> str:
        try:
            self._file.append(without_secrets(entry))
        except OSError as error:
            problem = f"The answer was not saved to {self._file.path}: {error}."
            asked = " ".join(answer.question for answer in entry.answers[:1])
            # Python shows a warning with the same text only once, so each names its answer.
            warn(f"{problem} It is still returned. The question was {asked!r} ({entry.id}).")
            return problem
        return ""

    def _use(self, entry: LogEntry, *, is_refresh: bool) -> None:
        self._entry, self._decision = entry, self._file.index().decision_of(entry)
        use = AnswerUse(self._here.origin, self._here.place.code, is_refresh)
        self._usage.used[self._decision] = use
