"""The answer log. An answer is replayed for the very same card, and otherwise only offered.

Start at `answer_log`. It gives each asking a `Claim`, which knows the card (`subject`) and where it
is asked (`place`), and applies the rules of replay (`search`) to the file's `index`.
"""

from askcard.log.answer_log import AnswerLog
from askcard.log.audit import forget, read_log
from askcard.log.claim import Claim
from askcard.log.place import Origin

__all__ = ["AnswerLog", "Claim", "Origin", "forget", "read_log"]
