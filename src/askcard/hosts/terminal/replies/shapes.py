"""Chooses the shape that a question has in plain text."""

from askcard.controls.approval import ApprovalControl
from askcard.controls.choice import ChoiceControl
from askcard.controls.message import MessageControl
from askcard.controls.text import TextControl
from askcard.controls.widget import WidgetControl
from askcard.hosts.terminal.replies.approval import ApprovalShape
from askcard.hosts.terminal.replies.options import OptionsShape
from askcard.hosts.terminal.replies.shape import Shape
from askcard.hosts.terminal.replies.typed import MessageShape, TypedShape
from askcard.hosts.terminal.replies.widget import WidgetShape
from askcard.model import Question
from askcard.model.control import control_of
from askcard.model.errors import CannotAsk


def shape_of(question: Question) -> Shape:
    match control := control_of(question):
        case ChoiceControl():
            return OptionsShape(control) if question.options else TypedShape(control.own_words)
        case ApprovalControl():
            return ApprovalShape(control)
        case MessageControl():
            return MessageShape(control)
        case WidgetControl():
            return WidgetShape(control)
        case TextControl():
            return TypedShape(control)
    from askcard.controls.rows import ReviewControl  # slow to load, so it is tried last
    from askcard.hosts.terminal.replies.rows import RowsShape

    if isinstance(control, ReviewControl):
        return RowsShape(control)
    raise CannotAsk(f"{question.text!r} cannot be asked in plain text. Run it in a notebook.")
