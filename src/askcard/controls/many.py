"""More options than can be taken in at a glance, as a list with a filter."""

from askcard.controls.choice import (
    ChoiceControl,
    ChoiceView,
    OptionView,
    option_view,
    ranked,
    record_row,
)
from askcard.model.control import Content, Record, RecordRow
from askcard.model.option import preview_maker
from askcard.text.markdown import has_unseen
from askcard.text.wording import counted

_RECORD_ROWS = 8
# Thousands of names would swell the notebook, and a browser takes minutes to show them.
_MOST_NAMED = 200


class ManyView(ChoiceView):
    """Most options are only a label, which is plain text. The rest are in `rich`, by position."""

    labels: list[str]
    rich: dict[int, OptionView]
    has_previews: bool


class ManyControl(ChoiceControl):
    kind = "many"

    def view(self) -> ManyView:
        options = self.question.options
        labels = [option.label for option in options]
        is_suspect = has_unseen("".join(labels))
        rich = {
            at: option_view(o.model_copy(update={"preview": ""}), o.marker or "")
            for at, o in enumerate(options)
            if is_suspect or not o.literal or o.description or o.recommended or o.marker
        }
        has_previews = any(option.preview or preview_maker(option) for option in options)
        return ManyView(
            **self._view_without_options(),
            options=[],
            labels=labels,
            rich=rich,
            has_previews=has_previews,
        )

    def _columns(self) -> None:
        return None

    def record(self, content: Content, *, is_default: bool) -> Record:
        """The first picks and a count, not every option."""
        picked = self.picked(content)
        named = [option_view(option, "") for option in picked[:_MOST_NAMED]]
        tally = f"{len(picked):,} of {counted(len(self.question.options), 'option')}"
        if len(picked) <= _RECORD_ROWS:
            rows = [record_row(pick, "default" if is_default else "picked") for pick in named]
            rows = ranked(rows) if self.question.ordered else rows
        else:
            names = ", ".join(pick.label_html for pick in named)
            if len(picked) > len(named):
                names += f" and {len(picked) - len(named):,} more"
            rows = [RecordRow("✓", names, tally)]
        count = RecordRow("", f"<i>{tally}</i>")
        return Record([*rows, count, *self.own_words.record(content, is_default=is_default).rows])
