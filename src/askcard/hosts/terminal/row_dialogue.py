"""A review at a terminal: one row at a time, and a line for each."""

from collections.abc import Callable

from askcard.controls.rows.decisions import Decisions
from askcard.hosts.terminal.console import Console, LineWanted, Menu
from askcard.hosts.terminal.replies.line import read_refusal, respond
from askcard.hosts.terminal.replies.rows import RowsShape
from askcard.model import Request, Response
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.model.request import evidence_text
from askcard.text.plaintext import fold, one_line, trimmed
from askcard.text.wording import paragraphs, with_header


class RowDialogue:
    def __init__(self, request: Request, shape: RowsShape, console: Console) -> None:
        self._request = request
        self._shape = shape
        self._sheet = shape.sheet
        self._console = console

    def run(self, settle: Callable[[Response], object]) -> None:
        """Ask until `settle` takes the response. If it refuses, the verdicts so far are kept."""
        decisions = self._sheet.settled.copy()
        self._console.say(self._introduction())
        while True:
            response = self._walk(decisions)
            try:
                settle(response)
                return
            except InvalidReply as error:
                if not self._shape.open:
                    raise
                self._console.say(str(error))

    def _walk(self, decisions: Decisions) -> Response:
        shape = self._shape
        wanted = LineWanted(menu=lambda _line: Menu(shape.names), highlighted=shape.highlighted_by)
        turn, shown = 0, -1
        while turn < len(shape.open):
            if turn != shown:
                self._console.say(self._row(turn, decisions))
            shown, entered = turn, self._console.read(wanted)
            line = trimmed(entered.text) or "".join(entered.picks[:1])
            command = "" if shape.named_by(line) else fold(line).removeprefix("/")
            if command == "done":
                break
            try:
                if command in ("skip", "back"):
                    turn = turn + 1 if command == "skip" else max(turn - 1, 0)
                elif (
                    command
                    and (declined := read_refusal(self._request, line.removeprefix("/")))
                    is not None
                ):
                    return declined
                elif shape.read_row(line, decisions, shape.open[turn]):
                    turn += 1
                else:
                    shown = -1
            except InvalidReply as error:
                self._console.say(str(error))
        return respond(self._request, {1: Content(data=decisions.as_data())})

    def _introduction(self) -> str:
        question, sheet = self._shape.question, self._sheet
        hints = ['Type a verdict for each row, or "verdict: a note"']
        if sheet.editable:
            hints.append(
                f'"{next(iter(sheet.editable))} = ..." edits ({", ".join(sheet.editable)})'
            )
        actions = {"skip": "passes a row", "back": "returns", "done": "ends", "decline": "refuses"}
        for word, action in actions.items():  # a verdict of that name keeps the bare word
            hints.append(f'"{"/" if self._shape.named_by(word) else ""}{word}" {action}')
        heading = [
            with_header(question),
            question.note,
            sheet.remark,
            *self._shape.printed_verdicts(),
        ]
        asked = "\n".join(filter(None, heading))
        return paragraphs(*evidence_text(self._request), asked, f"{'; '.join(hints)}.")

    def _row(self, turn: int, decisions: Decisions) -> str:
        sheet, at = self._sheet, self._shape.open[turn]
        decision, offer = decisions[at], sheet.offers.get(at)
        remarks = {
            "so far": decision.verdict,
            "note": decision.note,
            "edited": ", ".join(f"{name} = {text}" for name, text in decision.edits.items()),
            "last time": offer and offer.verdict,
            "suggested": self._suggestion(at),
        }
        lines = self._shape.cells(at) + [one_line(f"({k}: {v})") for k, v in remarks.items() if v]
        name = one_line(sheet.table.names([at])[0])
        heading = f"Row {name} ({turn + 1:,} of {len(self._shape.open):,})"
        return "\n    ".join([f"\n{heading}", *lines])

    def _suggestion(self, at: int) -> str | None:
        try:
            return next(self._sheet.suggestions([at]))
        except Exception as error:  # of the caller's function; the verdicts so far must not be lost
            return f"nothing, because of {error!r}"
