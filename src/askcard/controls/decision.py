"""A question of a decisions file: options or a text box, and a checkbox that leaves it open."""

from askcard.controls.choice import ChoiceControl, ChoiceState
from askcard.model.control import Content, Frame

# Ticking the box is the same as typing this first, which is how it is done in plain text.
LATER = "later:"


class DecisionState(ChoiceState):
    later: bool = False


class DecisionControl(ChoiceControl):
    """It may have no options. Its script also says what will become of the typed text."""

    State = DecisionState
    kind = "decision"

    def frame(self) -> Frame:
        return super().frame()._replace(columns=None)

    def content(self, state: ChoiceState) -> Content:
        content = super().content(state)
        if isinstance(state, DecisionState) and state.later:
            return content._replace(custom=f"{LATER} {content.custom}".strip())
        return content

    def state_of(self, content: Content) -> DecisionState:
        state = super().state_of(
            content._replace(custom=content.custom.removeprefix(LATER).strip())
        )
        return DecisionState(**dict(state), later=content.custom.startswith(LATER))
