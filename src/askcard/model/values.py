from typing import Any

from askcard.model.control import Content, control_of
from askcard.model.request import Question


def convert(text: str, kind: type) -> Any:
    return control_of(Question(text="?", type=kind)).value(Content(custom=text))
