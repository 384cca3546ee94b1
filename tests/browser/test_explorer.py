"""The fixture explorer, as a person uses it."""

import json
import subprocess
import sys

from playwright.sync_api import expect

import askcard
from tests.explorer.samples import (
    CACHE,
    PUSH,
    write_claude_code_log,
    write_fixture,
    write_one_of_each,
)
from tests.support.lab import pick, press

STORED_DRAFTS = "Object.keys(localStorage).filter((key) => key.startsWith('qw:'))"


def open_explorer(lab, argument=""):
    notebook = lab.open(
        f"import askcard\naskcard.explore({argument})", "", viewport={"width": 1400, "height": 1400}
    )
    notebook.run(0)
    return notebook, notebook.output(0)


def test_paste_read_why_mend_and_save(lab):
    notebook, explorer = open_explorer(lab)
    message = explorer.get_by_label("Message", exact=True)
    badge = explorer.locator(".ax-badge")

    flawed = CACHE.replace("B.", "C.")
    explorer.get_by_label("Strict").check()
    message.fill(flawed)
    expect(badge).to_have_text("no card")
    reason = next(one.reason for one in askcard.explain(flawed, strict=True).attempts if one.lines)
    explorer.get_by_text("What each pattern found").click()
    expect(explorer.get_by_role("table", name="Patterns")).to_contain_text(reason)
    expect(notebook.card).to_have_count(0)

    message.fill(CACHE)
    expect(explorer.locator(".ax-option span")).to_have_text(["A. Redis", "B. Memcached"])
    message.press_sequentially(" cluster")
    pick(notebook.card, "Memcached cluster")
    expect(explorer.locator(".ax-text")).to_contain_text("Option B: Memcached cluster")
    expect(notebook.card).to_have_count(1)
    assert notebook.page.evaluate(STORED_DRAFTS) == []
    press(notebook.card, "Submit")
    press(explorer, "Answer again")
    expect(notebook.card.get_by_role("radio", name="Memcached cluster")).not_to_be_checked()

    explorer.get_by_label("Name", exact=True).fill("cache")
    press(explorer, "Save as new")
    expect(badge).to_have_text("passing")
    command = [sys.executable, "-m", "askcard", "fixtures"]
    table = subprocess.check_output(command, cwd=notebook.path.parent, text=True)
    assert table.splitlines()[1].split() == ["passing", "cache", "1"]


def test_browse_by_keyboard_and_update_a_failing_case(lab, tmp_path):
    notebook, explorer = open_explorer(lab, repr(str(write_one_of_each(tmp_path))))
    badge = explorer.locator(".ax-badge")
    expect(badge).to_have_text("passing")
    explorer.get_by_label("Cases").press("ArrowDown")
    difference = explorer.get_by_role("table", name="Difference")
    expect(difference.locator("del, ins")).to_have_text(["Memcached", "Valkey"])

    explorer.get_by_role("slider").press("Home")
    expect(explorer).to_contain_text("cut after 0 of")
    expect(notebook.card).to_have_count(0)
    explorer.get_by_role("slider").press("End")
    expect(badge).to_have_text("failing")

    explorer.get_by_label("Status").select_option(index=2)
    expect(explorer.get_by_label("Cases").get_by_role("option")).to_have_count(1)
    press(explorer, "Update expectation")
    press(explorer, "Replace")
    expect(badge).to_have_text("passing")
    expect(explorer.get_by_label("Status")).to_have_value("failing (0)")

    path = tmp_path / "changed.md"
    path.write_text(path.read_text().replace("B. Valkey", "B. Dragonfly"))
    press(explorer, "Update expectation")
    expect(explorer.locator(".ax-save")).to_contain_text("changed.md was changed outside")
    press(explorer, "Replace")
    expect(explorer.locator(".ax-save")).to_contain_text("It is passing.")
    assert path.read_text().count("Dragonfly") == 2

    message = explorer.get_by_label("Message", exact=True)
    message.select_text()
    message.press_sequentially(PUSH)
    expect(explorer.locator(".ax-verdict")).to_contain_text("New message no card kind: yes_no")
    expect(message).to_have_value(PUSH)

    write_fixture(tmp_path, "later")
    notebook.run(0)
    expect(explorer.get_by_label("Status")).to_contain_text("all (5)")
    expect(message).to_have_value(PUSH)

    notebook.run(0, f"askcard.explore({str(write_claude_code_log(tmp_path))!r})")
    expect(explorer.get_by_role("table", name="Features").first).to_be_visible()
    explorer.get_by_label("Role").select_option(label="tool call (1)")
    expect(explorer.get_by_label("Cases").get_by_role("option")).to_have_count(1)
    explorer.get_by_label("Cases").select_option(label="● line-8 · tool call — Which store?")
    pick(notebook.card, "Disk")
    expect(explorer).to_contain_text("You picked Disk")
    explorer.get_by_label("Role").select_option(index=0)
    explorer.get_by_label("Kind").select_option(label="asks, no card (1)")
    expect(explorer.get_by_label("Cases").get_by_role("option")).to_contain_text([PUSH])
    assert "widget-view" not in json.dumps(notebook.save())
    notebook.reload()
    expect(explorer.get_by_label("Cases")).to_be_visible()
