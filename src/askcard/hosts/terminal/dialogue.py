"""The exchange of lines that ends in a Response. It knows questions only by their shapes."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from askcard.card.pending import PendingRequest
from askcard.hosts.terminal.console import Console, Entered, LineWanted, Menu
from askcard.hosts.terminal.replies import format_request
from askcard.hosts.terminal.replies.batch import last_answer
from askcard.hosts.terminal.replies.line import answer_to, read_refusal, respond
from askcard.hosts.terminal.replies.offer import format_offer, read_with_offer
from askcard.hosts.terminal.replies.printing import format_answer, format_heading
from askcard.hosts.terminal.replies.rows import RowsShape
from askcard.hosts.terminal.replies.shape import FollowUp
from askcard.hosts.terminal.replies.shapes import shape_of
from askcard.hosts.terminal.row_dialogue import RowDialogue
from askcard.model import Response
from askcard.model.control import Content, control_of
from askcard.model.errors import InvalidReply
from askcard.render.compose import RefusedTogether

T = TypeVar("T")
_FOLLOW_UP_HINT = "Enter sends · Alt+Enter starts a new line · an empty line goes back"


class Dialogue:
    def __init__(self, pending: PendingRequest, console: Console) -> None:
        self._pending = pending
        self._request = pending.request
        self._console = console
        self._shapes = list(map(shape_of, self._request.questions))
        self._is_lone = len(self._shapes) == 1
        # What was entered for each question on its own, to start from when it is asked again.
        self._entries: dict[int, Entered] = {}
        first = self._shapes[0]
        self._rows = RowDialogue(pending, first, console) if isinstance(first, RowsShape) else None

    def keep(self) -> str:
        """Keep the rows of a review that was cut short. Returns what to tell the person, or ""."""
        return self._rows.keep() if self._rows else ""

    def run(self) -> None:
        """Ask until the request is settled."""
        if self._rows:
            self._rows.run()
            return
        self._console.say(self._introduction())
        while True:
            entry = self._console.read(self._opening_prompt())
            try:
                if (response := self._read_entry(entry)) is not None:
                    self._pending.settle(response)
                    return
            except InvalidReply as error:
                self._console.say(str(error))

    def _introduction(self) -> str:
        form, offer = format_request(self._request), self._pending.offer
        return f"{form}\n\n{format_offer(self._request, offer)}" if offer else form

    def _read_reply(self, line: str) -> Response:
        return read_with_offer(self._request, self._pending.offer, line)

    def _opening_prompt(self) -> LineWanted:
        if not self._is_lone:
            hint = "↓ answers one question at a time"
            numbers = range(1, len(self._shapes) + 1)
            topic = " ".join(f"{number}. {self._topic(number)}" for number in numbers)
            return LineWanted(hint_if_empty=hint, topic=topic, menu=self._menu_in, move="in")
        return LineWanted(
            topic=self._topic(1),
            start=Entered(picks=self._entries.get(1, Entered()).picks),
            menu=partial(self._menu_of, 1),
            explain=partial(self._explain, 1),
            highlighted=self._shapes[0].highlighted_by,
        )

    def _topic(self, number: int) -> str:
        text, names = self._request.questions[number - 1].text, self._shapes[number - 1].names
        return f"{text} ({', '.join(names)})" if names else text

    def _read_entry(self, entry: Entered) -> Response | None:
        """None if the person has turned back."""
        if entry.move:
            return self._walk()
        if self._is_lone:
            self._entries[1] = entry
        try:
            if not (self._is_lone and entry.picks) or self._refusal(1, entry) is not None:
                return self._read_reply(entry.text)
            return self._respond_alone(self._content(1, entry))
        except FollowUp as follow_up:
            return self._follow(follow_up, self._respond_alone) if self._is_lone else self._walk()

    def _respond_alone(self, content: Content) -> Response:
        return respond(self._request, {1: content})

    def _walk(self) -> Response | None:
        """Asks one question at a time, until they are answered or the person backs out."""
        given: dict[int, Content] = {}
        number, is_first, last = 1, True, len(self._shapes)
        while number:
            self._console.say(format_heading(number, self._request.questions[number - 1]))
            entry = self._console.read(self._step_prompt(number, is_first=is_first))
            is_first = False
            self._entries[number] = entry._replace(move="")
            try:
                if entry.move:
                    number -= 1
                elif (declined := self._refusal(number, entry)) is not None:
                    return declined
                elif (number := number + self._take_step(number, entry, given)) > last:
                    return respond(self._request, given)
            except InvalidReply as error:
                self._console.say(str(error))
                if number > last:
                    number = error.at + 1 if isinstance(error, RefusedTogether) else 1
        return None

    def _refusal(self, number: int, entry: Entered) -> Response | None:
        is_label = self._shapes[number - 1].named_by(entry.text)
        return None if is_label else read_refusal(self._request, entry.text.strip())

    def _take_step(self, number: int, entry: Entered, given: dict[int, Content]) -> bool:
        def keep(content: Content | None) -> bool:
            answer_to(number, self._request.questions[number - 1], content)
            given.pop(number, None)
            given.update({} if content is None else {number: content})
            return True

        try:
            return keep(self._content(number, entry) if entry.picks or entry.text.strip() else None)
        except FollowUp as follow_up:
            return bool(self._follow(follow_up, keep))

    def _step_prompt(self, number: int, *, is_first: bool) -> LineWanted:
        if_empty = ""
        with suppress(InvalidReply):
            left_out = answer_to(number, self._request.questions[number - 1], None)
            if_empty = f"Enter alone: {format_answer(left_out)}"
        return LineWanted(
            start=self._entries.get(number, Entered()),
            topic=self._topic(number),
            hint="Shift+Tab goes back",
            hint_if_empty=if_empty,
            menu=partial(self._menu_of, number),
            explain=partial(self._explain, number),
            highlighted=self._shapes[number - 1].highlighted_by,
            move="back",
            is_menu_open=True,
            is_menu_entered=is_first,
        )

    def _content(self, number: int, entry: Entered) -> Content:
        shape, text = self._shapes[number - 1], entry.text.strip()
        typed = shape.read(text, f"Q{number}") if text else Content()
        if not entry.picks or (text and typed == Content()):  # "skip" drops the ticks too
            return typed
        picked = dict.fromkeys([*entry.picks, *typed.selected])
        if shape.question.ordered:
            return Content(tuple(picked), typed.custom)
        return Content(tuple(name for name in shape.names if name in picked), typed.custom)

    def _follow(self, follow_up: FollowUp, take: Callable[[Content], T]) -> T | None:
        """Asks for lines until `take` accepts what they amount to; None on an empty one."""
        self._console.say(str(follow_up))
        text = follow_up.text
        wanted = partial(LineWanted, hint=_FOLLOW_UP_HINT, topic=str(follow_up))
        while (text := self._console.read(wanted(Entered(text))).text).strip():
            try:
                return take(follow_up.read(text))
            except InvalidReply as error:
                self._console.say(str(error))
                if isinstance(error, FollowUp):
                    follow_up, text = error, error.text
        return self._follow(follow_up.back(), take) if follow_up.back else None

    def _menu_in(self, line: str) -> Menu:
        number, start = last_answer(line) or (0, 0)
        if not 1 <= number <= len(self._shapes):
            return Menu()
        menu = self._menu_of(number, line[start:])
        return menu._replace(start=start + menu.start)

    def _menu_of(self, number: int, typed: str) -> Menu:
        shape = self._shapes[number - 1]
        listed = re.match(r".*(?:,|\band )", typed) if shape.takes_several else None
        start = listed.end() if listed else 0
        return Menu(shape.names, start, shape.takes_several, shape.question.ordered)

    def _explain(self, number: int, typed: str) -> str:
        shape = self._shapes[number - 1]
        with suppress(InvalidReply):
            content = shape.read(typed.strip(), "")
            return ", ".join(content.selected) or control_of(shape.question).reading(content)
        return ""
