"""Plain Speak within a turn: whether to reword, and what is then put before the person."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from askcard import plain_speak
from askcard.card.pending import PendingRequest
from askcard.card.protocol import PlainSpeak
from askcard.card.views import View
from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.model import Request, Response
from askcard.model.errors import warn
from askcard.model.prompt import Prompt
from askcard.model.request import evidence_text, with_evidence_text
from askcard.session.options import SessionOptions
from askcard.text.plaintext import one_line

_LONGEST_CAUSE = 200
_UNANSWERED_KEPT = 32
# By draft key. A model words it differently each time, and a draft fits only its own wording.
_unanswered: dict[str, Request] = {}


def wants_rewording(prompt: Prompt[object], session: SessionOptions) -> bool:
    if not (session.rewriter and prompt.message):
        return False
    from askcard.parsing import is_asking

    return session.rewrite_all if prompt.is_parsed else is_asking(prompt.message)


@dataclass
class Rewording:
    """`request` is the rewording, perhaps an earlier one; `notice` says why there is none."""

    original: Prompt[object]
    session: SessionOptions
    request: Request | None = None
    notice: str = ""

    async def run(self, kernel: Kernel | None, draft_key: str, *, blocking: bool) -> None:
        """With a `kernel` a card will be shown, and can carry the notice."""
        self.request = _unanswered.pop(draft_key, self.request)
        if self.request or not self.session.rewriter:
            return
        prompt = plain_speak.rewording_prompt(self.original.message)
        limits = (self.session.rewriter_timeout, self.original.options.timeout)
        seconds = min(limit for limit in limits if limit is not None)
        progress = Output(kernel) if kernel else None
        if progress:
            progress.show({"text/plain": "A model is rewording the agent's question…"})
        try:
            reply = await plain_speak.reply_of(
                self.session.rewriter, prompt, seconds, blocking=blocking
            )
            reworded = plain_speak.read_rewording(reply)
            self.request = with_evidence_text(reworded, evidence_text(self.original.request))
        except plain_speak.NotReworded as error:
            cause = one_line(str(error))[:_LONGEST_CAUSE].rstrip(".")
            self.notice = f"Shown as the agent wrote it: the rewriter {cause}."
            if kernel is None:
                warn(self.notice)
        finally:
            if progress:
                progress.clear()

    def open(self, make: Callable[..., PendingRequest], draft_key: str) -> PendingRequest:
        """`make(kind, prompt, storage_key)` makes one view."""
        original = make(View if self.request else PendingRequest, self.original, draft_key)
        if self.request is None:
            original.plain_speak = PlainSpeak(notice=self.notice) if self.notice else None
            return original
        prompt = replace(self.original, request=self.request)
        reworded = make(View, prompt, draft_key and f"{draft_key}.reworded")
        assert isinstance(reworded, View)
        assert isinstance(original, View)
        reworded.join(original)

        def keep_if_unanswered(_: Response) -> None:
            if draft_key and reworded.keep_draft:
                _unanswered[draft_key] = reworded.request
                for stale in list(_unanswered)[:-_UNANSWERED_KEPT]:
                    _unanswered.pop(stale, None)

        reworded.on_settled(keep_if_unanswered)
        return reworded
