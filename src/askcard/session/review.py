"""From the arguments of `review` to a Prompt."""

from dataclasses import replace
from functools import partial
from typing import Any

from askcard.controls.review import ReviewControl
from askcard.controls.review.sheet import Sheet
from askcard.model import Question, Request, Response
from askcard.model.base import brief
from askcard.model.control import Content, attach
from askcard.model.errors import InvalidRequest
from askcard.model.objects import options_of
from askcard.model.prompt import Prompt
from askcard.model.response import answer_of, content_of
from askcard.session.prompts import Keywords, make_prompt, not_answered
from askcard.text.wording import counted


def review_prompt(text: str, rows: object, verdicts: object, keywords: Keywords) -> Prompt[Any]:
    if not isinstance(text, str):
        raise InvalidRequest(f"text: must be a string, got {brief(text)}")
    options = options_of(verdicts, keywords.get("label"), None, name="verdicts")
    wording = {name: keywords[name] for name in ("note", "header") if name in keywords}
    question = Question(text=text, options=options, allow_custom=False, **wording)
    request = Request(questions=[question])
    sheet = Sheet(question, rows, keywords)
    control = ReviewControl(request.questions[0], sheet)
    attach(control)
    prompt = make_prompt(request, partial(_decided, control), keywords)
    sheet.is_reopened = prompt.options.refresh and sheet.settled.count_decided() > 0
    if not (sheet.is_reopened or sheet.unseen()):
        known = answer_of(control.question, Content(data=sheet.settled.as_data()))
        prompt = replace(prompt, standing_answers=(known,))  # there is nothing to ask
        return replace(prompt, standing_source="replay") if len(sheet.table) else prompt
    return replace(
        prompt,
        is_dead_end=lambda _replayed: bool(sheet.left_undecided),
        what_is_lacking=partial(_lacking, sheet),
    )


def _decided(control: ReviewControl, response: Response) -> Any:
    """Where a policy skips the question, the rows that the log has settled keep their verdicts."""
    if response.outcome in ("submitted", "not_asked"):
        return control.value(content_of(response.answers[0]))
    raise not_answered(response, "Catch askcard.NotAnswered to go on.")


def _lacking(sheet: Sheet) -> str:
    """Tells the caller which rows would need a person."""
    if not (rows := sheet.unseen()):
        return ""
    names = ", ".join(sheet.safe_names(rows[:5])) + (", ..." if len(rows) > 5 else "")
    lacking = f"This review needs a verdict for {counted(len(rows), 'row')}: {names}."
    if offered := sum(at in sheet.offers for at in rows):
        lacking += f" For {offered:,} of them the log has one, but the row or the question changed."
    return lacking
