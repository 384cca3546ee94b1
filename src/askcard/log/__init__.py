"""The answer log, and replay from it."""

from askcard.log.replay import AnswerLog, Claim, Origin

__all__ = ["AnswerLog", "Claim", "Origin"]
