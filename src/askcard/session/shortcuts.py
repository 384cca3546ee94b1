"""The module-level functions. Each uses the innermost open session."""

from typing import TYPE_CHECKING

from askcard.session.session import CurrentSession, current_session, options_of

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

    return SettingsPanel(options_of(current_session()))
