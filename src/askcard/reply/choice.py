from askcard.model import Question
from askcard.model.control import control_of
from askcard.plaintext import fold

__all__ = ["fold", "read_label"]


def read_label(question: Question, typed: str) -> tuple[str, ...]:
    return control_of(question).named_by(typed)
