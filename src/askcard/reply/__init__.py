"""The plain-text form of a request, and the one line that answers it."""

from askcard.reply.form import format_echo, format_questions, format_request
from askcard.reply.line import parse_reply

__all__ = ["format_echo", "format_questions", "format_request", "parse_reply"]
