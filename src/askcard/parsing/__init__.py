"""Reads the questions out of an agent's Markdown message."""

from askcard.model.request import Scope
from askcard.parsing.explanation import Attempt, Candidate, Explanation, Feature, QuestionLines
from askcard.parsing.parser import parse
from askcard.parsing.report import explain
from askcard.parsing.structure.labels import is_marked_recommended, is_other_option, says_only_other
from askcard.parsing.waiting import is_asking, open_request

__all__ = [
    "Attempt",
    "Candidate",
    "Explanation",
    "Feature",
    "QuestionLines",
    "Scope",
    "explain",
    "is_asking",
    "is_marked_recommended",
    "is_other_option",
    "open_request",
    "parse",
    "says_only_other",
]
