"""The card's widget: it carries a PendingRequest to the browser and the person's actions back."""

import logging
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython
from pydantic import TypeAdapter, ValidationError

from askcard.card.bundled import BundledWidget, part_script, static_trait
from askcard.card.draft import Draft, contents_of, fitted
from askcard.card.pending import PendingRequest
from askcard.card.protocol import (
    DraftUpdate,
    Ending,
    Exchange,
    FromBrowser,
    Presence,
    Preview,
    PreviewWanted,
)
from askcard.model import Response
from askcard.model.control import control_of
from askcard.model.previews import Drawing, Job
from askcard.model.prompt import Prompt
from askcard.render.previews import option_job, value_job
from askcard.render.record import record_bundle

_log = logging.getLogger("askcard")
_MESSAGES: TypeAdapter[FromBrowser] = TypeAdapter(FromBrowser)


def _traits_of(pending: PendingRequest) -> dict[str, object]:
    view = pending.showing.request
    names = {f"layouts/{view.layout}", *(f"controls/{q.control.kind}" for q in view.questions)}
    parts = {name: script for name in sorted(names) if (script := part_script(name))}
    has_draft = pending.draft != pending.showing.first_draft
    return {"parts": parts, "has_draft": has_draft, "showing": pending.showing.model_dump()}


def _job_for(wanted: PreviewWanted, prompt: Prompt[object]) -> Job | None:
    """What to draw for `wanted`; None if its draft or its question does not fit `prompt`."""
    request = prompt.request
    if wanted.draft is not None:
        draft = fitted(wanted.draft, request)
        return value_job(prompt, contents_of(draft, request), wanted.mime_types) if draft else None
    if wanted.at < len(request.questions):
        return option_job(prompt, wanted.at, wanted.position, wanted.mime_types)
    return None


class CardWidget(BundledWidget):
    """Shows one request at a time, below the records of those that it showed before."""

    _esm = static_trait("loader.js")
    shell = static_trait("shell.js")
    parts = traitlets.Dict().tag(sync=True)
    # Not `_css`: anywidget would set it again for each card, and the whole page would be restyled.
    stylesheet = static_trait("card.css")

    showing = traitlets.Dict().tag(sync=True)
    # Not synced: a notebook may save a widget's state, and a draft may hold a secret.
    draft = traitlets.Instance(Draft, args=())
    has_draft = traitlets.Bool().tag(sync=True)
    endings: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)
    endings_seen = traitlets.Int().tag(sync=True)

    def __init__(self, pending: PendingRequest) -> None:
        self.pending = pending
        super().__init__(**_traits_of(pending))
        self.on_msg(CardWidget._receive)
        self._share_draft()

    def switch_to(self, pending: PendingRequest) -> None:
        """Show `pending` in place of the present request, whether or not that has settled."""
        self.pending = pending
        with self.hold_sync():
            for name, value in _traits_of(pending).items():
                setattr(self, name, value)
            self._share_draft()

    def end(self, response: Response | None = None, *, vanish: bool = False) -> dict[str, str]:
        """Tell the browser to put the record in the card's place, or with `vanish`, nothing.

        Returns the record.
        """
        showing = self.pending.showing
        response = self.pending.response if response is None else response
        assert response is not None
        view = showing.request if response.request == self.pending.request else None
        record = record_bundle(self.pending.prompt, response, view, self.pending.log_note(response))
        ending = Ending(
            token=showing.token,
            record_html="" if vanish else record["text/html"],
            record_text="" if vanish else record["text/plain"],
            keep_draft=self.pending.keep_draft,
            by_person=response.source == "person",
        )
        self.endings = [*self.endings, ending.model_dump()]
        return record

    def _note_presence(self, presence: Presence) -> None:
        """For subclasses that care where the card is shown."""

    def _share_draft(self) -> None:
        """Send the draft to every page, unless it is the one that they open the card with."""
        self.draft = draft = self.pending.draft
        self.has_draft = draft != self.pending.showing.first_draft
        if self.has_draft and self.pending.response is None:
            self.send(DraftUpdate(draft=draft).model_dump(mode="json"))

    def _send_preview(self, wanted: PreviewWanted) -> None:
        def reply(drawing: Drawing) -> None:
            again, charts = drawing.needs_callers_thread and is_threaded, drawing.charts
            self.send(
                Preview(
                    id=wanted.id, html=drawing.html, charts=charts, ask_again=again
                ).model_dump()
            )

        prompt = self.pending.prompt
        if wanted.token != self.pending.token or self.pending.response is not None:
            return
        if (job := _job_for(wanted, prompt)) is None:
            self.send(Preview(id=wanted.id, html=None).model_dump())
            return
        # Outside a Jupyter kernel, as in marimo, another thread cannot reach the page.
        is_threaded = hasattr(get_ipython(), "kernel") and not prompt.previews.need_callers_thread
        if is_threaded:
            prompt.previews.request("value" if wanted.draft else wanted.at, job, reply)
        else:
            reply(prompt.previews.draw(job))

    def _exchange(self, message: Exchange) -> None:
        questions = self.pending.request.questions
        if message.token == self.pending.token and message.at < len(questions):
            reply = control_of(questions[message.at]).exchange(message.data)
            self.send(message.model_dump(exclude={"data"}) | {"data": reply})

    def _receive(self, content: object, _buffers: object) -> None:
        try:
            message = _MESSAGES.validate_python(content)
        except ValidationError as error:
            _log.warning("askcard ignored a malformed message: %s", error)
            return
        if isinstance(message, Presence):
            if message.type == "loaded":
                self._share_draft()
            self._note_presence(message)
        elif isinstance(message, DraftUpdate):
            self.pending.take_draft(message.draft)
            self._share_draft()
        elif isinstance(message, PreviewWanted):
            self._send_preview(message)
        elif isinstance(message, Exchange):
            self._exchange(message)
        elif self.pending.response is not None or message.draft.token != self.pending.token:
            self.send_state(["showing", "has_draft", "endings"])  # this page missed the ending
            self._share_draft()
        elif message.type == "switch":
            self.switch_to(self.pending.switched(message.draft))
        elif verdict := self.pending.act(message):
            self.send(verdict.model_dump())
