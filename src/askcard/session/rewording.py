"""Plain Speak within a turn: whether to reword, and what is then put before the person."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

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
from askcard.model.secrets import masked_text
from askcard.session.options import SessionOptions
from askcard.session.preferences import settings_path
from askcard.text.files import decode_text, write_atomically
from askcard.text.plaintext import one_line

_LONGEST_CAUSE = 200
# As long as a browser keeps a draft.
_KEPT_SECONDS = 30 * 24 * 3600
# By draft key, the replies that no file may or can hold.
_replies_in_memory: dict[str, str] = {}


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
        if self.request or not self.session.rewriter:
            return
        limits = (self.session.rewriter_timeout, self.original.options.timeout)
        seconds = min(limit for limit in limits if limit is not None)
        progress = Output(kernel) if kernel else None
        if progress:
            progress.show({"text/plain": "A model is rewording the agent's question…"})
        try:
            reply = _kept_reply(draft_key) or await plain_speak.reply_of(
                self.session.rewriter, self.original.message, seconds, blocking=blocking
            )
            reworded = plain_speak.read_rewording(reply)
            self.request = with_evidence_text(reworded, evidence_text(self.original.request))
            if draft_key:
                _keep_reply(draft_key, self.original.message, reply)
        except plain_speak.NotReworded as error:
            _forget_reply(draft_key)
            cause = one_line(str(error))[:_LONGEST_CAUSE].rstrip(".")
            self.notice = f"Shown as the agent wrote it: the rewriter {cause}."
            if kernel is None:
                warn(self.notice)
        finally:
            if progress:
                progress.clear()

    def open(self, make: Callable[..., PendingRequest], draft_key: str) -> PendingRequest:
        """The rewording joined to the original, or that alone. `make` opens each of them."""
        original = make(View if self.request else PendingRequest, self.original, draft_key)
        if self.request is None:
            original.plain_speak = PlainSpeak(notice=self.notice) if self.notice else None
            return original
        prompt = replace(self.original, request=self.request)
        reworded = make(View, prompt, f"{draft_key}.reworded" if draft_key else "")
        assert isinstance(reworded, View)
        assert isinstance(original, View)
        reworded.join(original)

        def forget_with_the_draft(_: Response) -> None:
            if not reworded.keep_draft:
                _forget_reply(draft_key)

        reworded.on_settled(forget_with_the_draft)
        return reworded


def _keep_reply(draft_key: str, message: str, reply: str) -> None:
    """Keep the model's reply for a rerun or a restart, since a draft fits only its own wording."""
    _replies_in_memory[draft_key] = reply
    if any(masked_text(text) != text for text in (message, reply)):  # a secret is never stored
        return
    path = _reply_path(draft_key)
    with suppress(OSError, UnicodeError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, reply.encode())
        del _replies_in_memory[draft_key]
        for other in path.parent.glob("*.md"):
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                other.unlink()


def _kept_reply(draft_key: str) -> str:
    with suppress(OSError, ValueError):
        return _replies_in_memory.get(draft_key) or decode_text(_reply_path(draft_key).read_bytes())
    return ""


def _forget_reply(draft_key: str) -> None:
    _replies_in_memory.pop(draft_key, None)
    with suppress(OSError):
        _reply_path(draft_key).unlink()


def _reply_path(draft_key: str) -> Path:
    name = hashlib.sha256(draft_key.encode(errors="replace")).hexdigest()[:24]
    return settings_path().with_name("rewordings") / f"{name}.md"
