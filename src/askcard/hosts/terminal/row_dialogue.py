"""A review at a terminal: one row at a time, and a line for each."""

from askcard.card.draft import contents_of
from askcard.card.pending import PendingRequest
from askcard.controls.rows.sheet import edits_text
from askcard.hosts.terminal.console import Console, LineWanted, Menu
from askcard.hosts.terminal.replies.line import read_refusal, respond
from askcard.hosts.terminal.replies.rows import RowsShape
from askcard.model import Response
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.model.request import evidence_text
from askcard.text.plaintext import fold, one_line, trimmed
from askcard.text.wording import counted, paragraphs, with_header


class RowDialogue:
    def __init__(self, pending: PendingRequest, shape: RowsShape, console: Console) -> None:
        self._pending = pending
        self._request = pending.request
        self._shape = shape
        self._sheet = shape.sheet
        self._console = console
        self._decisions = shape.control.decisions(contents_of(pending.draft, pending.request)[0])

    def run(self) -> None:
        """Ask until the request is settled. If that is refused, the verdicts so far are kept."""
        self._console.say(self._introduction())
        turn = self._resume() if self._pending.draft.restored else 0
        while True:
            response, turn = self._walk(turn), 0
            try:
                self._pending.settle(response)
                return
            except InvalidReply as error:
                if not self._shape.open:
                    raise
                self._console.say(str(error))

    def keep(self) -> str:
        """Keep what was typed before the review was cut short. Returns what to tell the person."""
        pending, control, decisions = self._pending, self._shape.control, self._decisions
        is_answered = pending.response is not None and pending.response.source == "person"
        if is_answered or not (changed := self._changed()):
            return ""
        told = []
        decided = {at: decisions[at] for at in changed if decisions.verdicts[at]}
        if decided and pending.save_rows(decided):
            told.append(f"The log keeps your verdicts on {counted(len(decided), 'row')}.")
            changed = self._changed()
        state = control.state_of(Content(data=decisions.as_data()))
        pending.take_draft(pending.draft.model_copy(update={"answers": (state,)}))
        if changed:
            told.append(
                f"What you typed for {counted(len(changed), 'row')} is kept until Python exits. "
                "Only verdicts in a Session(record=...) outlast that."
            )
        return " ".join(told)

    def _changed(self) -> list[int]:
        return [at for at in self._shape.open if self._decisions[at] != self._sheet.settled[at]]

    def _resume(self) -> int:
        """Returns the turn of the first row that still needs a verdict, or else of the last."""
        if not (changed := self._changed()):
            return 0
        self._console.say(f"What you typed for {counted(len(changed), 'row')} is restored.")
        rows, verdicts = self._shape.open, self._decisions.verdicts
        undecided = (turn for turn, at in enumerate(rows) if verdicts[at] is None)
        return 0 if self._sheet.is_reopened else next(undecided, len(rows) - 1)

    def _walk(self, turn: int) -> Response:
        shape, decisions = self._shape, self._decisions
        wanted = LineWanted(menu=lambda _line: Menu(shape.names), highlighted=shape.highlighted_by)
        shown = -1
        while turn < len(shape.open):
            if turn != shown:
                self._console.say(self._row(turn))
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

    def _row(self, turn: int) -> str:
        sheet, at = self._sheet, self._shape.open[turn]
        decision, offer = self._decisions[at], sheet.offers.get(at)
        remarks = {
            "so far": decision.verdict,
            "note": decision.note,
            "edited": ", ".join(edits_text(decision.edits)),
            "last time": offer and offer.summary(),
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
