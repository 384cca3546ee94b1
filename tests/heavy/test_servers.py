"""Servers that run a notebook's cells themselves or share it, and Jupyter AI."""

import json

import pytest
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from tests.support.kernel import WIDGET_VIEW
from tests.support.kernelspecs import NEWEST, OLDEST
from tests.support.lab import pick, press, start_lab, wait_until, write_notebook
from tests.support.outside import TOKEN, connect, floating_card, question, start_agent
from tests.support.servers import runtime_dir

ASK = "import askcard; r = askcard.ask('Which colour?', options=['red', 'blue'])"


def wait_and_leave_one_record(notebook):
    notebook.run_all()
    pick(notebook.card, "blue")
    press(notebook.card, "Submit")
    expect(notebook.output(1)).to_have_text("blue")
    expect(notebook.output(0).locator("summary", has_text="Answered")).to_have_count(1)
    (output,) = notebook.outputs(0)
    assert WIDGET_VIEW not in output["data"]
    assert "blue" in output["data"]["text/plain"]


def answer_from_outside(notebook, agent):
    call = agent.start("ask_user", questions=question())
    pick(floating_card(notebook), "red")
    press(floating_card(notebook), "Submit")
    assert "red" in agent.finish(call.result())["text"]


@pytest.mark.parametrize("host", ["documents", "nbmodel", "collaboration"])
def test_a_cell_waits_and_leaves_one_record(browser, tmp_path, python_of, host):
    with start_lab(browser, tmp_path, python=python_of(host)) as lab:
        notebook = lab.open(ASK, "print(r.value)")
        wait_and_leave_one_record(notebook)
        with start_agent(tmp_path) as agent:
            if host == "documents":  # a known limit: it reports no page as connected
                assert "No browser page" in agent.call("ask_user", questions=question())["error"]
            else:
                answer_from_outside(notebook, agent)


@pytest.mark.parametrize("host", ["documents", "nbmodel"])
def test_a_card_that_times_out_leaves_one_record_with_or_without_a_page(
    browser, tmp_path, python_of, host
):
    code = (
        "import askcard, pathlib, time\n"
        "askcard.ask('Seen?', timeout=8)\n"
        "while not pathlib.Path('gone').exists(): time.sleep(0.02)\n"
        "askcard.ask('Unseen?', timeout=0); pathlib.Path('done').touch()"
    )
    with start_lab(browser, tmp_path, python=python_of(host)) as lab:
        notebook = lab.open(code)
        notebook.run_all()
        expect(notebook.card).to_be_visible()
        records = notebook.output(0).locator("summary", has_text="Timed out")
        expect(records).to_have_count(1)
        notebook.page.goto("about:blank")
        notebook.path.with_name("gone").touch()
        wait_until(notebook.page, notebook.path.with_name("done").exists)
        notebook.reload()
        expect(records).to_contain_text(["Seen?", "Unseen?"])
        expect(records).to_have_count(2)


def test_colabs_versions_draw_a_card(lab):
    wait_and_leave_one_record(lab.open(ASK, "print(r.value)", kernel=OLDEST))


def test_a_captured_cell_shows_its_card(lab):
    wait_and_leave_one_record(lab.open(f"%%capture\n{ASK}", "print(r.value)", subshells=True))


@pytest.mark.parametrize(
    "code",
    [
        "import papermill; papermill.execute_notebook('inner.ipynb', None, language='python')",
        "import sys\n!{sys.executable} -m nbconvert --execute --to html inner.ipynb",
    ],
    ids=["papermill", "nbconvert"],
)
def test_a_headless_run_that_a_notebook_starts_fails_at_once(lab, code):
    notebook = lab.open(code)
    write_notebook(notebook.path.with_name("inner.ipynb"), [ASK], NEWEST)
    notebook.run_all()
    expect(notebook.output()).to_contain_text("Nobody can answer while this cell runs")


def test_jupyter_ai_offers_the_tools(browser, tmp_path, python_of):
    flags = ["--MCPExtensionApp.mcp_port=0"]
    with start_lab(browser, tmp_path, python=python_of("ai"), token=TOKEN, more_flags=flags) as lab:
        notebook = lab.open(ASK, "print(r.value)", subshells=True)
        wait_and_leave_one_record(notebook)
        (described,) = runtime_dir(tmp_path).glob("jpserver-mcp-*.json")
        with connect(streamable_http_client(json.loads(described.read_text())["url"])) as agent:
            assert {"ask_user", "request_approval", "wait_for_answer"} <= agent.tools().keys()
            assert "questions" in agent.call("ask_user", questions=[])["error"]
            answer_from_outside(notebook, agent)
            call = agent.start("request_approval", action="drop", args={"table": "t"})
            expect(notebook.page.get_by_text("Jupyter AI is asking in test.ipynb")).to_be_visible()
            press(floating_card(notebook, "Approval"), "Approve")
            assert agent.finish(call.result())["outcome"] == "approved"
        # The command too, on the mcp 1 that jupyter-ai requires.
        with start_agent(tmp_path, python=python_of("ai")) as agent:
            refused = agent.call("ask_user", questions=question(), notebook="x")
            assert "No running notebook is named 'x'" in refused["error"]
            answer_from_outside(notebook, agent)
