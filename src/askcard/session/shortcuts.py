"""The module-level functions. Each uses the innermost open session."""

import os
from typing import TYPE_CHECKING

from askcard.card.protocol import Look
from askcard.model.base import brief
from askcard.model.errors import InvalidRequest
from askcard.session.options import SessionOptions
from askcard.session.session import CurrentSession, current_session, session_options

if TYPE_CHECKING:
    from ipywidgets import Widget


_current = CurrentSession()
ask, ask_async = _current.ask, _current.ask_async
choose, choose_async = _current.choose, _current.choose_async
form, form_async = _current.form, _current.form_async
review, review_async = _current.review, _current.review_async
ask_widget, ask_widget_async = _current.ask_widget, _current.ask_widget_async
confirm, confirm_async = _current.confirm, _current.confirm_async
approve, approve_async = _current.approve, _current.approve_async
approve_all, approve_all_async = _current.approve_all, _current.approve_all_async
needs_approval, allowed, revoke = _current.needs_approval, _current.allowed, _current.revoke


def settings() -> "Widget":
    """A panel for the saved profiles and preferences. End a notebook cell with it.

    A click saves the change at once, and every open panel follows. It takes no arguments: it opens
    on the profile of the innermost open session, or else on the one in use.

    Example:
        >>> import askcard
        >>> with askcard.Session(profile="example"):
        ...     panel = askcard.settings()
        >>> panel  # doctest: +ELLIPSIS
        askcard settings, profile example
          Always ask
          ...
        >>> panel.close()
    """
    from askcard.session.panel import SettingsPanel  # loads ipywidgets

    return SettingsPanel(session_options(current_session()))


def inbox(folder: str | os.PathLike[str], *, author: str | None = None) -> "Widget":
    """A card for each question that waits in an inbox. End a notebook cell with it.

    It follows the folder until it is closed, or its cell is run again.

    Args:
        folder: The one that a Session has as its `inbox`.
        author: Your name, for the record and the log of the job that asks.

    Example:
        >>> import askcard, tempfile
        >>> view = askcard.inbox(tempfile.gettempdir())
        >>> view  # doctest: +ELLIPSIS
        0 questions waiting in ...
        >>> view.close()
    """
    from askcard.hosts.inbox.folder import Folder
    from askcard.hosts.inbox.view import InboxView  # loads ipywidgets

    given = SessionOptions(inbox=folder, author=author)
    if given.inbox is None or given.inbox.is_file():
        raise InvalidRequest(f"folder: must be the folder of an inbox, got {brief(folder)}")
    look = Look.model_validate(session_options(current_session()).settings().model_dump())
    return InboxView(Folder(given.inbox.expanduser().resolve()), given.author, look)
