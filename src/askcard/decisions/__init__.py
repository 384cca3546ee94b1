"""Works through the open decisions of a research.md: asks them, and writes the answers back."""

from askcard.decisions.entries import DecisionsFileError
from askcard.decisions.fitting import ask_in_threes
from askcard.decisions.interview import resolve
from askcard.decisions.ledger import Report
from askcard.decisions.prompt import PROMPT
from askcard.decisions.unasked import check, triage

__all__ = ["PROMPT", "DecisionsFileError", "Report", "ask_in_threes", "check", "resolve", "triage"]
