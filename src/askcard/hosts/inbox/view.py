"""The inbox in a notebook: a real card for each question that waits."""

import html
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

import ipywidgets

from askcard.card.bundled import close_all
from askcard.card.protocol import Look
from askcard.card.widget import CardWidget
from askcard.hosts.detect import current_kernel
from askcard.hosts.inbox.answering import InboxRequest, TooLate
from askcard.hosts.inbox.folder import Folder, Posted, UnreadableFile
from askcard.hosts.notebook.kernel import Kernel
from askcard.model.errors import InvalidReply
from askcard.text.plaintext import one_line
from askcard.text.wording import counted

_FOLLOW_SECONDS = 1.0
# Less than the time after which a card says that the kernel is silent.
_PATIENCE_SECONDS = 4.0
_CARDS_SHOWN = 10
_RECORDS_KEPT = 10


def _line(text: str, style: str = "opacity: 0.75; font-size: 12px") -> str:
    look = f"max-width: 720px; line-height: 1.5; overflow-wrap: anywhere; {style}"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{look}">{html.escape(text)}</div>'


class _InboxCard(CardWidget):
    """Its messages and the thread that follows the folder take turns."""

    pending: InboxRequest

    def __init__(self, pending: InboxRequest, lock: "threading.RLock") -> None:
        self._lock = lock
        super().__init__(pending)

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        with self._lock:
            super()._handle_custom_msg(content, buffers)


class _Row:
    """One question: a line that says who asks and how it stands, above its card."""

    def __init__(self, request: InboxRequest, lock: "threading.RLock") -> None:
        self.request = request
        self.is_over = False
        self._first_draft = request.draft
        self._remark = ""
        self._caption = ipywidgets.HTML()
        self._card = _InboxCard(request, lock)
        self.box = ipywidgets.VBox([self._caption, self._card], layout={"margin": "10px 0 0"})
        request.on_settled(lambda _: self._end())

    @property
    def is_touched(self) -> bool:
        draft, first = self.request.draft, self._first_draft
        return self.request.response is not None or bool(
            draft.message or draft.answers != first.answers
        )

    def update(self, posted: Posted | None) -> None:
        try:
            self.request.follow()
        except (InvalidReply, TooLate) as error:
            self._remark = str(error)
        if self.request.response is not None:
            return
        self.is_over = posted is None or not posted.is_waiting
        if posted and not self.is_over:
            self._say(posted.state, self._remark)
        else:
            self._say("no longer waiting", "It was settled elsewhere. What is below was not used.")

    def _end(self) -> None:
        self.is_over = True
        self._card.end()
        self._say(self.request.result, "")

    def _say(self, state: str, warning: str) -> None:
        stored = self.request.stored
        caption = f"{stored.where} · since {stored.since.astimezone():%d %b %H:%M} · {state}"
        self._caption.value = _line(caption)
        if warning:
            self._caption.value += _line(warning, "font-weight: 600")


class InboxView(ipywidgets.VBox):  # type: ignore[misc]
    """Shows the oldest questions of `folder`, and follows it until it is closed."""

    children: Sequence[ipywidgets.Widget]

    def __init__(self, folder: Folder, author: str | None, look: Look) -> None:
        self._folder, self._author, self._look = folder, author, look
        self._rows: dict[str, _Row] = {}
        self._text = ""
        self._heading = ipywidgets.HTML()
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._hooks = ExitStack()
        super().__init__([self._heading])
        if kernel := current_kernel():
            self._close_on_rerun(kernel)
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

    def _close_on_rerun(self, kernel: Kernel) -> None:
        def before_cell(info: Any) -> None:
            if kernel.cell.handle and getattr(info, "cell_id", None) == kernel.cell.handle:
                self.close()

        kernel.events.register("pre_run_cell", before_cell)
        self._hooks.callback(kernel.events.unregister, "pre_run_cell", before_cell)

    def _update(self) -> None:
        try:
            found, problems = self._folder.listing()
        except FileNotFoundError:
            found, problems = [], ["There is no such folder yet."]
        except OSError as error:
            self._heading.value = _line(f"The inbox cannot be read: {error}", "font-weight: 600")
            return
        waiting = {each.question.id: each for each in found if each.is_waiting}
        with self._lock:
            if self._closed.is_set():
                return
            for id, row in self._rows.items():
                with suppress(OSError, UnreadableFile):
                    row.update(waiting.get(id))
            self._drop_rows()
            problems += self._add_rows(waiting)
            self._show_rows()
        title = f"{counted(len(waiting), 'question')} waiting in {self._folder.path}"
        if len(waiting) > _CARDS_SHOWN:
            title += f"; the oldest {_CARDS_SHOWN} are shown"
        self._heading.value = _line(title, "font-weight: 600") + "".join(map(_line, problems[:5]))
        lines = [title, *(each.question.summary for each in waiting.values())]
        self._text = "\n  ".join(map(one_line, lines[: _CARDS_SHOWN + 1]))

    def _show_rows(self) -> None:
        """Leave an empty, hidden box in the place of a dropped row while a card waits below it.

        ipywidgets draws every child after a removed one anew, which takes the keyboard from it.
        """
        rows = {row.box: row for row in self._rows.values()}
        boxes = list(dict.fromkeys([*self.children[1:], *rows]))
        waiting = [at for at, box in enumerate(boxes) if box in rows and not rows[box].is_over]
        last = max(waiting, default=-1)
        shown = [box for at, box in enumerate(boxes) if box in rows or at < last]
        self.children = [self._heading, *shown]
        for box in boxes:
            if box not in shown:
                close_all(box)
            elif box not in rows:
                box.layout.display = "none"
                contents, box.children = box.children, ()
                for widget in contents:
                    close_all(widget)

    def _drop_rows(self) -> None:
        """A card that was settled elsewhere goes, unless the person has begun to fill it in."""
        over = [id for id, row in self._rows.items() if row.is_over]
        untouched = [id for id in over if not self._rows[id].is_touched]
        answered = [id for id in over if self._rows[id].request.response is not None]
        for id in [*untouched, *answered[:-_RECORDS_KEPT]]:
            del self._rows[id]

    def _add_rows(self, waiting: dict[str, Posted]) -> list[str]:
        problems = []
        for id, posted in waiting.items():
            if sum(not row.is_over for row in self._rows.values()) >= _CARDS_SHOWN:
                break
            if id in self._rows and (posted.reply or not self._rows[id].is_over):
                continue
            try:
                request = InboxRequest(
                    self._folder,
                    posted.question,
                    author=self._author,
                    look=self._look,
                    patience=_PATIENCE_SECONDS,
                )
                self._rows[id] = _Row(request, self._lock)
            except Exception as error:  # one unsound file must not hide the other questions
                problems.append(f"Question {id} cannot be shown: {error}")
                continue
            self._rows[id].update(posted)
        return problems
