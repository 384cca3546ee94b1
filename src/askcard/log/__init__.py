"""The answer log. An answer is replayed for the very same card, and otherwise only offered."""

from askcard.log.answer_log import AnswerLog
from askcard.log.audit import forget, read_log
from askcard.log.claim import Claim
from askcard.log.origin import Origin

__all__ = ["AnswerLog", "Claim", "Origin", "forget", "read_log"]
