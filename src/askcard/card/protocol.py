"""All that Python and the card say to each other. `make js` makes js/src/protocol.ts of it."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from askcard.card.draft import Draft
from askcard.card.offer import OfferView
from askcard.model.base import Synced
from askcard.render.view import RequestView


class Look(Synced):
    raised: bool = True
    stable_position: bool = True
    chime: bool = False
    desktop: bool = False
    # In a chat that the person ends, to decline without a message is to finish it.
    can_finish: bool = False


class CellRun(Synced):
    """The run of a cell that asks. `client` is the page that started it."""

    id: str
    cell_id: str
    client: str
    # In milliseconds, by that page's clock.
    requested_at: float
    # What names the draft whatever the notebook is called; "" if nothing does.
    draft_alias: str
    # The same for a cell that may have no id, but it is good only until the page is reloaded.
    page_alias: str = ""
    # The notebook's inode, which a rename keeps and a copy does not; "" if it is not known.
    inode: str = ""


class PlainSpeak(Synced):
    """`other_view` is what the pill switches to, or "" if the rewording failed."""

    other_view: Literal["", "original", "reworded"] = ""
    other_key: str = ""
    notice: str = ""


class Showing(Synced):
    """One showing of a request. `token` tells it from another showing of the same request."""

    token: str
    request: RequestView
    # What the card holds before anything is filled in.
    first_draft: Draft
    look: Look
    # Where the browser keeps the draft ("" for nowhere), and for which questions.
    storage_key: str
    fingerprint: str
    # An earlier showing that was settled. A page that missed its ending still holds its draft.
    spent_token: str
    # Code is waiting, so the card must reach the person even if its output is gone.
    waiting: bool
    run: CellRun | None
    # The agent that asks from outside the kernel, or "". Its card has no cell, so it floats.
    caller: str
    # The question in one line and without secrets, for a desktop notification.
    summary: str = ""
    offer: OfferView | None = None
    plain_speak: PlainSpeak | None = None


class Ending(Synced):
    """Python's word that the showing with this token is over."""

    token: str
    record_html: str
    record_text: str
    keep_draft: bool
    by_person: bool


class CardState(Synced):
    """The synced traits. A notebook may save them, so they hold nothing that is still unsent."""

    view_id: str
    # Scripts as text. `parts` holds the controls and layouts that are not in the shell, by name.
    shell: str
    parts: dict[str, str]
    stylesheet: str
    showing: Showing
    # The kernel holds a draft other than the first. A page waits for its DraftUpdate.
    has_draft: bool
    endings: list[Ending]
    # Set by the browser once it shows an ending: marimo reacts only to the browser's changes.
    endings_seen: int


class Presence(Synced):
    """`loaded`: a page runs the card's script. `unused`: it shows the settled card nowhere.

    `following`: although it was reloaded, it shows the further output of the cell that asks.
    `missed`: it was reloaded, and wants the cell's earlier output, if that was kept.
    `cleared`: the waiting card's output was removed, on a page where no card can float.
    `undrawn`: such a page has not drawn that output, which is either far off or was removed.
    """

    type: Literal["loaded", "unused", "following", "missed", "cleared", "undrawn"]


class DraftUpdate(Synced):
    """The newest draft that a page or the kernel has. The kernel passes it on to every page."""

    type: Literal["draft"] = "draft"
    draft: Draft


class EarlierOutput(Synced):
    """The cell's output since the one that bears `mark`, as kernel messages' types and contents."""

    type: Literal["earlier_output"] = "earlier_output"
    mark: str
    messages: list[tuple[str, dict[str, Any]]]


class Action(Synced):
    """It carries its whole draft, so it never depends on a trait update having arrived first."""

    type: Literal["check", "submit", "decline", "switch"]
    id: str
    draft: Draft
    # In milliseconds, by the page's clock.
    sent_at: float = 0


class Verdict(Synced):
    """The reply to an action that did not end the asking: a problem a question, or one overall."""

    type: Literal["verdict"] = "verdict"
    id: str
    problems: list[str]
    problem: str
    # For each question, its value as Python understood it, where that is not as it was typed.
    readings: tuple[str, ...] = ()


class PreviewWanted(Synced):
    """For the option at `position` of question `at`, or else for the answers in `draft`.

    A request gets no reply if a newer one for the same pane comes before it is begun.
    """

    type: Literal["preview"]
    id: str
    token: str
    at: NonNegativeInt = 0
    position: NonNegativeInt = 0
    draft: Draft | None = None
    # What the page has renderers for.
    mime_types: tuple[str, ...] = ()


class Preview(Synced):
    """`html` is None while the answers are not valid. With `ask_again`, it is to be ignored."""

    type: Literal["preview"] = "preview"
    id: str
    html: str | None
    charts: tuple[dict[str, Any], ...] = ()
    ask_again: bool = False


class Exchange(Synced):
    """A message between the control of question `at` and its script. Its reply has this `id`."""

    type: Literal["exchange"]
    id: str
    token: str
    at: NonNegativeInt
    data: Any


FromBrowser = Annotated[
    Presence | DraftUpdate | Action | PreviewWanted | Exchange, Field(discriminator="type")
]


class ChangeView(Synced):
    """What stands under one replayed record: the model id of an open card, and the last change."""

    card_id: str = ""
    outcome_html: str = ""
    is_gone: bool = False


class ChangeState(Synced):
    """The synced traits behind Change. A record's token is its class, and starts with `prefix`."""

    prefix: str
    changes: dict[str, ChangeView]


class ChangeEvent(Synced):
    type: Literal["open", "cancel"]
    token: str
