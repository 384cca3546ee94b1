"""Puts a session's questions in its inbox, and sends notifications about them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field

from askcard.card.pending import PendingRequest
from askcard.hosts.detect import current_kernel, program_name
from askcard.hosts.host import Host
from askcard.hosts.inbox.folder import Folder
from askcard.hosts.inbox.host import InboxHost, is_anyone_there
from askcard.hosts.inbox.outgoing import why_not_carried
from askcard.hosts.inbox.posting import Posting, left_by_earlier_runs
from askcard.hosts.inbox.stored import DueFile
from askcard.log import Origin
from askcard.log.code import Stack, current_stack
from askcard.log.inbox import InboxDecision
from askcard.log.place import notebook_name
from askcard.model.errors import CannotAsk, InvalidRequest, warn
from askcard.model.prompt import Prompt
from askcard.render.masking import summary_of
from askcard.session.notifying import apprise_for, notifying, wait_until_sent
from askcard.session.options import SessionOptions


@dataclass
class Away:
    """A session's inbox and notifications. `where` names its notebook or script, in workers too."""

    folder: Folder | None
    urls: tuple[str, ...] = field(repr=False)
    where: str
    # A script's path from the inbox, or "" in a notebook.
    script: str
    # Whether a question that nobody answers ends the run.
    raises: bool
    _asked: Counter[tuple[str, str]] = field(default_factory=Counter)
    _made_in: Stack = field(default_factory=current_stack, repr=False)

    @classmethod
    def of(cls, options: SessionOptions) -> "Away":
        """Check the folder and the URLs now, so that InvalidRequest comes before a long job."""
        if options.notify:
            apprise_for(options.notify)
        folder, where, script = None, program_name(), ""
        if options.inbox:
            folder = Folder(options.inbox.expanduser().resolve())
            try:
                folder.create()
            except OSError as error:
                cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise InvalidRequest(f"inbox: {folder.path} cannot be a folder ({cause})") from None
            if current_kernel() is None:
                script = notebook_name(where, folder.path)
        return cls(folder, options.notify, where, script, options.unattended == "raise")

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it without the count of cards, which each worker keeps for itself."""
        return Away, (self.folder, self.urls, self.where, self.script, self.raises)

    @contextmanager
    def reaching(
        self, nearby: Host, pending: PendingRequest, origin: Origin, *, may_replay: bool
    ) -> Iterator[tuple[Host, str]]:
        """Post the question. Yield the host to ask, and the terminal command that answers it.

        Log the answer inside the block, because leaving it deletes the answered question.
        """
        host, command, id, folder = nearby, "", "", None
        obstacle = why_not_carried(pending.prompt) if self.folder else ""
        with ExitStack() as stack:
            if self.folder and not obstacle:
                decision = self._decision(pending.prompt, origin, may_replay=may_replay)
                posting = stack.enter_context(closing(Posting(self.folder, pending, decision)))
                try:
                    posting.open(self.where, is_alone=not is_anyone_there(nearby))
                    id, folder = posting.id, self.folder
                except OSError as error:
                    obstacle = f"The inbox cannot be written to: {error}."
                    warn(obstacle)
            notice = DueFile(
                version=1, id=id, where=self.where, summary=summary_of(pending.request)
            )
            notify = stack.enter_context(notifying(self.urls, folder, notice))
            if folder:
                host, command = InboxHost(nearby, posting, pending, notify), folder.command(id)
            try:
                yield host, command
            except CannotAsk as error:
                error.cause = f"{error.cause} {obstacle}".rstrip()
                notify()
                if self.raises:  # papermill kills a kernel soon after its cell has failed
                    wait_until_sent()
                raise

    def note_replay(self, prompt: Prompt[object], origin: Origin) -> None:
        """After a replay, delete the question that a job left when it was killed after logging."""
        if self.folder is None:
            return
        decision = self._decision(prompt, origin, may_replay=True)
        with suppress(OSError):
            for posted in left_by_earlier_runs(self.folder, decision):
                question = posted.question
                if question.replays and not posted.is_alive and decision.is_same(question.decision):
                    self.folder.remove(question.id)

    def _decision(
        self, prompt: Prompt[object], origin: Origin, *, may_replay: bool
    ) -> InboxDecision:
        assert self.folder is not None
        return InboxDecision(
            prompt,
            origin,
            self.script,
            self.folder.path,
            self._asked,
            self._made_in,
            may_replay=may_replay,
        )
