"""Reaching a person who is away: a turn's way into the inbox and to a notification."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from askcard.card.pending import PendingRequest
from askcard.hosts.detect import current_kernel, program_name
from askcard.hosts.host import Host
from askcard.hosts.inbox.carrying import why_not_carried
from askcard.hosts.inbox.folder import Folder
from askcard.hosts.inbox.host import InboxHost, is_anyone_there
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
    script: str
    # Whether a question that nobody answers ends the run.
    raises: bool
    _asked: Counter[tuple[str, str]] = field(default_factory=Counter)
    _made_in: Stack = field(default_factory=current_stack, repr=False)

    @classmethod
    def of(cls, options: SessionOptions) -> "Away":
        """Raises InvalidRequest now, while someone is there to read it, and not in the night."""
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
        """A worker counts its own cards."""
        return Away, (self.folder, self.urls, self.where, self.script, self.raises)

    @contextmanager
    def reaching(
        self, nearby: Host, pending: PendingRequest, origin: Origin, *, may_replay: bool
    ) -> Iterator[tuple[Host, str]]:
        """Yield the host to ask, and the command that answers. Log the answer inside the block."""
        summary, host, command = summary_of(pending.request), nearby, ""
        with ExitStack() as stack:
            obstacle = why_not_carried(pending.prompt) if self.folder else ""
            posting = None
            if self.folder and not obstacle:
                decision = self._decision(pending.prompt, origin, may_replay=may_replay)
                posting = Posting(self.folder, pending, decision)
                stack.callback(posting.close)
                try:
                    posting.open(self.where, is_alone=not is_anyone_there(nearby))
                except OSError as error:
                    posting, obstacle = None, f"The inbox cannot be written to: {error}."
                    warn(obstacle)
            notice = DueFile(
                version=1, id=posting.id if posting else "", where=self.where, summary=summary
            )
            notify = stack.enter_context(
                notifying(self.urls, self.folder if posting else None, notice)
            )
            if posting:
                host = InboxHost(nearby, posting, current_kernel(), summary, notify)
                command = posting.folder.command(posting.id)
            try:
                yield host, command
            except CannotAsk as error:
                error.cause = f"{error.cause} {obstacle}".rstrip()
                notify()
                if self.raises:  # papermill kills a kernel soon after its cell has failed
                    wait_until_sent()
                raise

    def note_replay(self, prompt: Prompt[object], origin: Origin) -> None:
        """The log has the answer, so a job that was killed just after logging it asks no more."""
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
