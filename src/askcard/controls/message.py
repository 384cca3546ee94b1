"""The person's next message in a chat. To finish the chat is to skip it."""

from askcard.controls.text import TextControl, TextView
from askcard.model import Question


class MessageView(TextView):
    pass


class MessageControl(TextControl):
    View = MessageView
    kind = "message"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return False  # a chat attaches it to its own question

    def view(self) -> MessageView:
        return MessageView(**{**dict(super().view()), "placeholder": "What next?", "roomy": False})
