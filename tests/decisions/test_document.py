from dataclasses import replace

import pytest

from askcard.decisions import PROMPT
from askcard.decisions.document import read_document
from askcard.decisions.entries import TbdOption, is_skip_label

FILE = """\
# Research: sessions

## Open [TBD]
- [TBD-1] Where sessions are cached | candidates: Redis (Practices L12) / in-process / skip-or-minimal | select: one
  - Q: Should two servers see the same session?
  - 1: shared between servers / one more service to run
- [TBD-2] Export format (candidates CSV / Parquet; leaning toward Parquet; needs user confirmation)
- [TBD-3] What to call the new table

## Decided
- [DEC-1] Keep UTC | source [TBD-0] | rationale: matches the warehouse
"""  # noqa: E501


def entry(text):
    (only,) = read_document(f"## Open [TBD]\n- [TBD-1] {text}\n").entries
    return only


def labels(text):
    return [candidate.label for candidate in entry(text).candidates]


def test_the_three_forms_of_an_entry():
    cache, export, name = read_document(FILE).entries
    assert cache.question == "Should two servers see the same session?"
    assert cache.candidates == (
        TbdOption("Redis", ("Practices L12",), "shared between servers", "one more service to run"),
        TbdOption("in-process"),
        TbdOption("skip-or-minimal"),
    )
    assert (export.title, export.notes) == ("Export format", ())
    assert export.candidates == (TbdOption("CSV"), TbdOption("Parquet", recommended=True))
    assert (name.title, name.is_legacy) == ("What to call the new table", True)


@pytest.mark.parametrize(
    "changes",
    [
        {"## Open [TBD]": "## OPEN [tbd]", "## Decided": "## decided:"},
        {"## Open [TBD]": "### 3. **Open questions**", "## Decided": "### Decided ##"},
        {"## Open [TBD]": "##Open"},
        {"## Open [TBD]": "Open [TBD]\n---", "## Decided": "Decided\n---"},
        {"- ": "* "},
        {"- ": "• "},
        {"- [TBD": "1. [TBD"},
        {"- [TBD": "2) [TBD", "- 1: ": "1. "},
        {"- [TBD": "- [ ] [TBD"},
        {"- [TBD": "[TBD"},
        {"[TBD-1]": "**[TBD-1]**", "[TBD-2]": "[**TBD-2**]:", "[TBD-3]": "__TBD-3__ —"},
        {"[TBD-3] What to call the new table": "**[TBD-3] What to call the new table**"},
        {"[TBD-1]": "【TBD－１】", "[TBD-2]": "\\[tbd-2\\]"},
        {" | ": "｜", " / ": "／", ": ": "：", " (": "（", ")": "）", "; ": "；"},
        {"candidates:": "**Candidates:**", "select: one": "Select: ONE", "Q:": "**q**:"},
        {" | candidates": "|candidates", " | select": "|select"},
        {"  - ": "- "},
        {"  - ": "\t- ", "\n": "  \r\n"},
        {"\n": "\n\n"},
        {"## Open": "\ufeff## Open", "  - Q": "\x1b[32m  - Q", "session?": "session?\x1b[0m"},
        {" / in-process": "\n  / in-process", "two servers": "two\n    servers"},
        {" | select": "\n| select", "leaning toward": "\nleaning toward"},
        {
            "(candidates ": "（候选：",
            "; leaning toward ": "，倾向 ",
            "; needs user": "，需用户确认）<!--",
        }
        | {"confirmation)": "-->"},
    ],
    ids=str,
)
def test_other_spellings_read_the_same(changes):
    text = FILE
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    document = read_document(text)
    assert document.entries == read_document(FILE).entries
    assert document.settled == {0: "Keep UTC"}


def test_a_slash_or_bar_inside_a_word_brackets_or_code_is_text():
    read = entry(
        "Pipe a|b or `x | y` | candidates: CI/CD / `a / b` / disk (hot / cold | x) / /tmp/"
    )
    assert read.title == "Pipe a|b or `x | y`"
    assert [each.label for each in read.candidates] == [
        "CI/CD",
        "`a / b`",
        "disk (hot / cold | x)",
        "/tmp/",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "(none)",
        "- none",
        "_None yet._",
        "（空——已处理）",
        "(TBD-4 moved below)",
        "- N/A",
        "---",
    ],
)
def test_an_empty_section_may_hold_a_placeholder(body):
    assert read_document(f"## Open [TBD]\n{body}\n\n## Decided\n").entries == ()


def test_fences_comments_and_other_sections_hold_no_entries():
    text = (
        "## Open source tools\n- [x] a list\n## Notes\n- [TBD-7] cited here\n"
        "````\n```\n## Open\n````\n"
        "## Open [TBD]\n~~~\n- [TBD-8] example\n~~~\n<!--\n- [TBD-9] parked\n-->\n"
        "### Storage\n- [TBD-1] Real\n"
    )
    assert [each.title for each in read_document(text).entries] == ["Real"]


def test_code_and_unknown_fields_under_an_entry_become_its_notes():
    read = entry("Name | owner: data team\n  - see the wiki\n  ```\n  a | b\n\n  c\n  ```")
    assert read.notes == ("owner: data team", "see the wiki", "```\na | b\nc\n```")
    assert read.lines == range(1, 8)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("- [TBD-1] a\n- [TBD-1] b", "line 3: TBD-1 is already on line 2"),
        ("- [TBD-1] a\n- What about logs?", "line 3: .*not an entry"),
        ("- [TBD-1.2] a", "line 2: .*not an entry"),
        ("| TBD-1 | in a table |", "line 2: .*not an entry"),
        ("### [TBD-1] as a heading", "line 2: .*not an entry"),
        ("- [TBD-1] a\nand more", "line 3: is this part of the entry"),
        ("- [x] [TBD-1] a", "line 2: .*ticked"),
        ("- [TBD-1]", "line 2: .*no title"),
        ("- [TBD-1] a candidates: x / y", "line 2: .*runs into"),
        ("- [TBD-1] a | candidates: x, y", "line 2: .*one candidate or several"),
        ("- [TBD-1] a | candidates: x / / y", "line 2: .*empty"),
        ("- [TBD-1] a | candidats: x / y", 'line 2: .*did you mean "candidates"'),
        ("- [TBD-1] a | candidates: x / y\n  - 3: z", '"3:" matches none'),
        ("- [TBD-1] a | candidates: x / y\n  - 1: z\n  - 1: w", "line 4: .*two sub-lines"),
        ("- [TBD-1] a\n  - select: two", 'line 3: "select" must be'),
        ("- [TBD-1] a | select: one | select: several", "line 2: .*twice"),
        ("- [TBD-1] a | candidates: x / y | recommend: z", "line 2: .*none of the candidates"),
        ("- [TBD-1] a | candidates: x / y | recommend: x / y", "line 2: several candidates"),
        ("- [TBD-1] a | reversible | irreversible", "line 2: .*keep one"),
        ("- [TBD-1] a | depends: TBD-5", "line 2: .*TBD-5, which is neither"),
        ("- [TBD-1] a | depends: the cache", "line 2: .*takes ids"),
        ("- [TBD-1] a | depends: TBD-1", "line 2: .*cycle, TBD-1 -> TBD-1"),
        (
            "- [TBD-1] a | depends: 2\n- [TBD-2] b | depends: 3\n- [TBD-3] c | depends: 1",
            "cycle, TBD-1 -> TBD-2 -> TBD-3 -> TBD-1",
        ),
        ("```\n- [TBD-1] a", "line 2: .*never closed"),
        ("## open", "line 2: a second Open section"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(body, problem):
    with pytest.raises(ValueError, match=problem):
        read_document(f"## Open [TBD]\n{body}\n")


def test_a_file_without_an_open_section_is_refused_unless_all_is_decided():
    with pytest.raises(ValueError, match=r"line 2: .*no Open section"):
        read_document("## Opne\n- [TBD-1] a\n## Decided\n")
    with pytest.raises(ValueError, match=r"no .* section"):
        read_document("# Shopping\n- milk\n")
    assert read_document("## Decided\n- [DEC-1] a\n").entries == ()


@pytest.mark.parametrize(
    ("listing", "merged"),
    [
        ("Redis / **redis** / in-process / In process", ["Redis", "in-process"]),
        ("C / C++ / C#", ["C", "C++", "C#"]),
        ("`ID` / `id` / user_id / user-id", ["`ID`", "`id`", "user_id", "user-id"]),
        ("a / b / c\n  - 1: fast / big\n  - 2: Fast / big\n  - 3: fast", ["a", "c"]),
        ("a / b | select: several\n  - 1: fast / big\n  - 2: fast / big", ["a", "b"]),
        ("ridge (L2) / Postgres (managed)", ["ridge (L2)", "Postgres (managed)"]),
    ],
)
def test_only_duplicates_are_merged(listing, merged):
    assert labels(f"T | candidates: {listing}") == merged


@pytest.mark.parametrize(
    ("fields", "is_culled"),
    [
        ("candidates: Redis / redis", True),
        ("candidates: Redis", True),
        ("candidates: Redis / redis / skip", False),
        ("candidates: A/B/C", False),
        ("candidates: Redis | disk | tape", False),
        ("candidates: Redis | owner: ops\n  - the only one that we run", True),
        ("candidates: TBD", False),
        ("candidates: ?", False),
        ("candidates: include | theme: extras", False),
    ],
)
def test_an_entry_left_with_one_candidate_is_culled(fields, is_culled):
    assert entry(f"T | {fields}").is_culled is is_culled


@pytest.mark.parametrize(
    ("wording", "reason"),
    [
        ("recommend: plain text", ""),
        ("recommended: 2", ""),
        ("recommend: Plain", ""),
        ("recommend: plain text (easy to diff)", "easy to diff"),
        ("recommend: plain text — easy to diff", "easy to diff"),
        ("recommend: plain text | reason: easy to diff", "easy to diff"),
        ("leaning toward plain text because easy to diff", "easy to diff"),
    ],
)
def test_a_recommendation_and_its_reason(wording, reason):
    read = entry(f"T | candidates: SQL / plain text | {wording}")
    assert ([each.label for each in read.recommended], read.reason) == (["plain text"], reason)


@pytest.mark.parametrize("leaning", ["not CSV", "CSV or JSON", "something else"])
def test_an_unclear_leaning_recommends_nothing(leaning):
    read = entry(f"T (candidates CSV / JSON; leaning toward {leaning})")
    assert (read.recommended, read.notes) == ((), (f"Leaning toward {leaning}",))
    assert read.warnings


@pytest.mark.parametrize(
    ("fields", "reversible", "undo"),
    [
        ("select: one", False, ""),
        ("reversible: unsure", False, ""),
        ("reversibility: irreversible", False, ""),
        ("reversible: no | undo: restore a backup", False, ""),
        ("undo: impossible", False, ""),
        ("reversible: **No**", False, ""),
        ("reversible: N", False, ""),
        ("undo: _none_", False, ""),
        ("reversible: can’t be undone", False, ""),
        ("reversible：不可逆", False, ""),
        ("reversible", True, ""),
        ("reversible: yes, drop the flag", True, "drop the flag"),
        ("undo: drop the flag", True, "drop the flag"),
    ],
)
def test_unsure_means_irreversible(fields, reversible, undo):
    read = entry(f"T | {fields}")
    assert (read.reversible, read.undo) == (reversible, undo)


@pytest.mark.parametrize(
    ("fields", "fact"),
    [
        ("factual: 3.12 | evidence: pyproject.toml", "3.12"),
        ("factual: 3.12 (pyproject.toml)", "3.12"),
        ("candidates: 3.11 / 3.12 (recommended) | factual | evidence: pyproject.toml", "3.12"),
        ("factual: 3.12", ""),
        ("factual: TBD | evidence: pyproject.toml", ""),
        ("factual: 3.12 | evidence: none", ""),
        ("factual: *unsure* | evidence: pyproject.toml", ""),
        ("factual: No. | evidence: pyproject.toml", ""),
        ("factual: unsure | evidence: pyproject.toml", ""),
        ("candidates: 3.11 / 3.12 | factual | evidence: pyproject.toml", ""),
    ],
)
def test_a_fact_needs_its_answer_and_its_evidence(fields, fact):
    assert entry(f"T | {fields}").fact == fact


@pytest.mark.parametrize("ids", ["TBD-2, TBD-3", "TBD-2, 3", "tbd 2 and 3.", "**TBD-2**/3", "2 3"])
def test_every_id_of_a_dependency_counts(ids):
    text = f"## Open\n- [TBD-1] a | depends: {ids}\n- [TBD-2] b\n- [TBD-3] c\n"
    assert read_document(text).entries[0].parents == (2, 3)


def test_which_of_these_picks_several_unless_marked():
    several = entry("Which of these ship? | candidates: a / b")
    assert several.several
    assert entry(f"{several.title} | candidates: a / b | select: one") == replace(
        several, several=False
    )


def test_the_way_out_is_told_from_real_candidates():
    assert all(map(is_skip_label, ["Skip for now", "skip-or-minimal: index only", "do nothing"]))
    assert not any(map(is_skip_label, ["skip list", "Minimal API", "no-code", "NoSQL"]))


def test_the_example_in_the_prompt_is_a_valid_file():
    runs, retries, version = read_document(PROMPT.split("```")[1]).entries
    assert (runs.recommended[0].label, runs.skip_cost) == ("queue", "reports stay manual")
    assert (runs.reversible, runs.if_wrong) == (False, "every job is ported back")
    assert (retries.parents, retries.undo) == ((1,), "change one setting")
    assert version.fact == "3.12"
