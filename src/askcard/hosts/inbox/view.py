"""The inbox in a notebook: a real card for each question that waits."""

import html
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import ipywidgets

from askcard.card.bundled import close_all
from askcard.card.protocol import Look
from askcard.card.widget import CardWidget
from askcard.hosts.detect import current_kernel
from askcard.hosts.inbox.answering import InboxRequest, TooLate
from askcard.hosts.inbox.folder import Folder, Posted, UnreadableFile
from askcard.hosts.notebook.card import on_rerun
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import one_line
from askcard.text.wording import counted

_FOLLOW_SECONDS = 1.0
# Shorter than the time after which a card says that the kernel is silent.
_PATIENCE_SECONDS = 4.0
_CARDS_SHOWN = 10
_RECORDS_KEPT = 10
_BOLD = "font-weight: 600"


def _line(text: str, style: str = "opacity: 0.75; font-size: 12px") -> str:
    look = f"max-width: 720px; line-height: 1.5; overflow-wrap: anywhere; {style}"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{look}">{html.escape(text)}</div>'


class _InboxCard(CardWidget):
    """One question, in a `box` below a line that says who asks and how it stands.

    `lock` keeps its messages and the thread that follows the folder from running together.
    """

    pending: InboxRequest

    def __init__(self, pending: InboxRequest, lock: "threading.RLock") -> None:
        self._lock = lock
        super().__init__(pending)
        self.is_over = False
        self._refusal = ""
        self._caption = ipywidgets.HTML()
        self.box = ipywidgets.VBox([self._caption, self], layout={"margin": "10px 0 0"})
        pending.on_settled(self._note_settled)

    def follow(self, posted: Posted | None) -> None:
        """Show how the question stands. `posted` is None once it no longer waits."""
        try:
            self.pending.follow()
        except (InvalidReply, TooLate) as error:
            self._refusal = str(error)
        if self.pending.response is not None:
            return
        self.is_over = posted is None
        if posted:
            self._say(posted.state, self._refusal)
        else:
            self._say("no longer waiting", "It was settled elsewhere. What is below was not used.")

    def remove(self) -> None:
        """Close the card, and leave its box empty and hidden.

        ipywidgets draws every child after a removed one anew, which takes the keyboard from it.
        """
        self.box.layout.display, self.box.children = "none", ()
        close_all(self._caption)
        close_all(self)

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        with self._lock:
            super()._handle_custom_msg(content, buffers)

    def _note_settled(self, _response: object) -> None:
        self.is_over = True
        self.end()
        self._say(self.pending.result, "")

    def _say(self, state: str, warning: str) -> None:
        stored = self.pending.stored
        caption = f"{stored.where} · since {stored.since.astimezone():%d %b %H:%M} · {state}"
        self._caption.value = _line(caption) + (_line(warning, _BOLD) if warning else "")


class InboxView(ipywidgets.VBox):  # type: ignore[misc]
    """Shows the oldest questions of `folder`, and follows it until it is closed."""

    children: Sequence[ipywidgets.Widget]

    def __init__(self, folder: Folder, author: str | None, look: Look) -> None:
        self._folder = folder
        self._open = partial(
            InboxRequest, folder, author=author, look=look, patience=_PATIENCE_SECONDS
        )
        self._cards: dict[str, _InboxCard] = {}
        self._text = ""
        self._heading = ipywidgets.HTML()
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._hooks = ExitStack()
        super().__init__([self._heading])
        if kernel := current_kernel():
            self._hooks.enter_context(on_rerun(kernel, self.close))
        self._update()
        threading.Thread(target=self._follow, name="askcard-inbox", daemon=True).start()

    def __repr__(self) -> str:
        return self._text

    def _repr_mimebundle_(self, **arguments: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**arguments), "text/plain": self._text}

    def close(self) -> None:
        self._closed.set()
        self._hooks.close()
        with self._lock:
            close_all(self)

    def _follow(self) -> None:
        pause = _FOLLOW_SECONDS
        while not self._closed.wait(pause):
            started = time.thread_time()
            self._update()
            # A full inbox is read less often, so that the notebook keeps its processor.
            pause = max(_FOLLOW_SECONDS, 10 * (time.thread_time() - started))

    def _update(self) -> None:
        try:
            found, problems = self._folder.listing()
        except FileNotFoundError:
            found, problems = [], ["There is no such folder yet."]
        except OSError as error:
            self._heading.value = _line(f"The inbox cannot be read: {error}", _BOLD)
            return
        waiting = {each.question.id: each for each in found if each.is_waiting}
        with self._lock:
            if self._closed.is_set():
                return
            for id, card in self._cards.items():
                with suppress(OSError, UnreadableFile):
                    card.follow(waiting.get(id))
            self._remove_cards()
            problems += self._add_cards(waiting)
        title = f"{counted(len(waiting), 'question')} waiting in {self._folder.path}"
        if len(waiting) > _CARDS_SHOWN:
            title += f"; the oldest {_CARDS_SHOWN} are shown"
        self._heading.value = _line(title, _BOLD) + "".join(map(_line, problems[:5]))
        lines = [title, *(each.question.summary for each in waiting.values())]
        self._text = "\n  ".join(map(one_line, lines[: _CARDS_SHOWN + 1]))

    def _remove_cards(self) -> None:
        """Remove old records, and a card that was settled elsewhere before it was touched."""
        over = {id: card.pending for id, card in self._cards.items() if card.is_over}
        answered = [id for id in over if over[id].response is not None]
        untouched = [id for id in over if id not in answered and not over[id].is_touched]
        for id in [*untouched, *answered[:-_RECORDS_KEPT]]:
            self._cards.pop(id).remove()
        if not self._count_waiting():  # nobody is typing, so the empty boxes can go too
            boxes = self.children[1:]
            self.children = [self._heading, *(box for box in boxes if box.children)]
            for box in set(boxes) - set(self.children):
                close_all(box)

    def _add_cards(self, waiting: dict[str, Posted]) -> list[str]:
        """Add a card for each of `waiting` that lacks one. Return why some cannot be shown."""
        problems = []
        for id, posted in waiting.items():
            if self._count_waiting() >= _CARDS_SHOWN:
                break
            old = self._cards.get(id)
            if old and (posted.reply or not old.is_over):
                continue
            try:
                card = _InboxCard(self._open(posted.question), self._lock)
            except Exception as error:  # one unsound file must not hide the other questions
                problems.append(f"Question {id} cannot be shown: {error}")
                continue
            if old:
                old.remove()
            self._cards[id] = card
            card.follow(posted)
            self.children = [*self.children, card.box]
        return problems

    def _count_waiting(self) -> int:
        return sum(not card.is_over for card in self._cards.values())
