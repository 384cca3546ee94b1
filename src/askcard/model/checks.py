from askcard.model.control import Content, control_of
from askcard.model.request import Question


def find_problem(question: Question, selected: tuple[str, ...], custom: str) -> str | None:
    return control_of(question).problem(Content(selected, custom))
