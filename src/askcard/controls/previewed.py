"""A few options, beside a preview that Python makes of the one in focus."""

from askcard.controls.choice import ChoiceControl, ChoiceView


class PreviewedControl(ChoiceControl):
    kind = "previewed"

    def view(self) -> ChoiceView:
        view = super().view()
        options = [option.model_copy(update={"preview_html": ""}) for option in view.options]
        return view.model_copy(update={"options": options})
