"""The plain-text form of a request, and the one line that answers it."""

from askcard.hosts.terminal.replies.line import parse_reply
from askcard.hosts.terminal.replies.printing import format_echo, format_questions, format_request

__all__ = ["format_echo", "format_questions", "format_request", "parse_reply"]
