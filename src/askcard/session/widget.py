"""From the arguments of `ask_widget` to a Prompt."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from askcard.controls.widget import Reader, WidgetControl
from askcard.model import Question, Request, Response
from askcard.model.control import attach
from askcard.model.prompt import Prompt
from askcard.model.response import content_of
from askcard.session.prompts import Keywords, make_prompt, question_fields, without_answer
from askcard.text.evidence import DrawnExhibit


@dataclass(frozen=True)
class Widget:
    """What a widget showed and how it was read. The log names this class when either changes."""

    state_hash: str
    reader_id: object


def widget_prompt(
    text: str, widget: object, reader: Reader, default: object, keywords: Keywords
) -> Prompt[Any]:
    control = WidgetControl(Question(text=text, **question_fields(keywords)), widget, reader)
    request = Request(questions=[attach(control)])
    prompt = make_prompt(request, partial(_value, control, default), keywords)
    # The log takes a live widget for evidence whose contents cannot be known.
    shown = Widget(control.shows, control.reader_id) if control.shows else widget
    return replace(prompt, evidence=(*prompt.evidence, DrawnExhibit("", shown)))


def _value(control: WidgetControl, default: object, response: Response) -> Any:
    (answer,) = response.answers
    if answer.status == "skipped":
        return without_answer(response, default)
    if response.source == "replay":
        control.put(content_of(answer))
        control.on_settled()
    return answer.value
