"""The person's next message in a chat. To finish the chat is to skip it."""

from askcard.controls.text import TextControl, TextView
from askcard.model import Question
from askcard.model.control import Content
from askcard.text.plaintext import fold, unquoted

_ENDINGS = ("finish", "/finish", "exit", "quit")


class NextMessage(Question):
    """No agent asked it."""


class MessageView(TextView):
    pass


class MessageControl(TextControl):
    View = MessageView
    kind = "message"
    is_speech = True

    @classmethod
    def suits(cls, question: Question) -> bool:
        return isinstance(question, NextMessage)

    def view(self) -> MessageView:
        return MessageView(**{**dict(super().view()), "placeholder": "What next?", "roomy": False})

    def hint(self) -> str:
        return 'Type it on one line, or "finish" to end the chat'

    def named_by(self, typed: str) -> tuple[str, ...]:
        """Here "skip" or "decline, it is too dear" is said to the agent, and is no command."""
        return () if fold(typed) == "decline" else (typed,)

    def read_alone(self, line: str) -> Content:
        if fold(line).rstrip(".!") in _ENDINGS:
            return Content()
        return Content(custom=unquoted(line) if fold(unquoted(line)) in _ENDINGS else line)
