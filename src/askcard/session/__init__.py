"""Sessions: who is asked, whether they are asked, and what is remembered."""

from askcard.session.session import Session, current_session

__all__ = ["Session", "current_session"]
