"""`review` in JupyterLab, with real keys."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.card_driver import Cards, violations, wait_out_cooldown
from tests.browser.review_scenes import GRID, MAPPING, PAIRS, SETUP
from tests.support.lab import press


class Grids(Cards):
    def open(self, code):
        """Runs a review that has no draft, and gives its grid the focus."""
        self.notebook.run(0, "")
        expect(self.notebook.card).to_have_count(0)
        self.notebook.run(0, f"with askcard.Session(id='{uuid.uuid4()}', record=LOG): {code}")
        return self.focus()

    def focus(self):
        self.card, self.grid = self.notebook.card, self.notebook.card.get_by_role("grid")
        expect(self.grid).to_have_attribute("aria-busy", "false")
        wait_out_cooldown(self.card)
        self.grid.focus()
        return self.card

    def set_up(self):
        self.notebook.run(1, f"exec({SETUP!r}); LOG = None; print('ready')")
        expect(self.notebook.output(1)).to_contain_text("ready")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def row(self, name):
        header = self.page.get_by_role("rowheader", name=str(name), exact=True)
        return self.grid.get_by_role("row").filter(has=header)

    def expect_decided(self, count):
        expect(self.card.locator(".ac-tally b")).to_have_text(f"{count:,}")
        expect(self.grid).to_have_attribute("aria-busy", "false")

    def submit(self, undecided=0):
        press(self.card, "Submit")
        if undecided:
            expect(self.card).to_contain_text(f"{undecided:,} rows are undecided")
            press(self.card, "Submit")
        expect(self.card).to_have_count(0)


@pytest.fixture(scope="module")
def shared(lab_server):
    grids = Grids(lab_server, viewport={"width": 1400, "height": 1000})
    grids.set_up()
    return grids


@pytest.fixture
def grids(shared):
    yield shared
    if shared.notebook.card.count():
        shared.notebook.stop(0)
    assert shared.errors == []


def test_keys_decide_and_boxes_take_text_and_everything_can_be_undone(grids):
    card = grids.open(GRID.format(30))
    expect(card.get_by_role("radio", checked=True)).to_have_count(0)
    expect(grids.row(1003)).to_contain_text("<b>Asked</b>")
    grids.keys("k", "d", "ArrowDown", "ArrowDown", "Space")
    expect(grids.row(1005).get_by_role("radio", name="Keep")).to_be_checked()
    grids.keys("Enter", *"kd", "Enter")
    expect(grids.row(1006)).to_contain_text("kd")
    grids.expect_decided(3)

    income = grids.row(1002).get_by_role("gridcell").nth(3)
    income.click()
    grids.keys(*"dk", "Enter")
    expect(income).to_have_attribute("aria-invalid", "true")
    assert violations(card) == []
    press(card, "Submit")
    press(card, "Submit")
    expect(card).to_contain_text("Row 1002, income: Enter a number")
    income.click()
    grids.keys(*"41k", "Escape", "Enter", *"4,5", "Enter")
    expect(income).to_have_text("4.5")
    expect(income).to_have_attribute("data-edited", "true")

    card.get_by_role("searchbox").fill("oslo")
    press(card, "Set the undecided rows shown to Keep")
    grids.expect_decided(8)
    expect(grids.row(1002).get_by_role("radio", name="Drop")).to_be_checked()
    card.get_by_role("searchbox").fill("")
    expect(grids.row(1001)).to_be_visible()
    grids.grid.focus()
    grids.keys(*["Control+z"] * 9)
    grids.expect_decided(0)
    expect(grids.grid.locator("[data-edited=true]")).to_have_count(0)
    expect(grids.row(1006)).not_to_contain_text("kd")
    grids.keys(*["Control+Shift+z"] * 9)
    grids.expect_decided(8)

    grids.row(1003).get_by_role("gridcell").nth(4).click()
    expect(card.get_by_role("group", name="Whole text")).to_contain_text("an invoice")
    assert card.get_by_role("group", name="Whole text").inner_text().count("invoice") == 12
    grids.submit(undecided=22)
    rows = grids.value("result.fillna('').head(7)[['verdict', 'note']].values.tolist()")
    verdicts = ["Keep", "Drop", "", "", "Keep", "", "Keep"]
    assert rows == [[verdict, "kd" if at == 5 else ""] for at, verdict in enumerate(verdicts)]
    assert grids.value("result.income[1]") == 4.5
    record = grids.notebook.outputs(0)[0]["data"]["text/html"]
    assert "7 Keep, 1 Drop, 22 undecided, 1 edited" in record
    assert "Oslo" not in record


def test_a_million_rows_scroll_sort_and_filter(grids):
    card = grids.open(
        "review(customers(1000).loc[np.arange(10**6) % 1000].assign(customer_id=range(10**6)))"
    )
    assert grids.grid.get_by_role("row").count() < 25
    grids.keys("End")
    expect(grids.row(999_999)).to_be_in_viewport(ratio=0.9)
    grids.keys("d")
    grids.grid.evaluate("grid => grid.scrollTop = 0")
    expect(grids.row(0)).to_be_in_viewport()
    expect(grids.grid.get_by_role("columnheader", name="town")).to_be_in_viewport()
    for _ in range(2):
        press(grids.grid, "customer_id")
    expect(grids.grid.get_by_role("rowheader").first).to_have_text("999999")
    card.get_by_role("checkbox", name="Only undecided").check()
    expect(grids.grid.get_by_role("rowheader").first).to_have_text("999998")
    press(card, "Set the undecided rows shown to Keep")
    grids.expect_decided(1_000_000)
    grids.submit()
    expect(grids.notebook.output(0)).to_contain_text("{'Keep': 999999, 'Drop': 1}")
    assert len(grids.notebook.outputs(0)[0]["data"]["text/html"]) < 6000


def test_a_draft_outlasts_a_reload_an_interrupt_and_a_restart(lab):
    grids = Grids(lab)
    grids.set_up()
    grids.notebook.run(0, GRID.format(5000))
    card = grids.focus()
    grids.keys("d", "d", "Enter", *"hm", "Enter")
    press(card, "Take the suggestions")
    suggested = 2 + sum(not 5 <= n * 7 % 41 <= 25 for n in range(2, 5000))
    grids.expect_decided(suggested)
    grids.notebook.save()
    grids.notebook.reload()
    grids.focus()
    grids.expect_decided(suggested)
    grids.keys("Control+z")
    grids.expect_decided(2)
    grids.notebook.interrupt()
    expect(grids.notebook.output(0)).to_contain_text("Cancelled")
    grids.notebook.restart()
    grids.notebook.run(1, "")
    grids.set_up()
    grids.notebook.run(0)
    grids.focus()
    grids.expect_decided(2)
    grids.keys("Control+Shift+z")
    grids.expect_decided(suggested)
    expect(grids.row(1005).get_by_role("radio", name="Keep")).to_be_checked()
    # In another order, every decision follows its row.
    grids.notebook.stop(0)
    grids.notebook.run(0, "review(customers(5).iloc[::-1])")
    expect(grids.card).to_contain_text(f"Left out: your decisions on {suggested - 3:,} rows")
    grids.expect_decided(3)
    grids.submit(undecided=2)
    assert grids.value("result.fillna('')[['verdict', 'note']].values.tolist()") == [
        ["Keep", ""],
        ["", ""],
        ["", "hm"],
        ["Drop", ""],
        ["Drop", ""],
    ]


def test_pairs_are_shown_one_at_a_time_with_their_differences(grids):
    card = grids.open(PAIRS)
    expect(grids.row("street differs").locator("mark")).to_have_text("oa")
    expect(grids.row("town").locator("mark")).to_have_count(0)
    assert violations(card) == []
    grids.keys("s")
    expect(card).to_contain_text("Pair 2 of 2")
    card.get_by_role("radio", name="Different").click()
    grids.submit()
    assert grids.value("list(result.verdict)") == ["Same", "Different"]


def test_many_verdicts_have_a_picker_and_a_unique_one_is_used_once(grids):
    card = grids.open(MAPPING)
    press(card, "Take the suggestions")
    grids.expect_decided(1)  # four rows have the same suggestion, so none of them gets it
    grids.grid.focus()
    grids.keys(*"mer_id", "Enter")
    expect(card.get_by_role("searchbox", name="Filter verdicts")).to_have_value("customer_id")
    grids.expect_decided(1)
    grids.keys("Enter", *"cust")
    expect(card.get_by_role("radio", name="customer_id")).to_be_disabled()
    assert violations(card) == []
    card.get_by_role("radio", name="customer_name").click()
    grids.keys(*"order_date", "Enter")
    expect(card).to_contain_text("order_date can be used once")
    grids.keys("Escape")
    grids.submit(undecided=17)
    assert grids.value("[row['verdict'] for row in result[:3]]") == [
        "customer_id",
        "customer_name",
        None,
    ]


def test_the_preview_follows_the_row_and_a_narrow_dark_grid_is_accessible(grids):
    card = grids.open("review(customers(60), suggest=guess, preview=lambda row: row['town'])")
    grids.keys("ArrowDown")
    expect(card.get_by_role("group", name="Preview")).to_contain_text("Oslo")
    grids.notebook.set_theme("Dark")
    card.evaluate("card => card.style.width = '340px'")
    expect(grids.row(1002).get_by_role("radio", name="Drop")).to_be_in_viewport()
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    assert violations(card) == []
    grids.notebook.set_theme("Light")


def test_words_never_become_verdicts_and_last_times_edits_are_not_dropped_unseen(grids, tmp_path):
    cell = (
        f"with askcard.Session(record={str(tmp_path / 'answers.jsonl')!r}):\n"
        "    review(customers(3).assign(town=[{!r}, 'Os  lo', 'New York']))"
    )
    grids.notebook.run(0, cell.format(" Rome"))
    card = grids.focus()
    expect(grids.grid.locator(".ac-space")).to_have_count(2)
    for words in ("asked for a kind of refund", "dk duplicate"):
        grids.page.keyboard.type(words)
        expect(card.get_by_role("textbox", name="Note on row 1001")).to_have_value(words)
        expect(card).to_contain_text("That is text, so it is this row's note.")
        grids.expect_decided(0)
        grids.keys("Escape")
    grids.keys("Control+z", "Control+z", "Control+z")
    grids.expect_decided(3)  # they were meant as keys after all
    grids.keys("Control+Shift+z")
    grids.expect_decided(0)
    grids.row(1001).get_by_role("gridcell").nth(3).click()
    grids.keys("Enter", *"15", "Enter", *"kdd")
    grids.submit()

    grids.notebook.run(0, cell.format("Rome"))
    grids.focus()
    expect(card).to_contain_text("Last time: Keep; income = 15")
    grids.keys("k")
    grids.expect_decided(3)
    press(card, "Last time: Keep + edits")
    expect(grids.grid.locator(".ac-badge")).to_have_count(0)
    width = card.bounding_box()["width"]
    grids.submit()
    assert grids.value("result.income[0]") == 15
    press(grids.notebook.output(0), "Change")
    grids.focus()
    assert card.bounding_box()["width"] > 0.95 * width > 720
    press(grids.notebook.output(0), "Cancel")
    expect(card).to_have_count(0)


def test_a_suggestion_beside_a_picker_is_whole_in_a_small_window(lab):
    code = """import askcard
fields = [*(f"field_{n}" for n in range(14)), "customer_id"]
askcard.review("Which?", [{"column": "cust"}], fields, suggest=lambda row: "customer_id")"""
    notebook = lab.open(code, viewport={"width": 1150, "height": 900})
    notebook.run()
    expect(notebook.card.get_by_role("grid")).to_have_attribute("aria-busy", "false")
    badge = notebook.card.get_by_text("Suggested: customer_id")
    assert badge.evaluate("badge => badge.scrollWidth <= badge.clientWidth")
