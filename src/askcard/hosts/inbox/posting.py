"""The job's side of the inbox: posts one question, and takes the reply to it."""

import os
import threading
import time
from contextlib import suppress
from datetime import datetime, timezone
from typing import Protocol

from pydantic import JsonValue

from askcard.card.pending import PendingRequest
from askcard.hosts.inbox.folder import Folder, Posted, UnreadableFile
from askcard.hosts.inbox.outgoing import Outgoing, draw_previews
from askcard.hosts.inbox.stored import JobFile, QuestionFile, ReplyFile, VerdictFile, new_token
from askcard.model import Response
from askcard.model.errors import warn
from askcard.text.fingerprint import digest
from askcard.text.tables import UNSURE

POLL_SECONDS = 0.25
# How often the job touches its file, which tells other machines that it is alive.
HEARTBEAT_SECONDS = 5.0

_ASKED_TWICE = "Several tasks asked this very card, and nothing tells their answers apart."
# Two threads must not go on with the same earlier question.
_opening = threading.Lock()


class AskedDecision(Protocol):
    """Compares a question with those that earlier runs have left, by the rules of replay."""

    # Eight hex digits, equal for the very same card. A similar one shares the first four.
    prefix: str
    # What is stored with the question, for a later run to compare.
    stamp: dict[str, JsonValue]
    replays: bool

    def is_same(self, stamp: dict[str, JsonValue]) -> bool:
        """Whether `stamp` was stored for this same card, asked from the same place."""

    def doubt(self, stamp: dict[str, JsonValue]) -> str | None:
        """Why its answer may only be offered; "" if it may be taken; None if it is unrelated."""


def left_by_earlier_runs(folder: Folder, decision: AskedDecision) -> list[Posted]:
    """Return the postings of this card, and answered similar ones. Their jobs may be alive."""
    found = []
    for id, parts in folder.parts(decision.prefix[:4]).items():
        if id.startswith(decision.prefix) or any(part.startswith("reply") for part in parts):
            with suppress(UnreadableFile):
                found.append(folder.posted(id))
    return sorted(filter(None, found), key=lambda posted: posted.question.since)


class Posting:
    def __init__(self, folder: Folder, pending: PendingRequest, decision: AskedDecision) -> None:
        self.folder = folder
        self.id = decision.prefix + new_token()[:4]
        self._pending = pending
        self._decision = decision
        self._outgoing = Outgoing(pending.prompt)
        self._token = new_token()
        # The same card from earlier runs, to be deleted once this one is answered.
        self._superseded: list[str] = []
        self._next_poll = self._next_heartbeat = 0.0
        self._has_warned = False

    def open(self, where: str, *, is_alone: bool) -> None:
        """Put the question in the inbox, in the place of one that an earlier run left there."""
        self.folder.create()
        decision, request = self._decision, self._pending.request
        # With a card at hand, previews are drawn only when they are looked at.
        is_drawn = is_alone or self.folder.parts(decision.prefix)
        previews = draw_previews(request) if is_drawn else ()
        self._stamp = {**decision.stamp, "previews": digest(previews) if previews else ""}
        with _opening:
            earlier = self._earlier_question()
            self.id = earlier.id if earlier else self.id
            self.folder.write("job", JobFile.of_this_process(self.id, self._token))
        offer = self._pending.offer
        self._evidence = self._outgoing.evidence(self.id, previews)
        self._question = QuestionFile(
            version=1,
            id=self.id,
            where=where,
            since=earlier.since if earlier else datetime.now(timezone.utc),
            offer=offer and self._outgoing.offer(offer),
            decision=self._stamp,
            replays=decision.replays,
            **self._outgoing.card(),
        )
        self._write_question()
        self.poll()

    def poll(self) -> None:
        """Take a reply, if one has come. The waiting thread calls this, and runs the validators."""
        if time.monotonic() < self._next_poll or self._pending.response is not None:
            return
        self._next_poll = time.monotonic() + POLL_SECONDS * 0.8
        self.folder.refresh()
        try:
            if self.folder.reply(self.id)[1] or time.monotonic() >= self._next_heartbeat:
                self._keep_posted()
                self._take_reply()
        except OSError as error:
            if not self._has_warned:
                warn(f"askcard cannot use the inbox {self.folder.path}, and keeps trying: {error}")
            self._has_warned = True

    def close(self) -> None:
        """Delete a settled question, and an approval. Any other stays, for a later answer."""
        response = self._pending.response
        if response is not None and response.outcome in ("submitted", "declined"):
            self.folder.remove(self.id)
            for id in self._superseded:
                if not self.folder.is_alive(id):
                    self.folder.remove(id)
        elif self._pending.prompt.kind == "approval":
            self.folder.remove(self.id)
        elif self._is_ours():
            self.folder.delete(self.id, "job")

    def _earlier_question(self) -> QuestionFile | None:
        """Return an ended run's question to take over: an answered one, or else an open one.

        An answer that cannot be taken becomes the offer.
        """
        left = left_by_earlier_runs(self.folder, self._decision)
        same = [each for each in left if self._decision.is_same(each.question.decision)]
        ended = [each for each in same if not each.is_alive]
        self._superseded = [each.question.id for each in ended if not self._has_twin(each)]
        answered = [each for each in left if not each.is_waiting]
        # The latest answer to this very card counts. Without one, the latest to one like it.
        for posted in reversed([each for each in answered if each in same] or answered):
            assert posted.reply is not None
            doubt = self._decision.doubt(posted.question.decision)
            if doubt is None:
                continue
            if not doubt and (len(ended) < len(same) or self._has_twin(posted)):
                doubt = _ASKED_TWICE
            if not (doubt := doubt or self._doubt_about(posted.question, posted.reply)):
                return posted.question
            offer = self._outgoing.offer_of(posted.reply, posted.question.rows, doubt)
            self._pending.offer = offer or self._pending.offer
            if posted in same:
                self._superseded.append(posted.question.id)
            if offer or posted in same:
                break
        return next((each.question for each in ended if each.reply is None), None)

    def _has_twin(self, posted: Posted) -> bool:
        return self.folder.file(posted.question.id, "twin").exists()

    def _doubt_about(self, question: QuestionFile, reply: ReplyFile) -> str:
        """Why `reply` cannot be taken although the rules of replay allow it; "" if it can."""
        if any(row.endswith(UNSURE) for row in question.rows):
            return "askcard cannot tell whether the rows have changed."
        if question.decision.get("previews") not in ("", self._stamp["previews"]):
            return "The previews have changed since it was answered."
        if isinstance(verdict := self._outgoing.check(reply), VerdictFile):
            return " ".join(filter(None, ["It was refused:", *verdict.problems, verdict.problem]))
        return ""

    def _mark_twins(self) -> None:
        """Mark the very same card if it waits twice, as a later run cannot tell them apart."""
        for id in self.folder.parts(self._decision.prefix).keys() - {self.id}:
            other = self.folder.read_if_sound(id, "question", QuestionFile)
            if other and self._decision.is_same(other.decision) and self.folder.is_alive(id):
                for each in (id, self.id):
                    if not self.folder.file(each, "twin").exists():
                        self.folder.mark(each, "twin")

    def _is_ours(self) -> bool:
        """Whether we wrote the job's file. A run that believes this job is gone replaces it."""
        job = self.folder.read_if_sound(self.id, "job", JobFile)
        return job is not None and job.token == self._token

    def _keep_posted(self) -> None:
        """Touch the job's file. Post again if the question was deleted, damaged or taken over."""
        self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
        is_ours, size = self._is_ours(), None
        with suppress(FileNotFoundError):
            size = self.folder.file(self.id, "question").stat().st_size
        if is_ours and size == self._size:
            os.utime(self.folder.file(self.id, "job"))
            return
        self.folder.create()
        if size is not None:
            if is_ours:
                self.folder.delete(self.id, "job", "evidence")
            self.id = self._decision.prefix + new_token()[:4]
        self.folder.write("job", JobFile.of_this_process(self.id, self._token))
        self._write_question()

    def _write_question(self) -> None:
        evidence = self._evidence.model_copy(update={"id": self.id})
        if evidence.html or evidence.previews or evidence.review:
            self.folder.write("evidence", evidence)
        else:
            self.folder.delete(self.id, "evidence")
        question = self._question.model_copy(update={"id": self.id})
        self.folder.write("question", question)
        self._size = len(question.model_dump_json().encode())
        self._mark_twins()

    def _take_reply(self) -> None:
        part, reply = self.folder.reply(self.id)
        if reply is None:
            return
        checked = self._outgoing.check(reply)
        if isinstance(checked, Response):
            is_awaited = not self.folder.file(self.id, "kept").exists()
            if self._pending.settle(checked, keep_draft=True) and is_awaited:
                self.folder.write(f"verdict-{reply.token}", VerdictFile(version=1, id=self.id))
        else:
            self.folder.write(f"verdict-{reply.token}", checked)
            self.folder.delete(self.id, part)
