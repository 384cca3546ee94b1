"""Which decision a question is: the ways in which one answer could pass for another's."""

import pytest

from askcard import Option, Question, Request
from tests.log.notebook import DECLINE, CellRun, restart, said_in, save

STORE = Question("Store?", options=["SQLite", "Postgres"])
REWORDED = Question("Where to?", options=["Postgres", "SQLite"])
NAMED = {"key": "k", "depends_on": ()}
PLACES = pytest.mark.parametrize("place", [(), ("cell", "run()")], ids=["script", "cell"])
KINDS = pytest.mark.parametrize("kind", ["question", "consent"])


def delete(name):
    return Question(f"Delete {name}?", options=["Yes", "No"])


@PLACES
@KINDS
def test_each_item_of_a_loop_under_one_key_has_its_own_answer(log, place, kind):
    named = {"key": "delete", "kind": kind}
    CellRun(log, *place).answer(delete("tmp"), "Yes", **named).answer(delete("raw"), "No", **named)
    for items, said in [(["raw"], ["No"]), (["new", "raw", "tmp"], [None, "No", "Yes"])]:
        run = CellRun(log, *place)
        assert [run.replay(delete(item), **named) for item in items] == said


def test_a_key_that_is_written_in_a_loop_names_no_single_decision(log):
    code = "%time 1\nfor name in names:\n    ask(f'Delete {name}?', key='delete')"
    CellRun(log, "cell", code).answer(delete("tmp"), "Yes", key="delete")
    run = CellRun(log, "cell", code).answer(delete("raw"), "No", key="delete", refresh=True)
    assert run.replay(delete("tmp"), key="delete") == "Yes"


@PLACES
def test_only_depends_on_lets_a_keyed_decision_be_reworded(log, place):
    CellRun(log, *place).answer(STORE, "Postgres", **NAMED).answer(STORE, "SQLite", key="other")
    for question, wording in [(REWORDED, ["The words that were answered: “Store?”"]), (STORE, [])]:
        run = CellRun(log, *place)
        assert run.replay(question, **NAMED) == "Postgres"
        assert run.claim.provenance()[1:] == wording
    offer = CellRun(log, *place).offer(REWORDED, key="other")
    assert (offer.answers[0].selected, offer.wordings) == (("SQLite",), ("Store?",))


def test_an_answer_to_a_question_gives_no_consent_in_other_words(log):
    CellRun(log, "cell", "old()").answer(delete("it"), "Yes", **NAMED)
    assert CellRun(log, "cell", "new()").replay(delete("that"), **NAMED) == "Yes"
    assert CellRun(log, "cell", "new()").replay(delete("that"), **NAMED, kind="consent") is None


@PLACES
@pytest.mark.parametrize(("named", "said"), [(NAMED, "SQLite"), ({"key": "k"}, None)])
def test_a_reworded_decision_that_is_changed_has_one_answer(log, place, named, said):
    CellRun(log, *place).answer(STORE, "Postgres", **named)
    CellRun(log, *place).answer(REWORDED, "SQLite", **named, refresh=True)
    assert CellRun(log, *place).replay(STORE, **named) == said


@PLACES
@pytest.mark.parametrize(
    "other", [delete("raw"), Question("Delete tmp?", options=["Yes", "No"], note="For good.")]
)
def test_consent_is_replayed_only_for_the_same_words(log, place, other):
    CellRun(log, *place).answer(delete("tmp"), "Yes", key="k", kind="consent")
    assert CellRun(log, *place).replay(other, key="k", kind="consent") is None
    assert CellRun(log, *place).replay(other, key="k") is None


@pytest.mark.parametrize(("kind", "key"), [("approval", "k"), ("consent", None)])
def test_what_holds_once_is_never_replayed_or_offered(log, kind, key):
    CellRun(log).answer(delete("tmp"), "Yes", key=key, kind=kind)
    assert CellRun(log).offer(delete("tmp"), key=key, kind=kind) is None
    assert CellRun(log).offer(delete("tmp"), key=key) is None


@pytest.mark.parametrize("cell_id", ["copy", None])
def test_a_copied_cell_whose_question_was_edited_is_asked(log, cell_id):
    CellRun(log, "first", "tmp()").answer(delete("tmp"), "Yes", key="k")
    restart()
    assert CellRun(log, cell_id, "raw()").replay(delete("raw"), key="k") is None
    assert CellRun(log, "first", "tmp()").replay(delete("tmp"), key="k") == "Yes"


def test_a_split_cell_keeps_each_keyed_answer(log):
    run = CellRun(log, "cell", "a(); b()")
    run.answer(delete("a"), "Yes", key="k").answer(delete("b"), "No", key="k")
    restart()
    assert CellRun(log, "cell", "b()").replay(delete("b"), key="k") == "No"
    assert CellRun(log, "new", "a()").replay(delete("a"), key="k") == "Yes"


@pytest.mark.parametrize("key", [None, "k"])
def test_the_same_card_twice_is_offered_until_the_cell_asks_it_once(log, key):
    place = "cell", "for x in items: f(x)"
    CellRun(log, *place).answer("Keep?", "a", key=key).answer("Keep?", "b", key=key)
    for code in (place[1], "for x in other_items: f(x)"):
        run = CellRun(log, "cell", code)
        offers = [run.offer("Keep?", key=key) for _ in "123"]
        assert [said_in(offer.answers) for offer in offers] == ["a", "b", None]
        assert all("Name the item" in offer.reason for offer in offers)
    CellRun(log, "cell", "f(x)").answer("Keep?", "c", key=key)
    assert CellRun(log, "cell", "f(x)").replay("Keep?", key=key) == "c"


@pytest.mark.parametrize("code", ["ask('Keep?'); ask('Keep?')", "for x in xs: ask('Keep?')"])
def test_an_edit_that_asks_the_same_card_again_makes_its_answer_an_offer(log, code):
    CellRun(log, "cell", "ask('Keep?')").answer("Keep?", "a")
    assert "Name the item" in CellRun(log, "cell", code).offer("Keep?").reason


def test_an_undone_edit_does_not_bring_back_an_overturned_turn(log):
    CellRun(log, "cell", "both()").answer("Keep?", "first").answer("Keep?", "second")
    CellRun(log, "cell", "second()").answer("Keep?", "second, changed")
    CellRun(log, "cell", "both()").answer("Keep?", "first").answer("Keep?", "second, changed")


@pytest.mark.parametrize("ids", [("a", "b"), (None, None)])
def test_reordered_questions_under_a_key_get_their_own_answers(log, ids):
    first, second = Question("Train?", id=ids[0]), Question("Test?", id=ids[1])
    CellRun(log).answer([first, second], ["80", "20"], key="split")
    assert CellRun(log).replay([second, first], key="split") == ["20", "80"]
    assert CellRun(log).replay([first, Question("Hold out?", id=ids[1])], key="split") is None


def test_under_a_key_neither_markers_nor_the_calls_id_count_for_consent_or_a_round(log):
    def request(id, labels):
        options = [Option(label, marker=str(at)) for at, label in enumerate(labels)]
        return Request([Question("Which?", options=options), Question("Why?")], id=id)

    CellRun(log).answer(request("call 1", "ab"), ["b", "so"], key="k")
    assert CellRun(log).replay(request("call 2", "ba"), key="k") == ["b", "so"]


def test_the_match_of_a_request_stays_what_the_first_release_wrote(log):
    CellRun(log).answer(Question("Delete?"), "no")
    assert '"match": "7da357083467c84599c5d0b5"' in log.read_text()


def click(log, button):
    return CellRun(log, None, "", widget=button)


@pytest.mark.parametrize("words", [("tmp", "raw"), ("it", "it")])
@pytest.mark.parametrize("refresh", [False, True])
def test_each_button_has_its_own_answer(log, words, refresh):
    first, second = map(delete, words)
    click(log, "A").answer(first, "Yes", key="k", refresh=refresh)
    restart()
    click(log, "B").answer(second, "No", key="k", refresh=refresh)
    restart()
    assert click(log, "B").replay(second, key="k") == "No"
    assert click(log, "A").replay(first, key="k") == "Yes"


@pytest.mark.parametrize("place", [(None, ""), (None, "twin()")], ids=["buttons", "cells"])
def test_twins_without_a_name_that_disagree_are_asked_until_they_agree(log, place):
    for said in ("Yes", "No"):
        CellRun(log, *place).answer(delete("it"), said, key="k")
    restart()
    CellRun(log, *place).answer(delete("it"), "No", key="k")
    restart()
    assert CellRun(log, *place).replay(delete("it"), key="k") == "No"


@PLACES
@pytest.mark.parametrize("answered_before", ["", "a", "ab"])
def test_refreshing_one_item_leaves_the_others(log, place, answered_before):
    run = CellRun(log, *place)
    for item in answered_before:
        run.answer(delete(item), "Yes", key="k")
    run = CellRun(log, *place)
    if run.replay(delete("a"), key="k") is None:
        run.record("Yes")
    run.answer(delete("b"), "No", key="k", refresh=True)
    run = CellRun(log, *place)
    assert [run.replay(delete(item), key="k") for item in "ab"] == ["Yes", "No"]


def test_refreshing_a_new_turn_in_the_same_words_leaves_the_first(log):
    place = "cell", "for turn in (0, 1): ask('Keep?', key='k', refresh=turn == 1)"
    CellRun(log, *place).answer("Keep?", "a", key="k").answer("Keep?", "b", key="k", refresh=True)
    run = CellRun(log, *place)
    assert [said_in(run.offer("Keep?", key="k").answers) for _ in "12"] == ["a", "b"]


@PLACES
def test_declining_a_refresh_or_a_change_leaves_the_answer_in_force(log, place):
    CellRun(log, *place).answer(STORE, "SQLite")
    CellRun(log, *place).answer(STORE, DECLINE, refresh=True)
    CellRun(log, "spare", "fix()").answer(STORE, DECLINE, refresh=True)
    run = CellRun(log, *place)
    assert run.replay(STORE) == "SQLite"
    run.record(DECLINE)
    assert CellRun(log, *place).replay(STORE) == "SQLite"


@PLACES
def test_an_answer_replaces_the_decline_that_was_replayed(log, place):
    CellRun(log, *place).answer(STORE, DECLINE)
    run = CellRun(log, *place)
    assert run.replay(STORE) is DECLINE
    run.record("SQLite")
    assert CellRun(log, *place).replay(STORE) == "SQLite"


def test_each_change_of_a_replayed_answer_replaces_the_last(log):
    CellRun(log, "cell", "f()").answer("Name?", "a")
    older, newer = CellRun(log, "cell", "f()"), CellRun(log, "cell", "g()")
    assert [older.replay("Name?"), newer.replay("Name?")] == ["a", "a"]
    for run, said in [(newer, "b"), (older, "c"), (older, "d")]:
        run.record(said)
        restart()
        assert CellRun(log, None, "g()").replay("Name?") == said


@pytest.mark.parametrize(
    ("named", "question"), [({}, STORE), ({"key": "k"}, STORE), (NAMED, REWORDED)]
)
@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("spare", [("spare", "fix()"), (None, ""), ()])
def test_a_correction_from_elsewhere_reaches_the_cell(log, named, question, restarted, spare):
    CellRun(log, "home", "f()").answer(STORE, "SQLite", **named)
    for said in ("Postgres", "SQLite", "Postgres"):
        if restarted:
            restart()
        CellRun(log, *spare).answer(question, said, **named, refresh=True)
        assert CellRun(log, "home", "f()").replay(STORE, **named) == said
    restart()
    assert CellRun(log, None, "f()").replay(STORE, **named) == "Postgres"


def test_a_correction_under_the_key_but_without_the_evidence_is_offered_to_the_cell(log):
    CellRun(log, "home", "f()").answer(STORE, "SQLite", key="k", show="3 rows")
    CellRun(log, "spare", "fix()").answer(STORE, "Postgres", key="k", refresh=True)
    run = CellRun(log, "home", "f()")
    assert said_in(run.offer(STORE, key="k", show="3 rows").answers) == "Postgres"


def test_a_correction_that_could_mean_either_of_two_cells_is_offered_to_both(log):
    for cell in "ab":
        CellRun(log, cell, "f()").answer(STORE, "SQLite")
    CellRun(log, "spare", "fix()").answer(STORE, "Postgres", refresh=True)
    for cell in "ab":
        offer = CellRun(log, cell, "f()").offer(STORE)
        assert offer.answers[0].selected == ("Postgres",)
        assert "perhaps to correct" in offer.reason


class TestNotebooksThatShareALog:
    @pytest.fixture(autouse=True)
    def notebooks(self, tmp_path):
        self.first = save(tmp_path / "first.ipynb", {"cell": "f()"})
        self.copy = save(tmp_path / "copy.ipynb", {"cell": "f()"})

    def run(self, log, notebook, code="f()", cell="cell"):
        restart()
        return CellRun(log, cell, code, notebook=notebook)

    @pytest.mark.parametrize("key", [None, "k"])
    @pytest.mark.parametrize("cell", ["cell", "another"])
    def test_a_copy_never_changes_the_original(self, log, key, cell):
        self.run(log, self.first).answer(STORE, "SQLite", key=key)
        save(self.copy, {"cell": "g()", "another": "g()"})
        assert self.run(log, self.copy, "g()").replay(STORE, key=key) == "SQLite"
        self.run(log, self.copy, "g()", cell).answer(STORE, "Postgres", key=key, refresh=True)
        assert self.run(log, self.copy, "g()").replay(STORE, key=key) == "Postgres"
        assert self.run(log, self.first).replay(STORE, key=key) == "SQLite"
        assert self.run(log, "", cell=None).replay(STORE, key=key) == "SQLite"

    def test_a_copy_keeps_what_it_has_replayed(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        assert self.run(log, self.copy).replay(STORE) == "SQLite"
        self.run(log, self.first).answer(STORE, "Postgres", refresh=True)
        run = self.run(log, self.copy)
        assert run.replay(STORE) == "SQLite"
        assert "Postgres" not in run.log.recap(str(self.copy))
        assert "SQLite" not in run.log.recap(str(self.first))

    def test_a_copys_answer_to_the_new_words_does_not_outrank_the_originals_own(self, log):
        self.run(log, self.first).answer(STORE, "SQLite", **NAMED)
        self.run(log, self.copy).answer(REWORDED, "Postgres", **NAMED, refresh=True)
        assert self.run(log, self.first).replay(REWORDED, **NAMED) == "SQLite"

    def test_a_copy_with_other_words_is_asked(self, log):
        self.run(log, self.first).answer(delete("tmp"), "Yes", key="k")
        assert self.run(log, self.copy).replay(delete("raw"), key="k") is None

    def test_an_answer_that_named_no_notebook_and_was_changed_in_a_copy_is_offered(self, log):
        self.run(log, "").answer(STORE, "SQLite")
        self.run(log, self.copy).answer(STORE, "Postgres", refresh=True)
        assert "copy.ipynb" in self.run(log, self.first).offer(STORE).reason

    def test_a_headless_run_of_twins_that_disagree_is_told_the_cure(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        self.run(log, self.copy, "f(refresh=True)").answer(STORE, "Postgres", refresh=True)
        assert "JPY_SESSION_NAME" in self.run(log, "", cell=None).offer(STORE).reason
        assert self.run(log, self.copy, cell=None).replay(STORE) == "Postgres"

    def test_a_runners_command_line_tells_twins_apart(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        self.run(log, self.copy, "f(refresh=True)").answer(STORE, "Postgres", refresh=True)
        for named, said in [
            ((self.first, "out.ipynb"), "SQLite"),
            ((self.copy,), "Postgres"),
            ((self.first, self.copy), None),
        ]:
            restart()
            run = CellRun(log, None, "f()", runner_notebooks=tuple(map(str, named)))
            assert run.replay(STORE) == said

    def test_a_renamed_notebook_takes_its_answers_along(self, log):
        self.run(log, self.first).answer(STORE, "SQLite", **NAMED)
        self.first.unlink()
        assert self.run(log, self.copy).replay(REWORDED, **NAMED) == "SQLite"
        self.run(log, self.copy).answer(STORE, "Postgres", **NAMED, refresh=True)
        assert self.run(log, "", cell=None).replay(STORE, **NAMED) == "Postgres"

    def test_a_headless_run_finds_an_edited_cell_in_the_saved_notebook(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        save(self.first, {"new": "copied()", "cell": "edited()"})
        assert self.run(log, "", "copied()", None).replay(STORE) is None
        assert self.run(log, "", "edited()", None).replay(STORE) == "SQLite"

    @pytest.mark.parametrize("code", ["f()", "edited()"])
    def test_a_headless_run_does_not_give_a_cells_answer_to_its_unanswered_copy(self, log, code):
        self.run(log, self.first).answer(STORE, "SQLite")
        save(self.first, {"pasted": "f()", "cell": code})
        assert self.run(log, "", cell=None).replay(STORE) is None

    def test_a_headless_run_replays_after_the_ids_were_stripped_and_refresh_taken_out(self, log):
        self.run(log, self.first, "f(x, refresh=True)").answer(STORE, "SQLite", refresh=True)
        save(self.first, {"0": "f(x)"})
        assert self.run(log, "", "f(x)", None).replay(STORE) == "SQLite"

    def test_a_torn_answer_is_not_made_up_for_by_a_copys(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        self.run(log, self.copy).answer(STORE, "Postgres", refresh=True)
        first, second = log.read_text().splitlines(keepends=True)
        log.write_text(f"{first[:90]}\n{second}")
        with pytest.warns(UserWarning, match="line 1"):
            assert "this notebook's own" in self.run(log, self.first).offer(STORE).reason

    @pytest.mark.parametrize("content", ["", "[]", '{"cells": [{"cell_type": "code"}]}', "\0\xff"])
    def test_a_saved_notebook_that_cannot_be_read_is_passed_over(self, log, content):
        self.run(log, self.first).answer(STORE, "SQLite")
        self.first.write_text(content)
        assert self.run(log, "", cell=None).replay(STORE) == "SQLite"

    def test_the_log_holds_no_folder_above_it(self, log):
        self.run(log, self.first).answer(STORE, "SQLite")
        assert '"notebook": "first.ipynb"' in log.read_text()


def test_the_recap_lists_only_the_answer_that_stands(log):
    CellRun(log, "cell", "f()").answer(STORE, "SQLite", key="k")
    wider = Question("Store?", options=["SQLite", "Postgres", "DuckDB"])
    CellRun(log, "cell", "g()").answer(wider, "DuckDB", key="k")
    CellRun(log, "other", "h()").answer(Question("Size?", options=["S", "M"]), "S")
    run = CellRun(log, "other", "i()").answer(Question("Size?", options=["M", "L"]), "L")
    assert run.log.recap().splitlines()[1:] == ['- Store? -> "DuckDB"', '- Size? -> "L"']
