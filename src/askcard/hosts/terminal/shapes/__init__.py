"""How each kind of question is printed, and how a reply to it is read."""

from askcard.controls.choice import ChoiceControl
from askcard.controls.message import MessageControl
from askcard.controls.text import TextControl
from askcard.hosts.terminal.shapes.options import OptionsShape
from askcard.hosts.terminal.shapes.shape import MessageShape, Shape, TextShape, WidgetShape
from askcard.model import Question, Request
from askcard.model.control import control_of

__all__ = ["Shape", "WidgetShape", "shape_of", "shapes_of"]


def shapes_of(request: Request) -> list[Shape]:
    return [shape_of(question, number) for number, question in enumerate(request.questions, 1)]


def shape_of(question: Question, number: int = 1) -> Shape:
    """Return the shape of `question`, which is printed as Q`number`."""
    match control := control_of(question):
        case ChoiceControl() if question.options:
            return OptionsShape(control, number)
        case ChoiceControl():
            return TextShape(control.own_words, number)
        case MessageControl():
            return MessageShape(control, number)
        case TextControl():
            return TextShape(control, number)
    if question.call:  # the other shapes are slow to load, and most runs need none
        from askcard.hosts.terminal.shapes.approval import ApprovalShape

        return ApprovalShape(question, number)
    if question.options:
        from askcard.hosts.terminal.shapes.review import ReviewShape

        return ReviewShape(question, number)
    return WidgetShape(question, number)
