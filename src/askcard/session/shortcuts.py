"""The module-level functions. Each uses the innermost open session."""

from typing import TYPE_CHECKING, Any

from typing_extensions import Unpack

from askcard.errors import InvalidRequest
from askcard.model import Response
from askcard.model.base import brief
from askcard.session.arguments import Askable, Keywords, Options, read_arguments
from askcard.session.session import current_session
from askcard.session.turn import Turn

if TYPE_CHECKING:
    from ipywidgets import Widget


def ask(
    what: Askable,
    *,
    options: Options = None,
    timeout: float | None = None,
    **keywords: Unpack[Keywords],
) -> Response:
    """Show a question card, wait for the person, and return their response.

    `what` is an agent's Markdown message, a Question, a Request, a list of questions, or the
    arguments of the `ask_user` tool. Any Question keyword, `options` included, turns parsing off:
    the string is then asked as it is. `timeout` is in seconds; without it the wait has no limit.

    Question keywords: multi, allow_several, allow_custom, required, type, min, max, min_length,
    max_length, min_picks, max_picks, format, note, header, id. For parsing: strict, scope. For
    replay: key, refresh, replay. For `Response.text`: text_header, keep_skipped. For the look:
    raised, stable_position.

    Raises InvalidRequest for questions that cannot be shown, CannotAsk where nobody can answer.
    """
    return current_session().ask(what, options=options, timeout=timeout, **keywords)


async def ask_async(
    what: Askable,
    *,
    options: Options = None,
    timeout: float | None = None,
    **keywords: Unpack[Keywords],
) -> Response:
    """As `ask`, but other tasks go on meanwhile."""
    return await current_session().ask_async(what, options=options, timeout=timeout, **keywords)


def confirm(
    text: str,
    *,
    note: str = "",
    timeout: float | None = None,
    key: str | None = None,
    refresh: bool = False,
) -> bool:
    """True only for an explicit Yes. It is never defaulted, and replayed only under a `key`."""
    turn = _confirmation(text, note=note, timeout=timeout, key=key, refresh=refresh)
    return _is_yes(turn.ask())


async def confirm_async(
    text: str,
    *,
    note: str = "",
    timeout: float | None = None,
    key: str | None = None,
    refresh: bool = False,
) -> bool:
    """As `confirm`, but other tasks go on meanwhile."""
    turn = _confirmation(text, note=note, timeout=timeout, key=key, refresh=refresh)
    return _is_yes(await turn.ask_async())


def settings() -> "Widget":
    """A small panel for the saved preferences. Each change is saved at once."""
    from askcard.session.panel import SettingsPanel  # loads ipywidgets

    return SettingsPanel(current_session())


def _confirmation(text: str, **keywords: Any) -> Turn:
    if not isinstance(text, str):
        raise InvalidRequest(f"text: must be a string, got {brief(text)}")
    request, terms = read_arguments(text, options=["Yes", "No"], allow_custom=False, **keywords)
    return Turn(current_session(), request, terms, once=terms.key is None)


def _is_yes(response: Response) -> bool:
    answer = response.answers[0]
    return answer.status == "answered" and answer.selected == ("Yes",)
