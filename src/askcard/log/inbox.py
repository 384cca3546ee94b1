"""The rules of replay, for a question that an earlier run has left in the inbox."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from askcard.log.code import Stack
from askcard.log.entry import Place
from askcard.log.place import Here, Origin, loop_item
from askcard.log.search import ASKED_TWICE, CODE_CHANGED, OTHER_ITEM
from askcard.log.subject import Subject
from askcard.model.prompt import Prompt
from askcard.text.fingerprint import digest


class _Stamp(BaseModel, frozen=True):
    """What is stored with a question, for a later run to compare with its own."""

    # Hashes of the key or else the words, and of the whole card.
    family: str
    match: str
    place: Place
    # A script's path from the inbox. One log serves one script, but an inbox may serve many.
    script: str


class InboxDecision:
    """One asking, as the inbox's `AskedDecision`.

    `folder` is the inbox, `asked` counts the cards of each run, and `made_in` is for `loop_item`.
    """

    def __init__(
        self,
        prompt: Prompt[object],
        origin: Origin,
        script: str,
        folder: Path,
        asked: Counter[tuple[str, str]],
        made_in: Stack,
        *,
        may_replay: bool,
    ) -> None:
        self._subject = subject = Subject(prompt)
        # A reply lists its answers and verdicts in order, so here the order counts too.
        order = subject.answer_matches(len(prompt.request.questions))
        if control := subject.review:
            order = list(control.sheet.table.hashes(range(len(control.sheet.table))))
        match = digest([prompt.kind, subject.match, order])
        item = loop_item(prompt, origin, made_in)
        self._here = Here(origin, folder, asked[origin.run_id, match], item)
        asked[origin.run_id, match] += 1
        self._stamp = _Stamp(
            family=digest([prompt.kind, subject.key or subject.words]),
            match=match,
            place=self._here.place,
            script=script,
        )
        self.prefix = self._stamp.family[:4] + self._stamp.match[:4]
        self.stamp: dict[str, JsonValue] = self._stamp.model_dump(mode="json")
        self.replays = may_replay and subject.is_replayable and not origin.caller

    def is_same(self, stamp: dict[str, JsonValue]) -> bool:
        earlier = self._related(stamp)
        return earlier is not None and earlier.match == self._stamp.match

    def doubt(self, stamp: dict[str, JsonValue]) -> str | None:
        if (earlier := self._related(stamp)) is None:
            return None
        subject, here = self._subject, self._here.place
        if earlier.match != self._stamp.match:
            return "The question, or what it rests on, has changed since it was answered."
        if not self.replays:
            return "It was given after its job had ended, and this question is not replayed."
        if here.occurrence or earlier.place.occurrence:
            return ASKED_TWICE
        if subject.rests_on_code and not earlier.place.has_same_code(here):
            return CODE_CHANGED
        return OTHER_ITEM if here.has_other_item(earlier.place) else subject.doubt

    def _related(self, stamp: dict[str, JsonValue]) -> _Stamp | None:
        """Return `stamp` if it has these words or this key, and is from a place that counts."""
        with suppress(ValidationError):
            earlier, here = _Stamp.model_validate(stamp), self._here
            there = earlier.place
            is_near = here.distance(there, keyed=self._subject.key is not None) is not None
            is_own = earlier.script == self._stamp.script and here.place.may_share_notebook(there)
            if earlier.family == self._stamp.family and is_near and is_own:
                return earlier
        return None
