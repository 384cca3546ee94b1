"""The answer log, and replay from it: silent only when certain, otherwise offered."""

from askcard.log.audit import forget, read_log
from askcard.log.claim import AnswerLog, Claim
from askcard.log.entry import Kind
from askcard.log.origin import Origin

__all__ = ["AnswerLog", "Claim", "Kind", "Origin", "forget", "read_log"]
