"""What the chat agents of all frameworks share."""

from collections.abc import AsyncIterator, Callable, Iterator

from askcard.hosts.blocking import awaited, run_without_loop

ChatAgent = Callable[[str], AsyncIterator[str] | Iterator[str]]


class Paragraphs:
    """One reply can hold several messages of the model, which must not run together."""

    def __init__(self) -> None:
        self.has_text = False
        self._message: object = None

    def chunk(self, text: str, message: object) -> str:
        if not text:
            return ""
        gap = "\n\n" * (self.has_text and message != self._message)
        self.has_text, self._message = True, message
        return gap + text


def as_chat_agent(reply: Callable[[str], AsyncIterator[str]], *, blocks: bool) -> ChatAgent:
    """With `blocks`, `reply` never suspends, and so runs in the chat's own thread."""

    def reply_blocking(message: str) -> Iterator[str]:
        chunks = reply(message)
        while (chunk := run_without_loop(awaited(anext(chunks, None)))) is not None:
            yield chunk

    return reply_blocking if blocks else reply
