"""Other tools' JSON to a Request, and a Response back. Pure: no framework is imported."""

from askcard.formats import ask_user

__all__ = ["ask_user"]
