"""A verdict for each row of a table: the control behind `review`."""

from askcard.controls.review.control import ReviewControl

__all__ = ["ReviewControl"]
