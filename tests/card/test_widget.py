from importlib.resources import files

import anywidget
import pytest

from askcard import Question, Request
from askcard.card.prompt import Prompt
from askcard.card.protocol import CardState, Look
from askcard.card.widget import CardWidget


@pytest.fixture
def prompt():
    return Prompt(Request([Question("Colour?", options=["Red", "Blue"])]), look=Look())


@pytest.fixture
def widget(prompt):
    widget = CardWidget(prompt)
    prompt.on_settled(widget._end)
    yield widget
    widget.close()


def submit(widget, token):
    draft = {"token": token, "answers": [{"picks": [0]}]}
    widget._handle_custom_msg({"type": "submit", "id": "1", "draft": draft}, [])


def test_script_and_styles_fit_in_40_kb():
    static = files("askcard.card") / "static"
    assert sum(len((static / name).read_bytes()) for name in ("card.js", "card.css")) <= 40_000


def test_the_synced_traits_are_those_of_the_protocol(widget):
    state = widget.get_state()
    assert CardState.model_validate(state).asking == widget._prompt.asking
    assert {name for name in state if not name.startswith("_")} - {
        "layout",
        "tabbable",
        "tooltip",
    } == set(CardState.model_fields)


def test_malformed_input_is_logged_and_changes_nothing(widget, prompt, caplog):
    before = widget.draft
    widget.set_state({"draft": {"answers": "nonsense"}})
    widget._handle_custom_msg({"type": "submit"}, [])
    assert (widget.draft, prompt.response) == (before, None)
    assert caplog.text.count("askcard ignored a malformed") == 2


def test_a_page_that_missed_the_ending_is_told_again(widget, prompt, monkeypatch):
    submit(widget, prompt.asking.token)
    sent = []
    monkeypatch.setattr(widget, "_send", lambda message, buffers=None: sent.append(message))
    submit(widget, prompt.asking.token)
    assert [ending["token"] for ending in sent[0]["state"]["endings"]] == [prompt.asking.token]


def test_the_pending_output_lists_the_questions_and_keeps_the_hosts_metadata(widget, monkeypatch):
    original = anywidget.AnyWidget._repr_mimebundle_
    monkeypatch.setattr(
        anywidget.AnyWidget, "_repr_mimebundle_", lambda self: (original(self)[0], {"colab": 1})
    )
    data, metadata = widget._pending_bundle()
    assert "Colour?" in data["text/plain"]
    assert metadata == {"colab": 1}
