import codecs
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from askcard.decisions import DecisionsFileError
from askcard.decisions.document import read_document, read_file
from askcard.decisions.writing import Decision, write_decisions

ENTRY = "- [TBD-1] Name\n  - Q: Which name?\n"
LINE = "Name: x | source [TBD-1] | rationale: not stated"


def decide_first(path, words="x"):
    decision = Decision(read_file(path)[1].entries[0], "answered", words=words)
    return write_decisions(path, [decision])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
    ],
)
def test_every_other_byte_stays(tmp_path, newline, mark, encoding):
    top = "# Café \x0c\u2028 \n\n```\n## Open\n- [TBD-1] Name\n- [DEC-90] x\n```\n## Open [TBD]  \n"
    middle = "<!-- keep -->\n- [TBD-2]\tOther  \n\n## Decided\n- [DEC-7] a\n- [DEC-3] b\n  - more\n"
    end = "\nProse.\n\n## Notes\nSee [TBD-1] and [DEC-50]."
    path = tmp_path / "research.md"
    path.write_bytes(mark + (top + ENTRY + middle + end).replace("\n", newline).encode(encoding))
    decide_first(path)
    expected = f"{top}{middle}- [DEC-8] {LINE}\n{end}"
    assert path.read_bytes() == mark + expected.replace("\n", newline).encode(encoding)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Open\n{e}## Decided", "## Open\n## Decided\n- [DEC-1] {d}"),
        ("## Open\n{e}## Decided\n\n## End\n", "## Open\n## Decided\n- [DEC-1] {d}\n\n## End\n"),
        ("## Open\n{e}## Decided\n\n(none)\n", "## Open\n## Decided\n\n- [DEC-1] {d}\n"),
        (
            "## Open\n{e}## Decided\n(See [DEC-N])\n",
            "## Open\n## Decided\n(See [DEC-N])\n- [DEC-1] {d}\n",
        ),
        ("## Open\n{e}\n## End\n", "## Open\n\n## Decided\n- [DEC-1] {d}\n\n## End\n"),
        ("### Open\n- [TBD-1] Name", "### Open\n\n### Decided\n- [DEC-1] {d}\n"),
        (
            "## Decided\n* [DEC-1] a\n## Open\n{e}",
            "## Decided\n* [DEC-1] a\n* [DEC-2] {d}\n## Open\n",
        ),
        (
            "## Open\n{e}## Decided\n9. **[DEC-4]** a\n",
            "## Open\n## Decided\n9. **[DEC-4]** a\n10. [DEC-5] {d}\n",
        ),
        (
            "## Open\n{e}## Decided\n- [DEC-1] a\nwrapped\n",
            "## Open\n## Decided\n- [DEC-1] a\nwrapped\n- [DEC-2] {d}\n",
        ),
    ],
)
def test_where_a_decision_goes(tmp_path, before, after):
    path = tmp_path / "research.md"
    path.write_bytes(before.format(e=ENTRY).encode())
    decide_first(path)
    assert path.read_bytes().decode() == after.format(d=LINE)


def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "research.md"
    path.write_text(f"## Open\n{ENTRY}")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(DecisionsFileError, match="No space left"):
        decide_first(path)
    assert path.read_text() == f"## Open\n{ENTRY}"
    assert list(tmp_path.iterdir()) == [path]


PIECES = [*"\n\r|｜\\`([ x\u2028", "[TBD-9]", "- [DEC-9] ", "## Open", "```", "<!--", "-->", "<b>"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, " | source [TBD-9]"])).map("".join))
def test_no_answer_can_break_the_file(words):
    (entry,) = read_document(f"## Open\n{ENTRY}").entries
    line = Decision(entry, "answered", words=f"x{words}").line(1)
    document = read_document(f"## Decided\n- {line}\n## Open\n- [TBD-2] Next\n")
    assert [each.number for each in document.entries] == [2]
    assert (list(document.settled), list(document.decision_lines.values())) == ([1], [1])
    assert len(line.splitlines()) == 1
    assert line.count(" | ") == 2
    assert re.findall(r"\[TBD-\d+\]", line) == ["[TBD-1]"]
    if "`" not in words:
        shown = MarkdownIt().parseInline(line)[0].children
        assert [token.type for token in shown] == ["text"]
        assert " ".join(f"x{words}".split()) in shown[0].content


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [TBD-1] A\r\n- [TBD-2] B\r\n", "- [TBD-1] A\r\n  - left open: x\r\n- [TBD-2] B\r\n"),
        ("10. [TBD-1] A\n    - Q: B?", "10. [TBD-1] A\n    - Q: B?\n    - left open: x"),
        ("[TBD-1] A\n  ```\n  b\n  ```\n", "[TBD-1] A\n  ```\n  b\n  ```\n  - left open: x\n"),
    ],
)
def test_a_note_goes_under_its_entry_once(tmp_path, before, after):
    path = tmp_path / "research.md"
    path.write_bytes(f"## Open\n{before}".encode())
    for _ in range(2):
        write_decisions(path, [Decision(read_file(path)[1].entries[0], "left open", words="x")])
        assert path.read_bytes().decode() == f"## Open\n{after}"


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, " | depends: TBD-9", "|q:", "__a__"])).map("".join))
def test_no_note_can_change_its_entry(words):
    (entry,) = read_document(f"## Open\n{ENTRY}").entries
    line = Decision(entry, "left open", words=f"x{words}").line("?")
    (noted,) = read_document(f"## Open\n{ENTRY}  - {line}\n").entries
    assert noted == replace(entry, notes=(line,))
