"""The exchange of lines that ends in a Response. It knows questions only by their shapes."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from askcard.card.pending import PendingRequest
from askcard.hosts.terminal.console import Console, Entered, LineWanted
from askcard.hosts.terminal.printing import (
    format_answer,
    format_heading,
    format_offer,
    format_request,
)
from askcard.hosts.terminal.replies import ReplyReader
from askcard.hosts.terminal.shapes.shape import NeedsMoreLines, Shape
from askcard.model import Response
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.render.compose import RefusedTogether

T = TypeVar("T")


class Dialogue:
    def __init__(self, pending: PendingRequest, console: Console) -> None:
        self._pending = pending
        self._console = console
        self._reader = ReplyReader(pending.request, pending.offer)
        self._shapes = self._reader.shapes
        # What was entered for each question on its own, to start from when it is asked again.
        self._entries = dict.fromkeys(self._shapes, Entered())

    def run(self) -> None:
        """Ask until the request is settled."""
        self._console.say(self._introduction())
        while True:
            try:
                if (response := self._ask()) is not None:
                    self._pending.settle(response)
                    return
            except InvalidReply as error:
                self._console.say(str(error))

    def keep(self) -> str:
        """Keep what was entered before the dialogue was cut short, and return a word on it."""
        return ""

    def _introduction(self) -> str:
        form, offer = format_request(self._pending.request), self._pending.offer
        return f"{form}\n\n{format_offer(self._shapes, offer)}" if offer else form

    def _ask(self) -> Response | None:
        """Ask for one line that answers everything. Return None if it is to be asked again."""
        if self._reader.is_lone:
            return self._ask_lone(self._shapes[0])
        topic = " ".join(f"{shape.number}. {_topic(shape)}" for shape in self._shapes)
        hint = "↓ answers one question at a time"
        entry = self._console.read(LineWanted(topic, self._shapes, hint_if_empty=hint))
        if not entry.is_move:
            with suppress(NeedsMoreLines):
                return self._reader.read(entry.text)
        return self._ask_one_at_a_time()

    def _ask_lone(self, shape: Shape) -> Response | None:
        start = Entered(picks=self._entries[shape].picks)
        entry = self._entries[shape] = self._console.read(LineWanted(_topic(shape), [shape], start))
        try:
            if entry.picks and self._refusal(shape, entry) is None:
                return self._reader.respond({1: _content(shape, entry)})
            return self._reader.read(entry.text)
        except NeedsMoreLines as more:
            self._console.say(more.carry_on(self._ask_line))
            return None

    def _ask_one_at_a_time(self) -> Response | None:
        """Return None if the person goes back from the first question."""
        given: dict[int, Content | None] = {}
        at, is_first = 0, True
        while at >= 0:
            shape = self._shapes[at]
            entry = self._read_step(shape, starts_in_list=is_first)
            is_first = False
            if entry.is_move:
                at -= 1
                continue
            try:
                if (declined := self._refusal(shape, entry)) is not None:
                    return declined
                given[shape.number] = _content(shape, entry)
                shape.answer(given[shape.number])  # so that a mistake is pointed out now
                if shape is self._shapes[-1]:
                    return self._reader.respond(given)
                at += 1
            except NeedsMoreLines as more:
                self._entries[shape] = Entered()
                self._console.say(more.carry_on(self._ask_line))
            except InvalidReply as error:
                self._console.say(str(error))
                if isinstance(error, RefusedTogether):
                    at = error.at
        return None

    def _read_step(self, shape: Shape, *, starts_in_list: bool) -> Entered:
        self._console.say(format_heading(shape))
        if_empty = ""
        with suppress(InvalidReply):
            if_empty = f"Enter alone: {format_answer(shape.answer(None))}"
        wanted = LineWanted(
            _topic(shape),
            [shape],
            self._entries[shape],
            hint="Shift+Tab goes back",
            hint_if_empty=if_empty,
            is_step=True,
            starts_in_list=starts_in_list,
        )
        self._entries[shape] = self._console.read(wanted)
        return self._entries[shape]

    def _refusal(self, shape: Shape, entry: Entered) -> Response | None:
        return None if shape.named_by(entry.text) else self._reader.read_refusal(entry.text.strip())

    def _ask_line(self, message: str, text: str, read: Callable[[str], T]) -> T | None:
        """The `AskLine` of a shape that needs more lines."""
        self._console.say(message)
        hint = "Enter sends · Alt+Enter starts a new line · an empty line goes back"
        while True:
            text = self._console.read(LineWanted(message, start=Entered(text), hint=hint)).text
            try:
                return read(text) if text.strip() else None
            except InvalidReply as error:
                self._console.say(str(error))


def _topic(shape: Shape) -> str:
    text = shape.question.text
    return f"{text} ({', '.join(shape.names)})" if shape.names else text


def _content(shape: Shape, entry: Entered) -> Content | None:
    """Join the ticks of `entry` to what its text says. Return None if it has neither."""
    text = entry.text.strip()
    typed = shape.read(text) if text else None
    if not entry.picks or typed == Content():  # "skip" drops the ticks too
        return typed
    typed = typed or Content()
    picked = dict.fromkeys([*entry.picks, *typed.selected])
    in_order = picked if shape.question.ordered else filter(picked.__contains__, shape.names)
    return Content(tuple(in_order), typed.custom)
