"""What one asking of a question reads from the log and writes to it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from askcard.log import offers
from askcard.log.differences import earlier_wordings
from askcard.log.entry import FORMAT_VERSION, LogEntry, RowLine, new_id, now, read_time
from askcard.log.file import LogFile
from askcard.log.place import Here
from askcard.log.search import AnswerUse, LogSearch, Usage
from askcard.log.subject import Subject, rewording_in
from askcard.model import Offer, Request, Response
from askcard.model.errors import warn
from askcard.model.request import author_of
from askcard.model.response import inbox_author
from askcard.model.secrets import masked_text


@dataclass
class Claim:
    """One asking's use of the log. No method raises for a log that cannot be read or written."""

    _file: LogFile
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
            search = self._search()
            entry = search.certain()
        # The caller's validators and previews run here, so no lock is held.
        if entry is None or (response := self._subject.response_from(entry)) is None:
            return None
        if not self._subject.has_previews_of(entry, response):
            self._doubt_about_previews = "The preview of that answer may not be what you saw."
            return None
        with self._file.lock:
            if not search.is_free(entry):  # another thread has just used it
                return None
            if self._needs_copy(entry):
                self._append(entry := self._copy_for_here(entry, search.outdated))
                search = self._search()
            self._use(entry, search, is_refresh=False)
        return response

    def provenance(self) -> list[str]:
        """Say when and by whom the replayed answer was given, and to which words if others."""
        entry, subject = self._entry, self._subject
        assert entry is not None
        remarks = when_and_by_whom("Answered", [entry])
        if not entry.reworded and (entry.words or entry.match) != subject.words:
            wordings = earlier_wordings(subject.request, subject.paired(entry.without_secrets()))
            remarks += [f"The words that were answered: “{text}”" for text in wordings if text]
        return remarks

    def earlier_rewording(self) -> Request | None:
        """Under Plain Speak, return the wording of the answer that a refresh is to change."""
        with self._file.lock:
            entry = offers.entry_to_change(self._search(), None) if self._refresh else None
        if entry is None or entry.match not in self._subject.matches:
            return None
        return rewording_in(entry.without_secrets())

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
            if self._is_change:
                return offers.filled_in(search, shown, self._decision)
            return offers.nearest(search, shown, search.doubt() or self._doubt_about_previews)

    def record_rows(self, rows: Mapping[int, Any]) -> bool:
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
            is_here = effect.place == self._here.place
            # Only a new run of its own cell shows whether the card is still asked twice.
            is_new_run = is_here and self._decision is None
            links = {
                "repeated": not is_new_run and any(other.repeated for other in effect.replaces),
                "place": effect.place,
                "replaces": tuple(dict.fromkeys(other.id for other in effect.replaces)),
                "doubts": tuple(other.id for other in effect.doubts),
            }
            problem = self._append(entry := entry.model_copy(update=links))
            self._use(entry, self._search(), is_refresh=self._refresh and is_here)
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
            for entry in search.same_card(0):
                if search.is_used_in_this_run(entry) and not entry.repeated:
                    self._append(entry.copied(repeated=True))

    def _search(self) -> LogSearch:
        return LogSearch(self._file.index(), self._subject, self._here, self._usage)

    def _use(self, entry: LogEntry, search: LogSearch, *, is_refresh: bool) -> None:
        self._entry, self._decision = entry, search.index.decision_of(entry)
        use = AnswerUse(self._here.origin, self._here.place.code, is_refresh)
        self._usage.used[self._decision] = use

    def _signature(self, response: Response) -> tuple[str | None, Literal["", "inbox"]]:
        """Return who answered, and how. Through the inbox it need not be the session's author."""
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
            words=subject.words if subject.grounds else "",
            previews=subject.previews(response),
            labels=subject.labels,
            place=self._here.place,
        )

    def _lacks_grounds(self, entry: LogEntry) -> bool:
        return entry.match != self._subject.match and bool(self._subject.grounds)

    def _needs_copy(self, entry: LogEntry) -> bool:
        """Return whether the log must be told that `entry` is now this cell's, as it is today.

        A run without ids can then find it by its code, and a change of its grounds is noticed.
        """
        here, there = self._here.place, entry.place
        if here.cell is None:
            return here.is_script and self._lacks_grounds(entry)
        has_moved = (here.cell, here.code) != (there.cell, there.code)
        return has_moved or not here.may_share_notebook(there) or self._lacks_grounds(entry)

    def _copy_for_here(self, entry: LogEntry, outdated: list[LogEntry]) -> LogEntry:
        here, there, subject = self._here.place, entry.place, self._subject
        replaced = [entry, *outdated] if self._here.may_replace(there) else []
        place = here.model_copy(update={"notebook": here.notebook or there.notebook})
        copy = entry.copied(place=place, replaces=tuple(each.id for each in replaced))
        if not self._lacks_grounds(entry):
            return copy
        pairs = zip(subject.paired(entry), subject.answer_matches(len(entry.answers)), strict=True)
        answers = tuple(answer.model_copy(update={"match": match}) for answer, match in pairs)
        hashes = {"match": subject.match, "words": subject.words, "grounds": subject.grounds}
        return copy.model_copy(update={**hashes, "answers": answers})

    def _append(self, *lines: LogEntry | RowLine) -> str:
        """Write `lines`. If that fails, warn, and return why."""
        try:
            self._file.append(*lines)
        except OSError as error:
            problem = f"The answer was not saved to {self._file.path}: {error}."
            asked = masked_text(self._subject.request.questions[0].text)
            # Python shows a warning with the same text only once, so each names its answer.
            warn(f"{problem} It is still returned. The question was {asked!r} ({lines[-1].id}).")
            return problem
        return ""


def when_and_by_whom(verb: str, lines: Collection[LogEntry | RowLine]) -> list[str]:
    """Return a sentence such as "Answered on 3 Dec 2026 by Ada.", if `lines` tell any of that."""
    times = sorted(filter(None, map(read_time, {line.time for line in lines})))
    days = list(dict.fromkeys(f"{t.day} {t:%b %Y}" for t in map(datetime.astimezone, times)))
    parts = []
    if days:
        parts.append(f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}")
    if authors := sorted({line.author for line in lines if line.author}):
        parts.append(f"by {', '.join(authors)}")
    if {line.via for line in lines} == {"inbox"}:
        parts.append("through the inbox")
    return [f"{verb} {' '.join(parts)}."] if parts else []
