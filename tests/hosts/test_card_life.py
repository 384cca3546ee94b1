"""What a card shows while it waits, and what it leaves behind."""

import html

import pytest

from askcard.session import preferences
from tests.support.kernel import WIDGET_VIEW


def test_a_pending_card_lists_its_questions_and_a_settled_one_is_static(kernel):
    cell = kernel.run("r = askcard.ask('Which?', options=['red', 'blue'])")
    card = kernel.card()
    assert "Which?" in card.output["data"]["text/plain"]
    assert "B. blue" in card.output["data"]["text/plain"]
    card.decline("Let us talk first")
    record = card.record()
    assert set(record) == {"text/html", "text/markdown", "text/plain"}
    assert all("Let us talk first" in form for form in record.values())
    assert cell.ok().displays == [record]
    assert not kernel.states


@pytest.mark.parametrize(
    "call",
    [
        "askcard.ask([])",
        "askcard.ask('Which?', options=['a', ' '])",
        "askcard.Card('x' * 301, options=['a'])",
        "await askcard.ask_async('Which?', optoins=['a'])",
    ],
)
def test_bad_input_opens_no_card(any_kernel, call):
    cell = any_kernel.run(call)
    assert cell.error.startswith("InvalidRequest")
    assert [output["output_type"] for output in cell.outputs] == ["error"]


def test_a_draft_key_belongs_to_one_cell_and_one_occurrence(kernel):
    def keys(cell_id):
        kernel.run("for _ in 'ab': askcard.ask('Name?', timeout=0)", cell_id=cell_id).ok()
        return [kernel.card().showing["storage_key"] for _ in "ab"]

    first, other = keys("one"), keys("two")
    assert keys("one") == first
    assert len({*first, *other}) == 4
    kernel.run("askcard.Session('s').ask(askcard.Request([{'text': 'A?'}], id='r'), timeout=0)")
    assert kernel.card().showing["storage_key"] == "qw:s:r"


def test_an_interrupted_draft_comes_back_even_without_browser_storage(kernel):
    cell = kernel.run("askcard.ask('Name?')", cell_id="c")
    kernel.card().type("half")
    kernel.interrupt()
    cell.done()
    kernel.run("askcard.ask('Name?')", cell_id="c")
    draft = kernel.card().opening_draft
    assert (draft["answers"][0]["text"], draft["restored"]) == ("half", True)


def test_a_card_that_came_back_takes_the_later_questions_until_its_cell_ends(kernel):
    cell = kernel.run("print(askcard.ask('One?').value, askcard.ask('Two?').value)")
    first = kernel.card()
    first.tell({"type": "loaded"})  # from a reloaded page
    first.submit("1")
    second = kernel.card(load=False)
    assert (second.comm_id, second.questions) == (first.comm_id, ["Two?"])
    first.submit("late")
    second.submit("2")
    assert cell.ok().stdout == "1 2\n"
    assert not kernel.states


LEFT_BEHIND = """
import gc, threading, comm, ipywidgets, psutil
def left():
    gc.collect()
    from askcard.hosts.notebook.card import _WaitingCard
    return [
        len(ipywidgets.widgets.widget._instances),
        len(comm.get_comm_manager().comms),
        threading.active_count(),
        sum(map(len, get_ipython().events.callbacks.values())),
        len(_WaitingCard.__subclasses__()),
    ]
"""


def test_a_thousand_asks_leave_nothing_behind(kernel):
    def ask(times):
        cell = kernel.run(f"for n in range({times}): askcard.ask('Which?', options=['a', n])")
        for _ in range(times):
            kernel.card().submit(0)
        assert not any(WIDGET_VIEW in display for display in cell.ok().displays)
        return kernel.value("left(), len(gc.get_objects()), psutil.Process().num_fds()")

    kernel.run(LEFT_BEHIND).ok()
    counts, objects, files = ask(150)  # fills the default session's short history
    later_counts, later_objects, later_files = ask(1000)
    assert later_counts == counts
    assert counts[:2] == [0, 0]
    assert later_objects - objects < 1000  # less than one object an ask
    assert later_files - files < 5  # IPython opens and closes its history's journal as it likes


@pytest.mark.parametrize("allow_stdin", [False, True], ids=["headless", "never-drawn"])
def test_the_footers_flag_is_consumed_only_by_a_browser(kernel, config_dir, allow_stdin):
    kernel.run(f"import os; os.environ['ASKCARD_CONFIG_DIR'] = {str(config_dir)!r}").ok()
    code = "askcard.Session(permission='never').ask('Name?');"
    displays = kernel.run(code, allow_stdin=allow_stdin).ok().displays
    assert displays[0]["text/plain"].startswith("Skipped by policy")
    assert [WIDGET_VIEW in display for display in displays] == [False, *[True] * allow_stdin]
    assert not list(config_dir.iterdir())


def test_a_skip_names_its_setting_in_the_record_and_the_error(kernel, config_dir):
    kernel.run(f"import os; os.environ['ASKCARD_CONFIG_DIR'] = {str(config_dir)!r}").ok()
    preferences.update(lambda saved: saved.with_profile(None, permission="never"))
    preferences.update(lambda saved: saved.with_profile("work", permission="unless_auto_approve"))
    for arguments, why in [
        ("", 'The saved setting is "Never ask". To change it, run askcard.settings().'),
        ("profile='work', auto_approve=True", '"work" is "Ask unless auto-approve", and auto'),
        ("permission='never'", 'The Session has permission="never".'),
        ("permission='always', unattended='skip'", 'the Session has unattended="skip".'),
    ]:
        cell = kernel.run(
            f"askcard.Session({arguments}).choose('Which?', [1, 2])", allow_stdin=False
        )
        assert cell.error.startswith("NotAnswered")
        assert why in cell.error
        assert why in cell.displays[0]["text/plain"]
        assert why in html.unescape(cell.displays[0]["text/html"]).split("</summary>")[0]
    assert "Never ask" in kernel.run("askcard.Card('Name?')").ok().displays[0]["text/plain"]
