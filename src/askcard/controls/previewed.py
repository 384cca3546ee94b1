"""A few options, beside a preview that Python makes of the one in focus."""

from askcard.controls.choice import ChoiceControl, ChoiceView
from askcard.model import Question
from askcard.model.option import preview_maker


class PreviewedControl(ChoiceControl):
    kind = "previewed"

    @classmethod
    def suits(cls, question: Question) -> bool:
        return any(map(preview_maker, question.options))

    def view(self) -> ChoiceView:
        view = super().view()
        options = [option.model_copy(update={"preview_html": ""}) for option in view.options]
        return view.model_copy(update={"options": options})
