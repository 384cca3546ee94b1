"""The person's next message in a chat. To finish the chat is to skip it."""

from askcard.controls.text import TextControl, TextView


class MessageView(TextView):
    pass


class MessageControl(TextControl):
    kind = "message"

    def view(self) -> MessageView:
        return MessageView(**{**dict(super().view()), "placeholder": "What next?", "roomy": False})
