"""Plain Speak: the user's own model rewords a message so that the parser can read it."""

from askcard.plain_speak.calling import Rewriter, reply_of
from askcard.plain_speak.prompt import rewording_prompt
from askcard.plain_speak.reading import NotReworded, as_reworded, read_rewording

__all__ = [
    "NotReworded",
    "Rewriter",
    "as_reworded",
    "read_rewording",
    "reply_of",
    "rewording_prompt",
]
