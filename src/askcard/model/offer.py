"""An earlier answer that is put before the person, since it cannot be replayed."""

from dataclasses import dataclass
from datetime import datetime

from askcard.model.response import Answer


@dataclass(frozen=True)
class Offer:
    # For each question: its earlier answer if one fits, and its earlier words if they differ.
    answers: tuple[Answer | None, ...]
    wordings: tuple[str, ...]
    when: datetime | None
    # Why it is not replayed, in whole sentences.
    reason: str
    # The person asked to change this very answer, so the card starts from it.
    is_filled_in: bool = False
    # How the code can keep an answer through such a change.
    advice: str = ""

    @property
    def day(self) -> str:
        """Such as "12 Dec", with the year if it is not this one; "" if unknown."""
        if self.when is None:
            return ""
        local = self.when.astimezone()
        day = f"{local.day} {local:%b}"
        return day if local.year == datetime.now().year else f"{day} {local.year}"
