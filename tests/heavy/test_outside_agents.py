"""`askcard mcp` when things go wrong, and on kernels without subshells."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.kernelspecs import NEWEST, OLDEST
from tests.support.lab import CARD_NAME, pick, press, text_box, write_notebook
from tests.support.outside import TOKEN, evaluate, floating_card, question, start_agent
from tests.support.servers import environment

BUSY = "import os, time\nprint('running')\nwhile not os.path.exists('stop'): time.sleep(0.05)"


@pytest.fixture(scope="module")
def agent(lab_server):
    with start_agent(lab_server.folder, "--wait=1") as agent:
        yield agent


def ask(agent, notebook):
    """Returns the result that holds the ticket, once the card is on the page."""
    result = agent.call("ask_user", questions=question())
    assert result.get("outcome") == "waiting", result
    expect(floating_card(notebook)).to_contain_text("Which colour?")
    return result


def answer(notebook, label="blue"):
    pick(floating_card(notebook), label)
    press(floating_card(notebook), "Submit")
    expect(floating_card(notebook)).to_have_count(0)


def keep_busy(notebook):
    notebook.run(0, BUSY)
    expect(notebook.output()).to_have_text("running")


@pytest.mark.parametrize("kernel", [OLDEST, "6.29.5"])
def test_without_subshells_it_asks_when_idle_and_says_when_it_is_not(lab, agent, kernel):
    notebook = lab.open(kernel=kernel)
    waiting = ask(agent, notebook)
    keep_busy(notebook)  # a card that is open goes on working
    answer(notebook)
    assert "blue" in agent.finish(waiting)["text"]
    refused = agent.finish(agent.call("ask_user", questions=question()))
    assert "Not answered. The notebook's kernel is busy" in refused["error"]
    (notebook.path.parent / "stop").touch()
    assert evaluate(notebook, "1") == "1"
    expect(floating_card(notebook)).to_have_count(0)


@pytest.mark.parametrize(("kernel", "subshells"), [("7.1.0", True), (NEWEST, False)])
def test_a_card_outlasts_an_interrupt_and_a_reload(lab, agent, kernel, subshells):
    notebook = lab.open(kernel=kernel, subshells=subshells)
    keep_busy(notebook)
    waiting = ask(agent, notebook)
    text_box(floating_card(notebook)).fill("half a thought")
    notebook.interrupt()
    expect(notebook.output()).to_contain_text("KeyboardInterrupt")
    keep_busy(notebook)
    notebook.reload()
    expect(text_box(floating_card(notebook))).to_have_value("half a thought")
    answer(notebook)
    assert "half a thought" in agent.finish(waiting)["text"]


def test_it_asks_beside_a_cell_that_waits_for_its_own_card(lab, agent):
    notebook = lab.open("import askcard; print(askcard.ask('Size?', options=['S', 'XL']).value)")
    notebook.run_all()
    own = notebook.output().get_by_role("group", name=CARD_NAME)
    expect(own).to_be_visible()
    waiting = ask(agent, notebook)
    answer(notebook)
    assert "blue" in agent.finish(waiting)["text"]
    pick(own, "XL")
    press(own, "Submit")
    expect(notebook.output()).to_contain_text("Answered")


def test_a_cancelled_call_or_a_departed_agent_closes_the_card_and_keeps_the_draft(lab):
    notebook = lab.open(subshells=True)
    card = floating_card(notebook)
    with start_agent(lab.folder) as patient:
        call = patient.start("ask_user", questions=question())
        text_box(card).fill("half a thought")
        call.cancel()
        expect(card).to_have_count(0)
    with start_agent(lab.folder, "--wait=0.1") as leaving:
        leaving.call("ask_user", questions=question())
        expect(text_box(card)).to_have_value("half a thought")
    expect(card).to_have_count(0)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda notebook: notebook.restart(), "restarted or shut down"),
        (lambda notebook: notebook.run(0, "import os; os._exit(1)"), "restarted or shut down"),
        (lambda notebook: notebook.command("kernelmenu:shutdown"), "shut"),
        (lambda notebook: notebook.command("application:close"), "No browser page"),
        (lambda notebook: notebook.page.goto("about:blank"), "No browser page"),
    ],
    ids=["restart", "crash", "shutdown", "notebook-tab", "browser-tab"],
)
def test_a_mishap_is_named_and_is_no_answer(lab, agent, mishap, cause):
    notebook = lab.open(subshells=True)
    waiting = ask(agent, notebook)
    pick(floating_card(notebook), "blue")
    notebook.save()
    mishap(notebook)
    error = agent.finish(waiting)["error"]
    assert error.startswith("Not answered.")
    assert cause in error


def test_an_approval_can_be_edited_rejected_or_allowed_for_one_conversation(lab, agent):
    notebook = lab.open()
    card = floating_card(notebook, "Approval")
    call = {"action": "run_sql", "args": {"query": "DROP TABLE a"}, "language": "sql"}
    waiting = agent.call("request_approval", **call, editable=True)
    press(card, "Edit")
    card.get_by_role("textbox", name="query").fill("DROP TABLE b")
    press(card, "Approve")
    result = agent.finish(waiting)
    assert (result["outcome"], result["args"]) == ("edited", {"query": "DROP TABLE b"})

    waiting = agent.call("request_approval", **call)
    card.get_by_role("checkbox").check()
    press(card, "Approve")
    assert agent.finish(waiting)["outcome"] == "approved"
    assert agent.finish(agent.call("request_approval", **call))["outcome"] == "approved"

    with start_agent(lab.folder, "--wait=1") as namesake:
        waiting = namesake.call("request_approval", **call)
        press(card, "Reject")
        result = namesake.finish(waiting)
    assert result["outcome"] == "declined"
    assert "args" not in result
    records = notebook.page.get_by_label("Sent answer")
    expect(records.last).to_contain_text("Rejected")
    expect(records).to_have_count(1)


def test_the_oldest_mcp_serves_too(lab, python_of):
    notebook = lab.open()
    with start_agent(lab.folder, "--wait=1", python=python_of("mcp")) as agent:
        waiting = ask(agent, notebook)
        expect(notebook.page.get_by_text("Test agent is asking in test.ipynb")).to_be_visible()
        answer(notebook)
        assert "blue" in agent.finish(waiting)["text"]


def test_a_kernel_without_askcard_is_named(lab, agent):
    notebook = lab.open("import sys; sys.modules['askcard'] = None; print('gone')")
    notebook.run_all()
    expect(notebook.output()).to_have_text("gone")
    assert "lacks askcard" in agent.finish(agent.call("ask_user", questions=question()))["error"]


def test_of_several_notebooks_it_takes_the_named_or_the_one_in_front(lab, agent):
    notebook = lab.open()
    other = write_notebook(notebook.path.with_name("Other one.ipynb"), [""])
    in_front = f'"current":"notebook:{other.relative_to(lab.folder).as_posix()}"'
    with notebook.page.expect_response(lambda saved: in_front in (saved.request.post_data or "")):
        notebook.command("docmanager:open", path=other.relative_to(lab.folder).as_posix())
    notebook.wait_for_idle()
    for name, expected in [("", other), (str(notebook.path), notebook.path)]:
        waiting = agent.call("ask_user", questions=question(), notebook=name)
        answer(notebook)
        assert agent.finish(waiting)["notebook"] == str(expected)
    second_window = lab.open()
    error = agent.call("ask_user", questions=question(), notebook="test.ipynb")["error"]
    assert str(notebook.path) in error
    assert str(second_window.path) in error


def test_the_doctor_shows_a_test_card(lab):
    notebook = lab.open()
    command = [sys.executable, "-m", "askcard", "doctor", "--ask", "--notebook", notebook.path]
    with subprocess.Popen(command, env=environment(lab.folder), stdout=subprocess.PIPE) as doctor:
        answer(notebook, "Yes")
        report = doctor.stdout.read().decode()
    assert doctor.returncode == 0
    assert "can draw cards" in report
    assert report.endswith("A card can be shown.\n")
    assert TOKEN not in report
