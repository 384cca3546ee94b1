"""`askcard mcp` from end to end. tests/heavy has the many ways in which it can fail."""

from playwright.sync_api import expect

import askcard
from tests.support.lab import press, start_lab
from tests.support.outside import TOKEN, evaluate, floating_card, question, start_agent

CODE = "'''\"\"\"); open('ran', 'w') # \\ {0} %s $(ls)"
# Neither its thread's output nor its figures, which end at `post_execute`, may be lost.
BUSY = """import os, threading, time
get_ipython().events.register('post_execute', lambda: ended.append(1))
ended, rows = [], ['Zelda']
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
        expect(notebook.page.get_by_label("Sent answer")).to_contain_text(f"Sent to Ada {CODE}")

        (notebook.path.parent / "stop").touch()
        expect(notebook.output()).to_contain_text("undisturbed")
        before = evaluate(notebook, TRACES)
        call = {"action": CODE, "args": {CODE: CODE}, "reason": CODE, "language": CODE}
        second = agent.call("request_approval", **call, notebook="TEST")
        expect(floating_card(notebook, "Approval")).to_contain_text(CODE)
        press(floating_card(notebook, "Approval"), "Approve")
        approval = agent.finish(second)
        assert (approval["outcome"], approval["args"]) == ("approved", {CODE: CODE})
        assert evaluate(notebook, TRACES) == before
        assert [row["asked_by"] for row in askcard.read_log(log)] == [f"Ada {CODE}"] * 2
        assert not list(tmp_path.rglob("ran"))

        (asked,) = question("Are these right?", ["yes", "no"])
        refused = agent.finish(agent.call("ask_user", questions=[asked | {"show": "rows[0]"}]))
        assert "no expression" in refused["error"]
        assert "ended" not in refused["error"]  # another variable's name
        third = agent.call("ask_user", questions=[asked | {"show": "rows"}])
        expect(card).to_contain_text("Zelda")
        card.get_by_role("radio").first.click()
        press(card, "Submit")
        result = agent.finish(third)
        assert result["outcome"] == "submitted"
        assert "Zelda" not in str(result)
