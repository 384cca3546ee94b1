import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from askcard import Answer, CannotAsk
from askcard.decisions import DecisionsFileError, ask_in_threes, resolve
from askcard.hosts.terminal.replies import parse_reply
from askcard.render.compose import make_response
from askcard.session import Session

CACHE = """\
- [TBD-1] Cache | candidates: disk (Practices L2) / Redis (Practices L40) | recommend: Redis
  - Q: Should two servers see the same session?
  - 1: simple / slow
  - 2: shared / one more service
"""
EXPORT = "- [TBD-2] Export (candidates CSV / Parquet; leaning toward Parquet)\n"
NAME = "- [TBD-3] Table name\n"
SIBLINGS = """\
- [TBD-4] Refunds | candidates: include / skip | theme: Extras
- [TBD-5] Regions | candidates: yes / no | theme: extras | recommend: yes | reason: sales asked
"""
FACT = "- [TBD-6] Zone | factual: UTC | evidence: the schema\n"
CULLED = "- [TBD-7] Queue | candidates: Redis / redis\n"
DECIDED = "1: decided: w; 2: decided: x; 3: decided: y; 4: decided: z"


class Interview:
    """A file of `entries`, and a person who gives one reply to each request."""

    def __init__(self, path):
        self.path, self.requests = path, []

    def write(self, entries):
        self.path.write_text(f"## Practices\n- disk\n\n## Open [TBD]\n{entries}\n## Decided\n")

    def run(self, entries, *replies):
        self.write(entries)
        waiting = list(replies)

        def answer(request):
            self.requests.append(request)
            reply = waiting.pop(0)
            return reply(request) if callable(reply) else reply

        report = resolve(self.path, Session(answerer=answer))
        assert not waiting
        assert self.path.read_text().endswith("".join(f"- {line}\n" for line in report.decided))
        return report

    def editing(self, old, new, line):
        def edit_and_reply(request):
            self.path.write_text(self.path.read_text().replace(old, new))
            return line

        return edit_and_reply

    @property
    def rounds(self):
        return [[question.id for question in request.questions] for request in self.requests]

    def labels(self, number=0):
        return [option.label for option in self.requests[0].questions[number].options]


@pytest.fixture
def interview(tmp_path):
    return Interview(tmp_path / "research.md")


def test_from_open_to_decided(interview, capsys):
    report = interview.run(CACHE + EXPORT + NAME, "1A 2B: Excel opens it; 3: weekly_sales", "A")
    assert report.decided == (
        "[DEC-1] Cache: Redis | source [TBD-1] | rationale: shared",
        "[DEC-2] Export: CSV | source [TBD-2] | rationale: Excel opens it",
        "[DEC-3] Table name: weekly_sales | source [TBD-3] | rationale: not stated",
    )
    said = capsys.readouterr().out.splitlines()
    assert said[0].startswith("Found 3 open decisions.")
    assert said[1].startswith("1 legacy TBD without candidates")
    assert said[2] == 'Warning: TBD-1 (line 5): Redis cites "Practices L40", which points nowhere.'
    assert said[-2:] == [
        "Open: 3 asked / 3 answered / 0 pending",
        "No decisions remain open: ready for the proposal.",
    ]


def test_a_question_stands_by_itself_with_the_recommended_first_and_a_way_out(interview):
    interview.run(CACHE + NAME, "decline")
    cache, name = interview.requests[0].questions
    assert (cache.text, cache.note) == ("Should two servers see the same session?", "Cache")
    assert [(o.label, o.recommended, o.description) for o in cache.options[:2]] == [
        ("Redis", True, "shared. Cost: one more service. Source: Practices L40 (points nowhere)."),
        ("disk", False, "simple. Cost: slow. Source: Practices L2."),
    ]
    assert interview.labels()[2:] == ["skip-or-minimal"]
    assert name.options == ()


@pytest.mark.parametrize(
    ("fields", "labels"),
    [
        ("candidates: do nothing / a / b", ["a", "b", "do nothing"]),
        ("candidates: a / b | skip: none", ["a", "b"]),
        ("candidates: a / skip | recommend: skip", ["skip", "a"]),
        ("candidates: a | recommend: skip", ["skip-or-minimal", "a"]),
        ("candidates: UTC / CET | factual: utc | evidence: e", ["UTC", "CET", "skip-or-minimal"]),
        ("candidates: a / b / c / d / e", [*"abcde", "skip-or-minimal"]),
    ],
)
def test_the_way_out(interview, fields, labels):
    interview.run(f"- [TBD-1] T | {fields}\n", "decline")
    assert interview.labels() == labels


def test_a_candidate_named_by_a_letter_keeps_it(interview):
    report = interview.run("- [TBD-1] T (candidates Plan A / Plan B; leaning toward Plan B)\n", "a")
    assert interview.requests[0].questions[0].markers == ("B", "A", "C")
    assert "T: Plan A" in report.decided[0]


def test_a_long_question_moves_into_the_note(interview):
    interview.run(f"- [TBD-1] {'word ' * 100}end\n", "decline")
    assert interview.requests[0].questions[0].note.endswith("word end")


def test_rounds_hold_four_with_the_irreversible_first_and_children_after_parents(interview, capsys):
    fields = ["reversible"] * 4 + ["irreversible", "reversible", "depends: TBD-6", "select: one"]
    entries = "".join(f"- [TBD-{n}] T{n} | {field}\n" for n, field in enumerate(fields, 1))
    interview.run(entries, DECIDED, DECIDED)
    assert interview.rounds == [
        ["TBD-5", "TBD-6", "TBD-8", "TBD-1"],
        ["TBD-7", "TBD-2", "TBD-3", "TBD-4"],
    ]
    assert interview.requests[1].questions[0].note == "Follows TBD-6. T6: x"
    assert [line for line in capsys.readouterr().out.splitlines() if line.startswith("Open:")] == [
        "Open: 4 asked / 4 answered / 4 pending",
        "Open: 8 asked / 8 answered / 0 pending",
    ]


def test_a_skipped_question_stays_open_and_so_does_its_child(interview, capsys):
    report = interview.run(CACHE + EXPORT + "- [TBD-3] Size | depends: TBD-1\n", "1: skip 2A")
    assert report.open == ("TBD-1", "TBD-3")
    assert CACHE in interview.path.read_text()
    assert "2 decisions remain open (TBD-1, TBD-3)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("entries", "reply"),
    [
        (CACHE + EXPORT + FACT, "decline"),
        (CACHE + EXPORT + FACT, "That's enough"),
        (NAME + FACT, "stop asking"),
        (SIBLINGS, "stop"),
        (CACHE + FACT, lambda request: make_response(request, outcome="timed_out")),
        (
            CACHE + FACT,
            lambda request: make_response(request, outcome="not_asked", source="policy"),
        ),
    ],
)
def test_stopping_writes_nothing_and_declares_what_is_pending(interview, capsys, entries, reply):
    report = interview.run(entries, reply)
    assert report.decided == ()
    assert entries in interview.path.read_text()
    assert f"{len(report.open)} decisions remain open" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.parametrize("error", [KeyboardInterrupt, CannotAsk])
def test_an_interruption_keeps_the_picks_and_writes_no_default(interview, capsys, error):
    def interrupt(request):
        raise error

    with pytest.raises(error):
        interview.run(CACHE + EXPORT, "1B", interrupt)
    assert EXPORT in interview.path.read_text()
    assert "[DEC-1] Cache: disk" in interview.path.read_text()
    assert "1 decision remains open (TBD-2)" in capsys.readouterr().out


def test_what_nobody_picked_is_echoed_before_it_is_written_and_marked(interview, capsys):
    def keep(request):
        assert EXPORT + FACT + CULLED in interview.path.read_text()
        assert (
            "TBD-1 → disk · TBD-2 → Parquet (default) · TBD-6 → self-decided (factual)"
            " · TBD-7 → self-decided (culled)"
        ) in capsys.readouterr().out
        return "2A"

    _, export, fact, culled = interview.run(CACHE + EXPORT + FACT + CULLED, "1B", keep).decided
    assert export.endswith("not stated | default: the recommendation, not picked by the user")
    assert fact.endswith(
        "Zone: UTC | source [TBD-6] | rationale: decided from status quo: the schema"
    )
    assert culled.endswith("culled: the only candidate")
    assert f"Decided without asking:\n  - {fact}\n  - {culled}\n" in capsys.readouterr().out


def test_one_line_overturns_them(interview):
    report = interview.run(CACHE + EXPORT + FACT + CULLED, "1B", "1B 2: Berlin time; 3: skip", "A")
    assert report.decided[1:] == (
        "[DEC-2] Export: CSV | source [TBD-2] | rationale: not stated",
        "[DEC-3] Zone: Berlin time | source [TBD-6] | rationale: not stated",
    )
    assert report.open == ("TBD-7",)


@pytest.mark.parametrize(("reply", "kept"), [("ok", 1), ("Yes", 1), ("no", 0), ("decline", 0)])
def test_a_bare_yes_or_no_to_the_echo_is_not_taken_for_the_decision(interview, reply, kept):
    report = interview.run(FACT, reply)
    assert [line.split(" | ")[0] for line in report.decided] == ["[DEC-1] Zone: UTC"] * kept


def test_siblings_are_one_question(interview):
    report = interview.run(SIBLINGS, "a")
    assert interview.requests[0].questions[0].multi
    assert interview.labels() == ["Regions", "Refunds", "None of these"]
    assert report.decided == (
        "[DEC-1] Regions: yes | source [TBD-5] | rationale: sales asked",
        "[DEC-2] Refunds: skip | source [TBD-4] | rationale: not stated",
    )


def test_words_about_siblings_are_a_rationale_and_alone_decide_nothing(interview, capsys):
    report = interview.run(SIBLINGS, "only the cheap one", "1A: refunds can wait")
    assert "so it is not written: only the cheap one" in capsys.readouterr().out
    assert report.decided == (
        "[DEC-1] Regions: yes | source [TBD-5] | rationale: refunds can wait",
        "[DEC-2] Refunds: skip | source [TBD-4] | rationale: not stated",
    )


def test_a_default_decides_only_the_siblings_with_a_recommendation(interview):
    report = interview.run(CACHE + SIBLINGS + FACT, "1A", "2A")
    assert "Regions: yes" in report.decided[1]
    assert report.open == ("TBD-4",)


def test_several_picks_and_a_contradiction_among_them(interview, capsys):
    entries = "- [TBD-1] Logs | candidates: a / b | select: several\n  - 1: x\n  - 2: y\n"
    report = interview.run(entries, "1: A C", "1: A B")
    assert "both skips and includes" in capsys.readouterr().out
    assert report.decided == ("[DEC-1] Logs: a, b | source [TBD-1] | rationale: x; y",)


def test_an_entry_that_never_settles_is_given_up(interview, capsys):
    assert interview.run(SIBLINGS, "a c", "a c", "a c").decided == ()
    assert "TBD-4 is not settling" in capsys.readouterr().out


def test_an_edit_made_meanwhile_is_kept_and_new_entries_are_announced(interview, capsys):
    edit = interview.editing("\n## Decided\n", f"{NAME}\n## Decided\n- [DEC-8] By hand\n", "a")
    report = interview.run(CACHE, edit, "sales", "A")
    assert [line[:8] for line in report.decided] == ["[DEC-9] ", "[DEC-10]"]
    assert "- [DEC-8] By hand\n" in interview.path.read_text()
    assert "Found 1 new TBD: TBD-3." in capsys.readouterr().out


def test_an_answer_is_not_written_to_an_entry_that_changed_meanwhile(interview, capsys):
    edit = interview.editing("Table name", "Table to drop", "decided: my_table")
    assert interview.run(NAME, edit, "skip").decided == ()
    assert interview.requests[1].questions[0].text == "Table to drop"
    assert "Table name: my_table" in capsys.readouterr().out


def test_answers_are_shown_if_the_file_was_broken_meanwhile(interview, capsys):
    with pytest.raises(DecisionsFileError, match="line 6"):
        interview.run(NAME, interview.editing(NAME, NAME * 2, "my_table"), "A")
    assert "Table name: my_table" in capsys.readouterr().out
    assert "DEC" not in interview.path.read_text()


def test_a_policys_answer_is_marked_as_triage(interview):
    interview.write(CACHE + EXPORT.replace("\n", " | undo: rerun\n") + NAME + FACT)
    report = resolve(interview.path, Session(unattended="recommended"))
    assert report.decided == (
        "[DEC-1] Cache: Redis | source [TBD-1] | escalated | shared | if wrong: not stated",
        "[DEC-2] Export: Parquet | source [TBD-2] | auto | no reason stated | reversibility: rerun",
        "[DEC-3] Zone: UTC | source [TBD-6] | rationale: decided from status quo: the schema",
    )
    assert report.open == ("TBD-3",)


def test_the_open_session_is_used_and_may_be_a_host_of_three_options(interview):
    interview.write(SIBLINGS)

    def host(request):
        return parse_reply(request, "include" if "Refunds?" in request.questions[0].text else "b")

    with Session(answerer=lambda request: ask_in_threes(request, host)):
        report = resolve(str(interview.path))
    assert [line.split(" | ")[0] for line in report.decided] == [
        "[DEC-1] Regions: no",
        "[DEC-2] Refunds: include",
    ]


def in_threes(*replies):
    lines = iter(replies)
    return lambda request: ask_in_threes(request, lambda one: parse_reply(one, next(lines)))


def test_words_that_a_small_host_cannot_place_are_printed(interview, capsys):
    assert interview.run(SIBLINGS, in_threes("ask sales first")).decided == ()
    assert "not written: Regions: ask sales first" in capsys.readouterr().out


def typing(words, *picks):
    """As on a card, where words are never read as picks."""
    return lambda request: make_response(
        request, [Answer(request.questions[0], selected=picks, custom=words)]
    )


@pytest.mark.parametrize(
    ("entries", "reply", "rationales"),
    [
        (NAME, typing("decided: my words"), ["not stated"]),
        (CACHE, typing("decided: my words"), ["not stated"]),
        (SIBLINGS, "1A: my words", ["my words", "not stated"]),
        (SIBLINGS, "1B: my words", ["not stated", "my words"]),
        (SIBLINGS, typing("my words", "Regions", "Refunds"), ["my words", "see TBD-5"]),
        (SIBLINGS, typing("sales\nrefunds: my words", "Regions"), ["sales", "my words"]),
        (SIBLINGS, in_threes("Include", "1B: my words"), ["sales asked", "my words"]),
        (SIBLINGS, "1C: my words", ["my words", "see TBD-5"]),
    ],
)
def test_words_are_written_once_and_beside_what_was_picked(interview, entries, reply, rationales):
    report = interview.run(entries, reply)
    assert [line.split("rationale: ")[1] for line in report.decided] == rationales
    assert interview.path.read_text().count("my words") == 1


@pytest.mark.parametrize("picks", [(), ("Redis",)])
def test_a_typed_name_is_that_candidate(interview, picks):
    (line,) = interview.run(CACHE, typing(" redis", *picks)).decided
    assert line == "[DEC-1] Cache: Redis | source [TBD-1] | rationale: shared"


WORDS = ["keep open", "defer", "Mark rows as uncertain", "not sure yet", "Valkey", "还没想好"]


@pytest.mark.parametrize("words", WORDS)
@pytest.mark.parametrize(("entry", "title"), [(NAME, "Table name"), (CACHE, "Cache")])
def test_own_words_are_shown_once_more_and_written_only_if_confirmed(
    interview, entry, title, words
):
    def confirm(request):
        assert "DEC" not in interview.path.read_text()
        assert request.questions[0].note == f"{title}\n\n> {words}"
        assert not any(option.recommended for option in request.questions[0].options)
        return "Write as the decision"

    (line,) = interview.run(entry, typing(words), confirm).decided
    assert line.startswith(f"[DEC-1] {title}: {words} |")
    assert interview.run(entry, typing(words), "Keep as a note").decided == ()
    assert f"{entry}  - left open: {words}\n" in interview.path.read_text()


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        ("skip", "defer"),
        ("decline", "defer"),
        ("defer", "defer"),
        ("1B: until May", "defer; until May"),
        (lambda request: make_response(request, outcome="timed_out"), "defer"),
    ],
)
def test_own_words_that_are_not_confirmed_become_a_note(interview, reply, note):
    assert interview.run(NAME, typing("defer"), reply).open == ("TBD-3",)
    assert f"  - left open: {note}\n" in interview.path.read_text()


def test_an_interruption_at_the_second_showing_keeps_the_picks_and_the_words(interview):
    def interrupt(request):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interview.run(CACHE + NAME, "1B 2: sales", interrupt)
    assert "left open: sales" in interview.path.read_text()
    assert "[DEC-1] Cache: disk" in interview.path.read_text()


@pytest.mark.parametrize(
    ("replies", "rest"),
    [
        (["decided: not sure"], "not sure | source [TBD-3] | rationale: not stated"),
        (["sales", "1A: it is short"], "sales | source [TBD-3] | rationale: it is short"),
        (["sails", "decided: sales"], "sales | source [TBD-3] | rationale: not stated"),
    ],
)
def test_own_words_can_decide_at_once_get_a_rationale_or_be_corrected(interview, replies, rest):
    assert interview.run(NAME, *replies).decided == (f"[DEC-1] Table name: {rest}",)


SAMPLE = Path(__file__).parents[2] / "notebooks/decisions_sample.md"
THEME = SAMPLE.read_text().split("- [TBD-5]")[0].split("edit the schedule\n")[1]


@pytest.mark.parametrize(
    ("words", "regional"),
    [
        ("Refunds: too slow", "each region sees its own figures"),
        ("tbd-3: too slow", "each region sees its own figures"),
        ("- **refund**： too slow", "each region sees its own figures"),
        ("Regions: asked for; Refunds column: too slow", "asked for"),
        ("Note: asked for\nRefunds: too slow", "Note: asked for"),
    ],
)
def test_a_line_goes_to_the_entry_that_it_names(interview, words, regional):
    report = interview.run(THEME, typing(words, "Regional totals"))
    assert [line.split("rationale: ")[1] for line in report.decided] == ["too slow", regional]


def test_a_name_that_fits_two_entries_is_asked_again(interview, capsys):
    entries = THEME.replace("Refunds column", "Refund totals")
    assert interview.run(entries, typing("Totals: slow", "Refund totals"), "skip").decided == ()
    assert "fits several of the entries, so it is not written" in capsys.readouterr().out


def test_the_answer_goes_to_its_file_although_the_working_folder_changes(interview, monkeypatch):
    interview.write(CACHE)
    other = interview.path.parent / "other" / "research.md"
    other.parent.mkdir()
    other.write_text(before := interview.path.read_text())
    monkeypatch.chdir(interview.path.parent)
    resolve("research.md", Session(answerer=lambda _: monkeypatch.chdir("other") or "a"))
    assert "[DEC-1] Cache: Redis" in interview.path.read_text()
    assert other.read_text() == before


@pytest.mark.parametrize(
    ("entries", "reply", "notes"),
    [
        (CACHE, "later: Maria is away | back Monday", [r"Maria is away \| back Monday"]),
        (CACHE, "Later", []),
        (CACHE, "1A: later: not sure yet", ["not sure yet (would pick Redis)"]),
        (CACHE, "1B: leave it open, ops may object", ["ops may object (would pick disk)"]),
        (SIBLINGS, "later: after the demo", ["see TBD-5", "after the demo"]),
        (FACT, "later: the schema is old", ["the schema is old"]),
        (CULLED, "1A: later", ["(would pick Redis)"]),
    ],
)
def test_later_leaves_any_question_open(interview, capsys, entries, reply, notes):
    assert interview.run(entries, reply).decided == ()
    assert re.findall("left open: +(.*)", interview.path.read_text()) == notes
    said = capsys.readouterr().out
    assert said.count('answer "later: your note"') == 1
    assert said.count("points nowhere") <= 1


def test_a_note_is_shown_next_time_and_leaves_with_its_entry(interview):
    interview.run(CACHE + NAME, "1: later: ask ops; 2: decided: sales")
    report = resolve(
        interview.path, Session(answerer=lambda r: interview.requests.append(r) or "a")
    )
    assert "left open: ask ops" in interview.requests[-1].questions[0].note
    assert report.open == ()
    assert "ask ops" not in interview.path.read_text()


def test_a_doubt_beside_a_pick_is_a_rationale_and_a_candidate_may_be_called_later(interview):
    entries = CACHE + "- [TBD-2] Launch | candidates: now / later\n"
    cache, launch = interview.run(
        entries, "1A: not sure about the cost, but fine; 2: later"
    ).decided
    assert cache.endswith("Redis | source [TBD-1] | rationale: not sure about the cost, but fine")
    assert "Launch: later" in launch


def progress(capsys):
    return [line for line in capsys.readouterr().out.splitlines() if line.startswith("Open:")]


def test_the_counts_add_up_to_the_files(interview, capsys):
    interview.run(CACHE + SIBLINGS + NAME + FACT + CULLED, "1A 2A 3: later", "1A 2: skip")
    assert progress(capsys) == ["Open: 6 asked / 4 answered / 2 pending"]
    interview.run(CACHE + NAME, interview.editing(NAME, "", "1A 2: skip"))
    assert progress(capsys) == ["Open: 2 asked / 1 answered / 0 pending / 1 closed outside"]
    interview.write(CACHE + NAME + FACT)
    resolve(interview.path, Session(unattended="recommended"))
    assert progress(capsys) == ["Open: 0 asked / 0 answered / 1 pending / 2 decided by policy"]


def as_shown(markdown):
    tokens = MarkdownIt().parseInline(markdown)[0].children
    return "".join(token.content for token in tokens)


NAMES = ["__init__.py", "pkg/__main__.py", "_a_.txt", "**/*.py", "*test*.py", "2*3*4", "*.c or a/*"]


@pytest.mark.parametrize("name", [*NAMES, r"C:\.config\_x", r"\\host\share"])
def test_a_name_is_not_read_as_markdown(interview, name):
    entries = (
        f"- [TBD-1] Keep {name} | candidates: {name} / **other** | why: see {name}\n"
        f"  - 1: **short** as {name} / none\n"
    )
    (line,) = interview.run(entries, "a").decided
    (question,) = interview.requests[0].questions
    own, other, _ = question.options
    assert (own.label, own.literal, other.literal) == (name, True, False)
    assert (as_shown(question.text), as_shown(question.note)) == (f"Keep {name}", f"see {name}")
    assert as_shown(own.description) == f"short as {name}. Cost: none."
    assert as_shown(line).startswith(f"[DEC-1] Keep {name}: {name} |")


@pytest.mark.parametrize("name", [*NAMES, r"C:\.config\_x", r"D:\pkg\__init__.py"])
def test_a_name_in_own_words_reads_as_typed(interview, name):
    (line,) = interview.run(NAME, typing(f"use {name}."), "A").decided
    assert f"Table name: use {name}. |" in as_shown(line)


@pytest.mark.parametrize(
    "text", ["**Redis** or *disk*.", "**Note:** a_b_c", "`__a__` [b](http://c/_d_/)", "**重要**的"]
)
def test_real_markdown_is_left_alone(interview, text):
    interview.run(f"- [TBD-1] T | why: {text}\n", "decline")
    assert interview.requests[0].questions[0].note == text
