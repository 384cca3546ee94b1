"""What the chat agents of all frameworks share."""

from collections.abc import AsyncIterator, Callable, Iterator

ChatAgent = Callable[[str], AsyncIterator[str] | Iterator[str]]


class Paragraphs:
    """One reply can hold several messages of the model, which must not run together."""

    def __init__(self) -> None:
        self.has_text = False
        self._message: object = None

    def chunk(self, text: str, message: object) -> str:
        if not text:
            return ""
        if self.has_text and message != self._message:
            text = f"\n\n{text}"
        self.has_text, self._message = True, message
        return text
