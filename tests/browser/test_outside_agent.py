"""`askcard mcp` from end to end. tests/heavy has the many ways in which it can fail."""

from playwright.sync_api import expect

from tests.support.lab import pick, press, start_lab, text_box
from tests.support.outside import TOKEN, evaluate, floating_card, question, start_agent

CODE = "'''\"\"\"); open('ran', 'w') # \\ {0} %s $(ls)"
# Neither its thread's output nor its figures, which end at `post_execute`, may be lost.
BUSY = """import os, threading, time
get_ipython().events.register('post_execute', lambda: ended.append(1))
ended = []
print('running')
while not os.path.exists('stop'): time.sleep(0.05)
thread = threading.Thread(target=print, args=['ended early' if ended else 'undisturbed'])
thread.start(); thread.join()"""
TRACES = "sorted(globals()), len(In)"


def test_an_agent_asks_in_the_open_notebook_while_a_cell_runs(browser, tmp_path):
    log = tmp_path / "answers.jsonl"
    with (
        start_lab(browser, tmp_path, token=TOKEN) as lab,
        start_agent(tmp_path, "--wait=0.5", f"--log={log}", name=f"Ada {CODE}") as agent,
    ):
        assert "No notebook is running" in agent.call("ask_user", questions=question())["error"]
        notebook = lab.open(BUSY, subshells=True)
        notebook.run_all()
        expect(notebook.output()).to_have_text("running")

        asked = question(f"Which `{CODE}`?", ["red", CODE])
        first = agent.call("ask_user", questions=asked)
        assert first["outcome"] == "waiting"
        card = floating_card(notebook)
        expect(card).to_contain_text(f"Which {CODE}?")
        assert agent.call("ask_user", questions=asked)["ticket"] == first["ticket"]
        card.get_by_role("radio").last.click()
        press(card, "Submit")
        expect(card).to_have_count(0)
        result = agent.finish(first)
        assert result.get("outcome") == "submitted", result
        assert result["notebook"] == str(notebook.path)
        assert CODE in result["text"]
        assert "Which" in log.read_text()

        (notebook.path.parent / "stop").touch()
        expect(notebook.output()).to_contain_text("undisturbed")
        before = evaluate(notebook, TRACES)
        second = agent.call("ask_user", questions=question(), notebook="TEST")
        pick(card, "blue")
        text_box(card).fill("but darker")
        press(card, "Submit")
        assert "but darker" in agent.finish(second)["text"]
        assert evaluate(notebook, TRACES) == before
        assert not list(tmp_path.rglob("ran"))
