"""The person's side of the inbox: sends a reply, and waits for the job to check it."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone

from askcard.card.draft import contents_of
from askcard.card.pending import PendingRequest
from askcard.card.protocol import Action, Look, Verdict
from askcard.controls.review import ReviewControl
from askcard.hosts.inbox.folder import Folder, UnreadableFile
from askcard.hosts.inbox.incoming import read_draft, read_prompt
from askcard.hosts.inbox.stored import (
    DraftFile,
    EvidenceFile,
    QuestionFile,
    ReplyFile,
    StoredAnswer,
    VerdictFile,
    new_token,
)
from askcard.model import Request, Response
from askcard.model.control import control_of
from askcard.model.errors import InvalidReply
from askcard.model.response import content_of, through_inbox
from askcard.model.secrets import masked_text

_POLL_SECONDS = 0.05
_NO_SECRETS = (
    "Not sent: this holds a password or a key, and the inbox stores no secret. "
    "Give the name of a file or of an environment variable that holds it."
)


class TooLate(Exception):
    """`question` is gone or already answered. `winner` is the earlier reply, if it is known."""

    def __init__(self, question: QuestionFile, winner: ReplyFile | None = None) -> None:
        cause = "It has already been answered elsewhere, or its job has withdrawn it."
        if winner:
            by = f", by {winner.author}" if winner.author else ""
            cause = f"It has already been answered{by}."
        elif question.kind == "approval":
            cause = "It has already been answered, or has ended with its job."
        super().__init__(f"{cause} Your answer was not used.")


class NotYetChecked(Exception):
    """The reply is in the inbox, but its job is busy."""


class RefusedByJob(InvalidReply):
    def __init__(self, request: Request, verdict: VerdictFile) -> None:
        pairs = enumerate(zip(request.questions, verdict.problems, strict=False), 1)
        lines = [f"Q{number}, {q.text}: {problem}" for number, (q, problem) in pairs if problem]
        super().__init__(*filter(None, [*lines, verdict.problem]))
        self.verdict = verdict


class InboxRequest(PendingRequest):
    """A stored question. It settles once the job accepts the reply, or the inbox keeps it.

    `patience` is how many seconds to wait for the job's verdict. `replaces` is the reply that is
    kept for the next run, if this one is to replace it.
    """

    def __init__(
        self,
        folder: Folder,
        stored: QuestionFile,
        *,
        author: str | None,
        look: Look,
        patience: float,
        replaces: ReplyFile | None = None,
    ) -> None:
        prompt, offer = read_prompt(folder, stored, replaces)
        super().__init__(prompt, look=look, storage_key=f"qw:inbox:{stored.id}", offer=offer)
        self._folder, self.stored = folder, stored
        self._author, self._patience = author, patience
        self._replaces = replaces
        # The reply that the job has still to check, and its token.
        self._sent: tuple[Response, str] | None = None
        # What became of the answer, in a sentence.
        self.result = ""
        if state := read_draft(folder, stored.id, self.request.questions[0]):
            self.take_draft(self.draft.model_copy(update={"answers": (state,), "restored": True}))

    def save_draft(self) -> bool:
        (content,), id = contents_of(self.draft, self.request), self.stored.id
        data = control_of(self.request.questions[0]).without_secrets(content).data
        with suppress(OSError):
            if self._folder.file(id, "question").exists():
                self._folder.write("draft", DraftFile(version=1, id=id, data=data))
                return True
        return False

    def start_from_draft(self) -> bool:
        """Let a reply line add to a review's saved draft. Return whether there is a draft."""
        review = control_of(self.request.questions[0])
        if not (self.draft.restored and isinstance(review, ReviewControl)):
            return False
        review.sheet.settled = review.decisions(contents_of(self.draft, self.request)[0])
        return True

    def act(self, action: Action) -> Verdict | None:
        try:
            return super().act(action)
        except RefusedByJob as error:
            verdict = error.verdict
            return Verdict(id=action.id, problems=list(verdict.problems), problem=verdict.problem)
        except (InvalidReply, NotYetChecked, TooLate, UnreadableFile) as error:
            return Verdict(id=action.id, problems=[], problem=str(error))

    def settle(self, response: Response, *, keep_draft: bool = False) -> bool:
        """Send an answer. Raises InvalidReply, TooLate or NotYetChecked unless it is accepted."""
        if response.outcome not in ("submitted", "declined"):
            return super().settle(response, keep_draft=keep_draft)
        deadline = time.monotonic() + self._patience
        try:
            if self._sent is None:
                self._send(response, deadline)
            _wait_until(self.follow, deadline)
        except OSError as error:
            raise InvalidReply(f"Not sent: the inbox cannot be written to ({error}).") from None
        if self.response is None:
            raise NotYetChecked(
                "Your answer is in the inbox. Its job is busy, and has yet to check it."
            )
        return True

    def follow(self) -> bool:
        """Return whether the reply that was sent has been accepted. Raises as `settle` does."""
        if self._sent is None:
            return False
        (response, token), folder, id = self._sent, self._folder, self.stored.id
        folder.refresh()
        # A job writes its verdict and then deletes the question. Reading in the opposite order
        # cannot miss both.
        posted = folder.posted(id)
        verdict = folder.read_if_sound(id, f"verdict-{token}", VerdictFile)
        if posted and posted.is_alive and verdict is None:
            return False
        self._sent = None
        folder.delete(id, f"verdict-{token}")
        if verdict and (verdict.problem or any(verdict.problems)):
            raise RefusedByJob(self.request, verdict)
        if verdict:
            self.result = "The job has taken the answer."
        elif posted and posted.reply and posted.reply.token == token:
            self._keep_for_next_run()
        else:
            if posted is None:
                folder.delete(id, folder.reply(id)[0])
            raise TooLate(self.stored)
        return super().settle(through_inbox(response, self._author))

    def _keep_for_next_run(self) -> None:
        """Mark the reply as kept. Delete the evidence, except the rows that `--change` needs."""
        folder, id = self._folder, self.stored.id
        evidence = folder.read_if_sound(id, "evidence", EvidenceFile)
        folder.delete(id, "draft")
        with suppress(OSError):  # the reply is valid without these
            if evidence and evidence.review:
                folder.write("evidence", EvidenceFile(version=1, id=id, review=evidence.review))
            else:
                folder.delete(id, "evidence")
            folder.mark(id, "kept")  # nobody waits for a verdict, so the next run writes none
        self.result = "Its job is gone. The next run takes it, if it asks the same."
        if not self.stored.replays:
            self.result = "Its job is gone. It is not replayed, so the next run only offers it."

    def _send(self, response: Response, deadline: float) -> None:
        if _holds_secret(response):
            raise InvalidReply(_NO_SECRETS)
        reply = ReplyFile(
            version=1,
            id=self.stored.id,
            token=new_token(),
            time=datetime.now(timezone.utc),
            author=self._author,
            outcome="declined" if response.outcome == "declined" else "submitted",
            answers=tuple(StoredAnswer(**dict(answer)) for answer in response.answers),
            message=response.message,
        )
        if not _wait_until(lambda: self._write(reply), deadline):
            raise TooLate(self.stored, self._folder.reply(reply.id)[1])
        self._sent = response, reply.token

    def _write(self, reply: ReplyFile) -> bool:
        """Return False while the job has another reply to check, which it may yet refuse."""
        folder, id = self._folder, reply.id
        folder.refresh()
        posted = folder.posted(id)
        if posted is None or not (posted.is_waiting or posted.reply == self._replaces):
            raise TooLate(self.stored, posted.reply if posted else None)
        part, other = folder.reply(id)
        if other and posted.is_waiting:
            return False
        if not posted.is_waiting:
            folder.delete(id, "kept")  # so that a run which starts now gives its verdict
        with suppress(FileExistsError):
            folder.write(part, reply, replace=not posted.is_waiting)
            return True
        return False


def _holds_secret(response: Response) -> bool:
    return masked_text(response.message) != response.message or any(
        control_of(answer.question).without_secrets(content_of(answer)) != content_of(answer)
        for answer in response.answers
        if answer.status == "answered"
    )


def _wait_until(is_done: Callable[[], bool], deadline: float) -> bool:
    while not is_done():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
