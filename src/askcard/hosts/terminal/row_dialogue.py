"""A review at a terminal: one row at a time, and a line for each."""

from askcard.card.draft import contents_of
from askcard.card.pending import PendingRequest
from askcard.controls.review.sheet import edits_text
from askcard.hosts.terminal.console import Console, LineWanted
from askcard.hosts.terminal.dialogue import Dialogue
from askcard.hosts.terminal.shapes.review import ReviewShape
from askcard.model import Response
from askcard.model.control import Content
from askcard.model.errors import InvalidReply
from askcard.model.request import evidence_text
from askcard.text.plaintext import fold, one_line, trimmed
from askcard.text.wording import counted, paragraphs, with_header

_COMMANDS = {"skip": "passes a row", "back": "returns", "done": "ends", "decline": "refuses"}


class RowDialogue(Dialogue):
    def __init__(self, pending: PendingRequest, console: Console) -> None:
        super().__init__(pending, console)
        self._shape = shape = ReviewShape(pending.request.questions[0], 1)
        self._sheet = shape.sheet
        self._decisions = shape.control.decisions(contents_of(pending.draft, pending.request)[0])
        self._restored = self._changed() if pending.draft.restored else []
        # Where to start among the open rows. After a draft, at the first without a verdict.
        self._first_step = 0
        if self._restored and not self._sheet.is_reopened:
            verdicts = [self._decisions.verdicts[at] for at in shape.open]
            self._first_step = verdicts.index(None) if None in verdicts else len(verdicts) - 1

    def keep(self) -> str:
        """Log the verdicts so far if there is a log, and keep the rest in the request's draft."""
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
        if changed and pending.save_draft():
            told.append(f"The inbox keeps what you typed for {counted(len(changed), 'row')}.")
        elif changed:
            told.append(
                f"What you typed for {counted(len(changed), 'row')} is kept until Python exits. "
                "Only verdicts in a Session(record=...) outlast that."
            )
        return " ".join(told)

    def _changed(self) -> list[int]:
        """The rows whose decisions differ from those that are settled."""
        return [at for at in self._shape.open if self._decisions[at] != self._sheet.settled[at]]

    def _introduction(self) -> str:
        question, sheet = self._shape.question, self._sheet
        hints = ['Type a verdict for each row, or "verdict: a note"']
        if columns := list(sheet.editable):
            hints.append(f'"{columns[0]} = ..." edits ({", ".join(columns)})')
        for word, action in _COMMANDS.items():  # a verdict of that name keeps the bare word
            hints.append(f'"{"/" if self._shape.named_by(word) else ""}{word}" {action}')
        lines = [with_header(question), question.note, sheet.remark]
        asked = "\n".join(filter(None, lines + self._shape.printed_verdicts()))
        blocks = [*evidence_text(self._pending.request), asked, f"{'; '.join(hints)}."]
        if self._restored:
            blocks.append(f"What you typed for {counted(len(self._restored), 'row')} is restored.")
        return paragraphs(*blocks)

    def _ask(self) -> Response:
        """Go through the open rows. If the answer is refused, the next round keeps the verdicts."""
        shape, decisions = self._shape, self._decisions
        step, self._first_step, is_shown = self._first_step, 0, False
        while step < len(shape.open):
            if not is_shown:
                self._console.say(self._row(step))
            entered, is_shown = self._console.read(LineWanted(shape.question.text, [shape])), False
            line = trimmed(entered.text) or "".join(entered.picks)
            command = "" if shape.named_by(line) else line.removeprefix("/")
            try:
                if (declined := self._reader.read_refusal(command)) is not None:
                    return declined
                if fold(command) == "done":
                    break
                if fold(command) == "back":
                    step = max(step - 1, 0)
                elif fold(command) == "skip" or shape.read_row(line, decisions, shape.open[step]):
                    step += 1
            except InvalidReply as error:
                self._console.say(str(error))
                is_shown = True
        return self._reader.respond({1: Content(data=decisions.as_data())})

    def _row(self, step: int) -> str:
        sheet, at = self._sheet, self._shape.open[step]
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
        heading = f"Row {name} ({step + 1:,} of {len(self._shape.open):,})"
        return "\n    ".join([f"\n{heading}", *lines])

    def _suggestion(self, at: int) -> str | None:
        try:
            return next(self._sheet.suggestions([at]))
        except Exception as error:  # of the caller's function; the verdicts so far must not be lost
            return f"nothing, because of {error!r}"
