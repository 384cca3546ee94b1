import pytest

from askcard.decisions import PROMPT, check, triage

FILE = """\
## Open [TBD]
- [TBD-1] Log level | candidates: info / debug | recommend: info | reversible: edit one setting
  - 1: quiet / less detail
- [TBD-2] Retention | candidates: a week / a year | recommend: a week | reversible | depends: TBD-3
- [TBD-3] Store | candidates: SQL / files | recommend: SQL (joins) | if wrong: one migration
- [TBD-4] Colour | candidates: red / blue
- [TBD-5] Shade | candidates: dark / light | recommend: dark | depends: TBD-4
- [TBD-6] Zone | factual: UTC | evidence: the schema
- [TBD-7] Queue | candidates: Redis / redis

## Decided
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "research.md"
    path.write_text(FILE)
    return path


def test_triage_marks_every_decision_and_invents_none(path):
    report = triage(path)
    assert report.decided == (
        "[DEC-1] Store: SQL | source [TBD-3] | escalated | joins | if wrong: one migration",
        "[DEC-2] Zone: UTC | source [TBD-6] | rationale: decided from status quo: the schema",
        "[DEC-3] Queue: Redis | source [TBD-7] | rationale: not stated"
        " | culled: the only candidate",
        "[DEC-4] Log level: info | source [TBD-1] | auto | quiet | reversibility: edit one setting",
        "[DEC-5] Retention: a week | source [TBD-2] | auto | no reason stated"
        " | reversibility: not stated",
    )
    assert path.read_text().endswith("".join(f"- {line}\n" for line in report.decided))
    assert report.open == ("TBD-4", "TBD-5")


def test_the_gate_summary_has_the_escalated_on_top_and_reports_what_stays_open(path, capsys):
    escalated, *others = triage(path).decided
    lines = [line for line in capsys.readouterr().out.splitlines() if "is cited" not in line]
    assert lines[0].startswith("Escalated decisions")
    assert lines[1:-1] == [
        f"  - {escalated}",
        "Decided without asking:",
        *(f"  - {line}" for line in others),
        "Left open:",
        "  - [TBD-4] Colour (no recommendation)",
        "  - [TBD-5] Shade (waits for TBD-4)",
    ]
    assert lines[-1].startswith("2 decisions remain open")


def test_a_second_triage_and_a_check_do_not_touch_the_file(path):
    assert len(check(path).open) == 7
    assert path.read_text() == FILE
    triage(path)
    inode = path.stat().st_ino
    assert triage(path).decided == ()
    assert path.stat().st_ino == inode


@pytest.mark.parametrize(
    ("citation", "is_dangling"),
    [
        ("Practices L3", False),
        ("Practices line 1", False),
        ("evidence: Practices Cache A", False),
        ("依据：Practices Cache A", False),
        ("research.md:3", False),
        ("https://example.com/a", False),
        ("evidence: R-1", False),
        ("Practices L99", True),
        ("Practices L6", True),
        ("Practices L3, Constraints L1", True),
        ("Benchmarks L3", True),
        ("evidence: Practices Cache B", True),
        ("src/missing.py:12", True),
    ],
)
def test_a_citation_that_points_nowhere_gets_a_warning(path, capsys, citation, is_dangling):
    path.write_text(
        "# Best practices\n## Practices\n- Cache A: shared\n\n"
        f"## Open\n- [TBD-1] Cache | candidates: Redis ({citation}) / disk\n",
        encoding="utf-8",
    )
    check(path)
    assert ("TBD-1 (line 6): Redis cites" in capsys.readouterr().out) is is_dangling


@pytest.mark.parametrize(
    ("fields", "uncited"),
    [
        ("candidates: Redis (https://example.com) / disk / tape / do nothing", ["disk, tape."]),
        ("candidates: include / skip", []),
        ("candidates: UTC / CET | factual: UTC | evidence: the schema", []),
    ],
)
def test_a_candidate_without_a_citation_gets_a_warning(path, capsys, fields, uncited):
    path.write_text(f"## Open\n- [TBD-1] T | {fields}\n")
    check(path)
    lead = "Warning: TBD-1 (line 2): no research is cited for "
    assert capsys.readouterr().out.splitlines()[1:-1] == [lead + names for names in uncited]


def test_the_prompts_example_gets_no_warning(path, capsys):
    path.write_text(PROMPT.split("```")[1].removeprefix("markdown"))
    assert len(check(path).open) == 3
    assert "Warning" not in capsys.readouterr().out


def test_a_files_name_may_start_with_a_tilde(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    assert len(check(path.rename("~draft.md")).open) == 7
