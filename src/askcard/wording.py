"""Small pieces of text that several parts of askcard put together in the same way."""

from askcard.model import Question


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.rstrip() for part in parts if part.strip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_header(question: Question) -> str:
    return ": ".join(filter(None, [question.header, question.text]))
