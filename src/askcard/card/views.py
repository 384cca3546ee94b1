"""A message in two views, reworded and original. Each has its own draft, and they settle as one."""

from askcard.card.draft import Draft, blank_draft
from askcard.card.pending import PendingRequest
from askcard.card.protocol import PlainSpeak
from askcard.model import Response

_OTHER_DRAFT = "Your answers in the other view are kept, but only those in this view are sent."


class View(PendingRequest):
    """Hosts wait on the reworded one. The card shows either."""

    original: "View"
    reworded: "View"

    def join(self, original: "View") -> None:
        self.original = original.original = original
        self.reworded = original.reworded = self
        self.plain_speak = PlainSpeak(other_view="original", other_key=original.storage_key)

    def switched(self, draft: Draft) -> PendingRequest:
        self.take_draft(draft)
        other = self.original if self is self.reworded else self.reworded
        has_answers = self.draft.answers != blank_draft(self.request).answers
        plain_speak = PlainSpeak(
            other_view="reworded" if self is self.reworded else "original",
            other_key=self.storage_key,
            notice=_OTHER_DRAFT if has_answers or self.draft.message else "",
        )
        look = self.showing.look.model_copy(update={"chime": False, "desktop": False})
        changes = {"plain_speak": plain_speak, "look": look, "caller": self.caller}
        other.caller, other.showing = self.caller, other.showing.model_copy(update=changes)
        return other

    def settle(self, response: Response, *, keep_draft: bool = False) -> bool:
        # One of them decides which response came first. The other wakes the host, so it goes last.
        first = self.original
        is_first = PendingRequest.settle(first, response, keep_draft=keep_draft)
        assert first.response is not None
        PendingRequest.settle(self.reworded, first.response, keep_draft=first.keep_draft)
        return is_first
