"""The decisions notebook, from file to card to file."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support.lab import pick, press, text_box

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
RESOLVE = 3


def test_from_file_to_card_to_file(lab):
    for name in ("decisions.ipynb", "decisions_sample.md"):
        shutil.copy(NOTEBOOKS / name, lab.folder)
    copy = lab.folder / "decisions_sample.md"
    copy.write_text(copy.read_text().replace("Friday", "pkg/__init__.py"))
    notebook = lab.open_file(lab.folder / "decisions.ipynb")
    notebook.run(1, f"{notebook.sources()[1][1]}\npath = Path(shutil.copy(path, 'research.md'))")
    notebook.run(RESOLVE)
    path, card = lab.folder / "research.md", notebook.card

    expect(card).to_contain_text("Where should the three dashboards read the report from?")
    expect(card).to_contain_text("Practices L4")
    sample = path.read_text()
    path.write_text(f"{sample}\n## Notes\nAdded while the card was open.\n")
    pick(card, "Parquet files")
    expect(card).to_contain_text("Your text is the rationale for your pick.")
    text_box(card).fill("No migrations | see\n[TBD-9]")
    press(card, "Next")
    pick(card, "Refunds column")
    text_box(card).fill("Regions: too many rows")
    press(card, "Next")
    expect(card.get_by_role("radio", name="pkg/__init__.py", exact=True)).to_be_visible()
    text_box(card).fill("not sure yet")
    card.get_by_role("checkbox", name="Leave open").check()
    expect(card).to_contain_text("Your text is kept as a note.")
    # SHOT decisions-1
    press(card, "Submit")

    expect(card).to_contain_text("Time zone of the week")
    assert "[TBD-6] Time zone" in path.read_text()
    pick(card, "UTC")
    press(card, "Submit")

    expect(card).to_contain_text("What to call the report")
    text_box(card).fill("weekly_sales")
    press(card, "Submit")
    expect(card).to_contain_text("Are your words the decision?")
    pick(card, "Write as the decision")
    press(card, "Submit")

    expect(notebook.output(RESOLVE)).to_contain_text("Open: 6 asked / 5 answered / 1 pending")
    expect(notebook.output(RESOLVE)).to_contain_text("1 decision remains open (TBD-2)")
    # SHOT decisions-2
    assert path.read_text() == (
        sample[: sample.index("- [TBD-1]")]
        + sample[sample.index("- [TBD-2]") : sample.index("- [TBD-3]")]
        + "  - left open: not sure yet\n"
        + sample[sample.index("\n## Decided") :]
        + "- [DEC-2] Where the report is stored: Parquet files | source [TBD-1]"
        " | rationale: No migrations \\| see \\[TBD-9\\]\n"
        "- [DEC-3] Refunds column: include | source [TBD-3] | rationale: shows net revenue\n"
        "- [DEC-4] Regional totals: skip | source [TBD-4] | rationale: too many rows\n"
        "- [DEC-5] Time zone of the week: UTC | source [TBD-6]"
        " | rationale: decided from status quo: orders are stored in UTC\n"
        "- [DEC-6] What to call the report: weekly_sales | source [TBD-5]"
        " | rationale: not stated\n"
        "\n## Notes\nAdded while the card was open.\n"
    )
