"""What the chat agents of all frameworks share."""

from collections.abc import AsyncIterator, Callable, Iterator

ChatAgent = Callable[[str], AsyncIterator[str] | Iterator[str]]


class Paragraphs:
    """Puts a blank line between the model's messages, of which one reply can hold several."""

    def __init__(self) -> None:
        self.has_text = False
        self._message: object = None

    def chunk(self, text: str, message: object) -> str:
        """Return `text` as the next chunk. `message` is any key for the message that it is in."""
        if not text:
            return ""
        if self.has_text and message != self._message:
            text = f"\n\n{text}"
        self.has_text, self._message = True, message
        return text
