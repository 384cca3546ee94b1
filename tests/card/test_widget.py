from contextlib import closing

import anywidget
import pytest

from askcard import Question, Request, format_request
from askcard.card.pending import PendingRequest
from askcard.card.protocol import CardState, Look
from askcard.card.widget import CardWidget
from tests.support.prompts import prompt_for
from tests.support.widgets import send_from_browser


@pytest.fixture
def pending():
    return PendingRequest(
        prompt_for(Request([Question("Colour?", options=["Red", "Blue"])])), look=Look()
    )


@pytest.fixture
def widget(pending):
    widget = CardWidget(pending)
    pending.on_settled(widget.end)
    yield widget
    widget.close()


def submit(widget, token):
    draft = {"token": token, "answers": [{"picks": [0]}]}
    send_from_browser(widget, {"type": "submit", "id": "1", "draft": draft})


def test_the_synced_traits_are_those_of_the_protocol(widget):
    state = widget.get_state()
    assert state["showing"] == widget.pending.showing.model_dump()
    assert {name for name in state if not name.startswith("_")} - {
        "layout",
        "tabbable",
        "tooltip",
    } == set(CardState.model_fields)


def test_malformed_input_is_logged_and_changes_nothing(widget, pending, caplog):
    before = widget.draft
    send_from_browser(widget, {"type": "draft", "draft": {"answers": "nonsense"}})
    send_from_browser(widget, {"type": "submit"})
    assert (widget.draft, pending.response) == (before, None)
    assert caplog.text.count("askcard ignored a malformed") == 2


def test_a_draft_goes_to_every_page_but_never_into_the_widgets_state(monkeypatch):
    def shown():
        prompt = prompt_for(Request([Question("Password?")]))
        return CardWidget(PendingRequest(prompt, look=Look(), storage_key="qw:test:state"))

    sent = []
    monkeypatch.setattr(CardWidget, "send", lambda _, message: sent.append(message["draft"]))
    with closing(shown()) as first:
        draft = {"token": first.pending.token, "revision": 1, "answers": [{"text": "hunter2"}]}
        send_from_browser(first, {"type": "draft", "draft": draft})
        send_from_browser(first, {"type": "loaded"})
        first.pending.abandon("cancelled")
        first.end()
        with closing(shown()) as again:
            assert again.draft.answers[0].text == "hunter2"
            assert "hunter2" not in str([first.get_state(), again.get_state()])
    assert [each["answers"][0]["text"] for each in sent] == ["hunter2"] * 3


def test_a_page_that_missed_the_ending_is_told_again(widget, pending, monkeypatch):
    submit(widget, pending.showing.token)
    sent = []
    monkeypatch.setattr(widget, "_send", lambda message, buffers=None: sent.append(message))
    submit(widget, pending.showing.token)
    assert [ending["token"] for ending in sent[0]["state"]["endings"]] == [pending.showing.token]


def test_the_pending_output_lists_the_questions_and_keeps_the_hosts_metadata(widget, monkeypatch):
    original = anywidget.AnyWidget._repr_mimebundle_
    monkeypatch.setattr(
        anywidget.AnyWidget, "_repr_mimebundle_", lambda self: (original(self)[0], {"colab": 1})
    )
    data, metadata = widget.bundle(format_request(widget.pending.request))
    assert "Colour?" in data["text/plain"]
    assert metadata == {"colab": 1}
