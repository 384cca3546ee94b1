"""An answer is replayed for the card that the person saw, and for no other."""

import json
import re

import ipywidgets
import pandas as pd
import polars as pl
import pydantic
import pytest

from askcard import CannotAsk, Card, Option, Question, Session, parse_reply
from askcard.card.protocol import Action
from askcard.text.previews import draw_preview
from tests.log.notebook import CellRun, restart, said_in

YES_OR_NO = Question("Drop them?", options=["Yes", "No"])


def answering(log, *lines, **keywords):
    """A session in which a person gives these replies."""
    replies = iter(lines)
    return Session(record=log, answerer=lambda r: parse_reply(r, next(replies)), **keywords)


@pytest.fixture
def headless(log, typed):
    return lambda: Session(record=log)


def rows(count, kind=pd.DataFrame):
    return kind({"id": list(range(count)), "name": ["x"] * count})


@pytest.mark.parametrize(
    ("shown", "told"),
    [
        (rows(2500), "You answered for 3 rows; there are now 2,500."),
        (
            rows(3).assign(name=["x", "y", "x"]),
            "The table still has 3 rows, but its values or its index differ.",
        ),
        (rows(3).assign(age=1), 'The columns differ (new: "age").'),
        ([rows(3), "And more."], "You answered with 1 piece of evidence; now it has 2."),
        (None, "now it has 0."),
        ("3 rows", "The evidence has changed."),
    ],
)
def test_other_evidence_is_offered_with_what_changed(log, headless, shown, told):
    answering(log, "yes").confirm("Drop these rows?", show=rows(3), key="k")
    assert headless().confirm("Drop these rows?", show=rows(3, pl.DataFrame), key="k")
    pattern = f'(?s)"Drop these rows\\?".*Last time: Yes.*{re.escape(told)}.*depends_on'
    with pytest.raises(CannotAsk, match=pattern):
        headless().confirm("Drop these rows?", show=shown, key="k")


def test_a_live_widget_is_a_doubt_unless_depends_on_stands_in_for_it(log, headless):
    slider = ipywidgets.IntSlider(3)
    for keywords in ({}, {"depends_on": slider.value}):
        answering(log, "yes").confirm("Good?", show=slider, key="k", **keywords)
    with pytest.raises(CannotAsk, match=r"(?s)cannot tell whether the IntSlider.*depends_on"):
        headless().confirm("Good?", show=slider, key="k")
    assert headless().confirm("Good?", show=slider, key="k", depends_on=3)


@pytest.mark.parametrize("options", [{}, {"replay": False}])
def test_nothing_is_fingerprinted_without_a_log(log, options):
    class Model:
        def get_params(self, deep):
            read.append(self)

    read = []
    Session(record=log if options else None, answerer=lambda _: "a", **options).ask(
        "Name?", show=Model(), depends_on=Model()
    )
    assert not read
    answering(log, "a").ask("Name?", depends_on=Model())
    assert read


def test_a_key_alone_does_not_let_the_words_change(log, headless):
    answering(log, "median").ask("How should gaps in age be filled?", key="fill")
    with pytest.raises(CannotAsk, match=r"(?s)gaps in income.*asked as.*gaps in age.*depends_on"):
        headless().ask("How should gaps in income be filled?", key="fill")


def test_depends_on_names_the_item_and_frees_the_words_and_the_evidence(log, headless):
    def fill(session, column, count):
        text = f"{count} rows lack {column}. Fill how?"
        return session.choose(text, ["mean", "zero"], key="k", depends_on=column, show=rows(count))

    session = answering(log, "mean", "zero")
    assert [fill(session, column, 3) for column in ("age", "pay")] == ["mean", "zero"]
    session = headless()
    assert [fill(session, column, 9) for column in ("pay", "age")] == ["zero", "mean"]
    assert "For: 'age'" in session.recorded_text()
    with pytest.raises(CannotAsk, match="You answered for 'pay'; depends_on is now 'size'"):
        fill(headless(), "size", 3)


def test_without_a_key_or_for_consent_depends_on_leaves_the_words_fixed(log, headless):
    session = answering(log, "a", "yes")
    session.ask("Name?", depends_on=(), show="one")
    session.confirm("Drop 3?", key="k", depends_on=(), show="one")
    assert headless().ask("Name?", depends_on=(), show="two").value == "a"
    assert headless().confirm("Drop 3?", key="k", depends_on=(), show="two")
    with pytest.raises(CannotAsk):
        headless().ask("The name?", depends_on=())
    with pytest.raises(CannotAsk):
        headless().confirm("Drop 4?", key="k", depends_on=())


@pytest.mark.parametrize("keywords", [{}, {"depends_on": ()}])
def test_a_forms_value_never_goes_to_another_field(log, headless, keywords):
    def model(*names):
        return pydantic.create_model("Limits", **dict.fromkeys(names, (int, ...)))

    answering(log, "30").form(model("keep_days"), key="one", **keywords)
    with pytest.raises(CannotAsk):
        headless().form(model("max_rows"), key="one", **keywords)
    answering(log, "1: 1; 2: 2").form(model("a", "b"), key="two", **keywords)
    assert dict(headless().form(model("b", "a"), key="two", **keywords)) == {"a": 1, "b": 2}


def test_saying_that_it_depends_on_nothing_keeps_the_answer_that_was_given(log, headless):
    answering(log, "a").ask("Name?", key="k")
    for text in ("Name?", "What is it called?"):
        assert headless().ask(text, key="k", depends_on=()).value == "a"


def test_a_loop_that_shows_its_item_replays_in_any_order(log, headless):
    session = answering(log, "yes", "no")
    for item in "ab":
        session.confirm("Keep this one?", show=item, key="keep")
    session = headless()
    assert [session.confirm("Keep this one?", show=x, key="keep") for x in "ba"] == [False, True]


def test_the_answer_to_a_loops_one_unnamed_item_is_not_replayed_for_another(log, headless):
    def keep(session, items):
        kept = []
        for item in items:
            if session.confirm("Keep this one?", key="keep"):
                kept.append(item)
        return kept

    assert keep(answering(log, "yes"), ["a"]) == keep(headless(), ["a"]) == ["a"]
    with pytest.raises(CannotAsk, match=r"(?s)Last time: Yes.*another item of this loop"):
        keep(headless(), ["b", "a"])
    assert keep(answering(log, "no", "yes"), ["b", "a"]) == ["a"]


def test_a_loop_over_runs_or_over_named_items_has_no_unnamed_item(log, headless):
    def name(session, columns):
        names = {}
        for at, column in enumerate(columns):
            names[at] = session.choose("Which name?", [column, column.upper()])
        return names

    name(answering(log, "option B", "option A"), ["x", "y"])
    assert name(headless(), ["y", "x"]) == {0: "y", 1: "X"}
    person = {"answerer": lambda request: parse_reply(request, "a")}
    for source in ("person", "replay"):
        assert Session(record=log, **person).ask("Name?").source == source


def test_a_loop_that_was_stopped_at_its_second_card_replays_nothing(log, typed):
    session = Session(record=log)
    typed.append("yes")
    session.ask("Keep this one?")
    with pytest.raises(CannotAsk):
        session.ask("Keep this one?")
    with pytest.raises(CannotAsk, match="Name the item"):
        Session(record=log).ask("Keep this one?")


@pytest.mark.parametrize(
    ("code", "keywords", "said"),
    [
        ("if confirm():\n    drop(a)\n    done()", {}, "Yes"),
        ("if confirm():\n    drop(b)\n    done()", {}, None),
        ("if confirm():\n    drop(a)\ndone()", {}, None),
        ("if confirm():\n    drop(b)", {"depends_on": "a"}, "Yes"),
    ],
)
@pytest.mark.parametrize("cell", ["first", "pasted", None])
def test_consent_needs_the_same_code_unless_it_has_depends_on(log, code, keywords, said, cell):
    keywords = {"key": "k", "kind": "consent", **keywords}
    first = "if confirm():\n    drop(a)\n    done()"
    CellRun(log, "first", first).answer(YES_OR_NO, "Yes", **keywords)
    restart()
    assert CellRun(log, cell, code).replay(YES_OR_NO, **keywords) == said


def test_options_count_in_full_where_their_labels_are_cut(log, headless):
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    def pipelines(c, steps):
        scalers = [(f"scaler number {n}", StandardScaler()) for n in range(steps)]
        middle = ("model", LogisticRegression(C=c))
        return [Pipeline([*scalers, middle, *((f"{n}!", s) for n, s in scalers)]), "none"]

    for steps in (6, 40):  # scikit-learn's own text leaves out the middle of the longer one
        answering(log, "A").choose("Which?", pipelines(100, steps))
        assert headless().choose("Which?", pipelines(100, steps))["model"].C == 100
        with pytest.raises(CannotAsk, match="part that its label leaves out"):
            headless().choose("Which?", pipelines(0.1, steps))


def test_the_preview_of_the_pick_is_part_of_the_decision(log, headless):
    def ask(session, count):
        return session.ask("Which?", options=[Option("a", preview=rows(count)), "b"]).value

    draw_preview(lambda: rows(3))  # an answer waits only a second, and the first one imports a lot
    ask(answering(log, "a"), 3)
    assert ask(headless(), 3) == "a"
    with pytest.raises(CannotAsk, match="preview"):
        ask(headless(), 4)


class TestInAChat:
    @staticmethod
    def agent(message):
        return "Should I go ahead?\nA. Yes\nB. No" if "drop" in message else "Done."

    def test_an_answer_belongs_to_the_conversation_before_it(self, log, headless):
        answering(log, "A", hint=False).chat(self.agent, "drop scratch")
        assert headless().chat(self.agent, "drop scratch").text == "Done."
        with pytest.raises(CannotAsk, match="conversation before it differs"):
            headless().chat(self.agent, "drop customers")

    def test_so_does_the_answer_to_what_the_agents_tool_asks(self, log, headless):
        def chat(session, prompt):
            return session.chat(lambda _: f"{session.ask(YES_OR_NO).value}.", prompt).text

        chat(answering(log, "yes"), "drop scratch")
        assert chat(headless(), "drop scratch") == "Yes."
        with pytest.raises(CannotAsk, match="conversation"):
            chat(headless(), "drop customers")

    def test_each_box_offers_last_times_message_when_the_replies_differ(self, log, typed):
        def chat(reply, *lines):
            sent = []
            typed.extend(lines)
            session = Session(record=log, hint=False)
            session.chat(lambda message: sent.append(message) or reply, "load", until="user")
            return sent

        said = ["load", "plot it", "save it"]
        assert chat("Done.", *said[1:], "finish") == said
        assert chat("All done.", "same", "same", "finish") == said


class TestOlderLines:
    def write(self, log, **changes):
        """The log's last line as version 2 had it."""
        line = json.loads(log.read_text().splitlines()[-1])
        line.get("place", {}).pop("lines", None)
        log.write_text(json.dumps(line | {"version": 2} | changes) + "\n")

    def test_with_evidence_they_are_offered_and_then_replaced(self, log):
        CellRun(log, "cell", "f()").answer(YES_OR_NO, "Yes")
        self.write(log)
        run = CellRun(log, "cell", "f()")
        offer = run.offer(YES_OR_NO, show=rows(3))
        assert (said_in(offer.answers), "earlier askcard" in offer.reason) == ("Yes", True)
        run.record("No")
        assert CellRun(log, "cell", "f()").replay(YES_OR_NO) is None

    def test_in_a_chat_they_need_the_same_code_and_keep_to_the_first_conversation(self, log):
        CellRun(log, "cell", "f()").answer(YES_OR_NO, "Yes")
        self.write(log)
        runs = [("g()", "one", None), ("f()", "one", "Yes"), ("f()", "two", None)]
        for code, conversation, said in runs:
            assert CellRun(log, "cell", code).replay(YES_OR_NO, conversation=conversation) == said

    def test_a_position_in_vs_code_is_no_id(self, log):
        CellRun(log, "vscode-notebook-cell:/a.ipynb#W1s", "f()").answer(YES_OR_NO, "Yes")
        self.write(log)
        restart()
        assert CellRun(log, "true-id", "f()").replay(YES_OR_NO) == "Yes"


class TestOnACard:
    def submit(self, card, **state):
        draft = card.draft
        answers = (draft.answers[0].model_copy(update=state),)
        draft = draft.model_copy(update={"answers": answers, "revision": draft.revision + 1})
        return card.pending.act(Action(type="submit", id="1", draft=draft, sent_at=0))

    def test_submit_on_a_blank_card_with_an_offer_asks_once_more(self, log):
        answering(log, "sales").ask("Table name?", key="k")
        card = Card("The table's name?", key="k", session=Session(record=log))
        assert "last time's answer is offered" in self.submit(card).problem
        assert card.response is None
        self.submit(card)
        assert card.response.answers[0].status == "skipped"
        card.close()

    def test_the_record_says_when_and_by_whom_a_replay_was_answered(self, log):
        answering(log, "sales", author="<b>data team").ask("Table name?")
        card = Card("Table name?", session=Session(record=log))
        pattern = r"Answered on \d+ \w+ \d{4} by &lt;b&gt;data team\."
        assert re.search(pattern, card.endings[0]["record_html"])
        card.close()

    def test_each_answer_that_is_not_saved_says_so_on_its_record(self, tmp_path):
        (tmp_path / "file").touch()
        with pytest.warns(UserWarning, match="answer") as warned:  # noqa: PT031
            session = Session(record=tmp_path / "file" / "log.jsonl")
            for number in range(3):
                card = Card(f"Name {number}?", session=session)
                self.submit(card, text="x")
                assert "was not saved" in card.endings[0]["record_html"]
                card.close()
        assert len({str(w.message) for w in warned if "not saved" in str(w.message)}) == 3

    def test_a_tables_summary_names_its_rows(self):
        names = ["age", "pay", "zip", "sex", "job"]
        card = Card([Question(name, options=["Keep", "Drop"]) for name in names])
        card.respond("1A 2B 3A 4A 5A")
        summary = re.sub("<[^>]*>", "", card.endings[0]["record_html"].split("</summary>")[0])
        assert "age:&nbsp;Keep" in summary
        card.close()

    @pytest.mark.parametrize("refresh", [False, True])
    def test_under_plain_speak_the_earlier_answer_is_on_the_reworded_card(self, log, refresh):
        wordings = iter(["Which store?", "Where to?"])

        def rewriter(_prompt):
            return f"## Questions\n\n1. {next(wordings)}\n   A. SQLite\n   B. Postgres"

        message = "The data needs a home{}, a file would do, a server too. Thoughts?"
        answering(log, "B", rewriter=rewriter).ask(message.format(""), key="k")
        session = Session(record=log, rewriter=rewriter)
        again = message.format("" if refresh else " today")
        card = Card(again, key="k", refresh=refresh, session=session)
        assert card.showing["plain_speak"]["other_view"] == "original"
        assert card.showing["offer"]["answers"][0]["state"]["picks"] == (1,)
        assert card.draft.answers[0].picks == ((1,) if refresh else ())
        card.close()
