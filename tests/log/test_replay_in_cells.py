"""In a notebook an answer belongs to its cell, across restarts and headless runs."""

import pytest

from tests.support.kernel import Kernel

SETUP = (
    "import askcard\n"
    "def ask(text='Which?', **keywords):\n"
    "    r = askcard.Session(record='log.jsonl').ask(text, options=[*'ab'], **keywords)\n"
    "    print(r.value, r.source)"
)
LOOP = "ask(); ask('And then?')"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The log of a run in which a person answered four cells, and then edited the second."""
    folder = tmp_path_factory.mktemp("replay")
    with Kernel(folder) as kernel:
        kernel.run(SETUP).ok()
        for cell_id, code, picks in [
            ("loop", LOOP, [0, 1]),
            ("edited", "ask()  # before", [1]),
            ("twin-1", "ask()", [0]),
            ("twin-2", "ask()", [1]),
            ("keyed", "ask(key='k')", [1]),
        ]:
            cell = kernel.run(code, cell_id=cell_id)
            for pick in picks:
                kernel.card().submit(pick)
            assert cell.ok().stdout.count("person") == len(picks)
        assert kernel.run("ask()  # after", cell_id="edited").ok().stdout == "b replay\n"
    return (folder / "log.jsonl").read_bytes()


@pytest.fixture
def run(kernel, recorded):
    """Runs a cell after a restart. Where a card would open, it raises CannotAsk."""
    (kernel.folder / "log.jsonl").write_bytes(recorded)
    kernel.run(SETUP).ok()
    return lambda code, cell_id: kernel.run(code, cell_id=cell_id, allow_stdin=False).done()


def test_each_cell_gets_its_own_answers_in_any_order_and_again(run):
    for _ in range(2):
        assert run("ask()", "twin-2").stdout == "b replay\n"
        assert run(LOOP, "loop").stdout == "a replay\nb replay\n"
        assert run("ask()", "twin-1").stdout == "a replay\n"
    assert "(replay)" in run("ask()", "twin-1").displays[0]["text/plain"]
    assert run("ask()", "new").error.startswith("CannotAsk")
    assert run(f"{LOOP}; ask()", "loop").error.startswith("CannotAsk")


def test_without_cell_ids_a_cell_is_known_by_its_code_and_answered_once(run):
    assert run("ask()  # after", None).stdout == "b replay\n"
    assert run(LOOP, None).stdout == "a replay\nb replay\n"
    assert run(LOOP, None).error.startswith("CannotAsk")
    assert run("ask()  # unknown", None).error.startswith("CannotAsk")
    assert run("ask()", None).error.startswith("CannotAsk")  # twins that disagree


def test_a_keyed_answer_may_move_to_another_cell_but_serves_only_one(run):
    for _ in range(2):
        assert run("x = ask(key='k')", "moved").stdout == "b replay\n"
    assert run("y = ask(key='k')", "another").error.startswith("CannotAsk")
    assert run("ask(key='k')", "keyed").error.startswith("CannotAsk")


def test_a_loop_that_grows_from_one_unnamed_item_does_not_replay_for_the_new_one(kernel):
    loop = (
        "for item in items:\n    askcard.Session(record='log.jsonl').ask('Keep?', options=[*'ab'])"
    )
    kernel.run(f"{SETUP}\nitems = ['x']").ok()
    cell = kernel.run(loop, cell_id="loop")
    kernel.card().submit(0)
    cell.ok()
    kernel.run(loop, cell_id="loop", allow_stdin=False).ok()
    kernel.run("items = ['y', 'x']").ok()
    assert "another item" in kernel.run(loop, cell_id="loop", allow_stdin=False).done().error


BUTTONS = """
import ipywidgets
said = []
buttons = [ipywidgets.Button(description=name) for name in "AB"]
for button in buttons:
    button.on_click(lambda _: said.append(session.confirm("Delete it?", key="delete")))
"""


def test_each_button_has_its_own_answer(kernel):
    def click_both(order, reply):
        person = f"lambda request: askcard.parse_reply(request, {reply})"
        kernel.run("from askcard.log.answer_log import _kernel_usage; _kernel_usage.clear()").ok()
        kernel.run(f"session = askcard.Session(record='log.jsonl', answerer={person})").ok()
        kernel.run(BUTTONS).ok()
        for at in order:
            click = {"method": "custom", "content": {"event": "click"}}
            comm_id = kernel.value(f"buttons[{at}].model_id")
            kernel.wait_for_idle(kernel.send("comm_msg", {"comm_id": comm_id, "data": click}))
        return kernel.value("said")

    kernel.run(SETUP).ok()
    assert click_both([0, 1], "'no' if said else 'yes'") == [True, False]
    assert click_both([1, 0], "'decline'") == [False, True]


def test_an_unsent_message_survives_an_interrupt_although_the_model_replies_differently(kernel):
    chat = "askcard.Session().chat(lambda _: str(next(replies)), 'load', until='user')"
    kernel.run("replies = iter(range(9))").ok()
    cell = kernel.run(chat, cell_id="chat")
    card = kernel.card()
    card.type("half a thought")
    kernel.interrupt()
    assert cell.done().error.startswith("KeyboardInterrupt")
    kernel.run(chat, cell_id="chat")
    assert kernel.card().opening_draft["answers"][0]["text"] == "half a thought"
