"""An agent names data, and hears none of it."""

import json
import re
import sys
import types

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from askcard import Answer, CannotAsk, InvalidRequest, Response, Session, python_tool
from askcard.formats import ask_user
from askcard.integrations import anthropic, langgraph, openai, pydantic_ai
from askcard.model.request import evidence_text
from tests.integrations.frameworks import scripted
from tests.support.kernelspecs import ROOT

ROWS = {"name": ["Zelda", "Quill", "Xavi"], "income": [70707, 80808, 90909]}
VALUES = re.compile("Zelda|Quill|Xavi|70707|80808|90909")
REVIEW = {"question": "Real?", "review": "df", "options": ["Keep", "Drop"]}
_PAGE = (ROOT / "docs/agents-and-data.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^### (.*)\n\n```python\n((?s:.*?))^```", _PAGE, re.MULTILINE))


@pytest.fixture
def main(monkeypatch):
    module = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    module.df = pd.DataFrame(ROWS).set_index("name", drop=False)
    return vars(module)


def person(request):
    question = request.questions[0]
    if question.call:
        return "y"
    if question.text == "Your message":
        return "finish"
    if question.text != "Real?":
        return " ".join(f"{number}B" for number, _ in enumerate(request.questions, 1))
    data = {"verdicts": ["Keep", "Drop", None], "notes": {"0": "Zelda is fine"}}
    return Response(request, answers=[Answer(question, data=data)])


def call(*questions, variables=True, answerer=person):
    session = Session(answerer=answerer)
    block = {"name": "ask_user", "id": "1", "input": {"questions": questions}}
    result = anthropic.tool_result(block, variables=variables, session=session)
    return result["content"], session.history


def test_the_description_has_names_types_and_shapes_and_no_values(main):
    main.update(names=ROWS["name"], api_key="sk-1", _private=1, pd=pd, answer=70707)
    description = anthropic.ask_user_tool(variables=True)["description"]
    assert description.endswith(
        "- df: DataFrame, shape (3, 2)\n- names: list, 3 items\n- answer: int"
    )
    assert not VALUES.search(description)


def test_without_variables_nothing_changes(main):
    tool = anthropic.ask_user_tool()
    assert (tool["description"], tool["input_schema"]) == (ask_user.DESCRIPTION, ask_user.schema())
    assert "show" not in json.dumps(
        list(ask_user.schema()["properties"]["questions"]["items"]["properties"])
    )
    text, history = call({"question": "Q?", "show": "df"}, variables=None)
    assert "Fix it" in text
    assert not history


@pytest.mark.parametrize("bad", ["df", 3, [1], pd.DataFrame(ROWS)])
def test_a_bad_argument_is_named(bad):
    with pytest.raises(InvalidRequest, match="variables: must be a mapping"):
        openai.ask_user_tool(variables=bad)


@pytest.mark.parametrize("key", ["show", "options_from", "review"])
@pytest.mark.parametrize(
    "name", ["df.head()", "df['name']", "other", "nope", "__builtins__", ["df"]]
)
def test_a_name_is_only_looked_up_and_nothing_is_asked_before_the_error(main, key, name):
    main["other"] = main["df"]
    bad = {"question": "Q?", "options": ["a", "b"], key: name}
    text, history = call(REVIEW, bad, variables=["df"])
    assert f"Fix it and call again.\n{key}: must be the name of" in text
    assert ("none named" in text) == (name in ("other", "nope", "__builtins__"))
    assert not history
    assert not VALUES.search(text)


@pytest.mark.parametrize("key", ["options_from", "review"])
@pytest.mark.parametrize("thing", ["Zelda", 70707, iter(["Zelda"])])
def test_an_error_about_the_data_quotes_none_of_it(main, key, thing):
    text, _ = call({"question": "Q?", "options": ["a"], key: "x"}, variables={"x": thing})
    assert f"{key}: 'x' must be a table" in text
    assert not VALUES.search(text)


def test_each_question_gets_its_own_data_and_a_decline_ends_the_call(main):
    main["more"] = ["Xavi"]
    questions = [{"question": "Q?", "options": ["a", "b"], "show": n} for n in ("df", "", "more")]
    text, (first, second) = call(*questions)
    assert len(first.answers) == 2
    assert "70707" in evidence_text(first.request)[0]
    assert evidence_text(second.request) == ("['Xavi']",)
    assert not VALUES.search(text)
    text, history = call(REVIEW, *questions, answerer=lambda request: "decline")
    assert len(history) == 1
    assert text.endswith("The questions after that were not asked.")
    assert "df_reviewed" not in main


@pytest.mark.parametrize(
    ("thing", "second"),
    [
        *((make(ROWS), "income") for make in (pd.DataFrame, pl.DataFrame, pa.table, dict)),
        (pd.Series(["x", "x", "y"]), "y"),
        ([f"item {number}" for number in range(5000)], "item 1"),
    ],
)
def test_options_come_from_columns_or_items(main, thing, second):
    def pick(request):
        question = request.questions[0]
        return Response(request, answers=[Answer(question, selected=[question.options[1].label])])

    text, _ = call({"question": "Q?", "options_from": "x"}, variables={"x": thing}, answerer=pick)
    assert text == f"1. Q?\n   - {second}"


@pytest.mark.parametrize(
    ("thing", "labels"),
    [
        (pd.Series([1.5, None, None, 2.5, None]), ["1.5", "nan", "2.5"]),
        (pd.Series(["DE", "DE ", " DE", "DE"]), ["DE", "'DE '", "' DE'"]),
        (pd.DataFrame(columns=["id", "Country "]), ["id", "'Country '"]),
    ],
)
def test_messy_values_are_offered_once_each_and_can_be_told_apart(thing, labels):
    question = {"question": "Q?", "options_from": "x"}
    text, (response,) = call(question, variables={"x": thing}, answerer=lambda request: "option B")
    assert [option.label for option in response.request.questions[0].options] == labels
    assert text == f"1. Q?\n   - {labels[1]}"


def test_a_review_tells_counts_and_a_free_name_which_may_be_shown_next(main):
    main["df_reviewed"] = "mine"
    text, _ = call(REVIEW, variables=["df"])
    assert "3 rows of `df`: 1 Keep, 1 Drop, 1 undecided, 1 with a note." in text
    assert "`df_reviewed_2`" in text
    assert not VALUES.search(text)
    assert main["df_reviewed"] == "mine"
    assert list(main["df_reviewed_2"].verdict[:2]) == ["Keep", "Drop"]
    assert "verdict" not in main["df"]
    shown = {"question": "Q?", "options": ["a", "b"], "show": "df_reviewed_2"}
    assert call(shown, variables=["df"])[1]
    assert not call(shown | {"show": "df_reviewed"}, variables=["df"])[1]


@pytest.mark.parametrize(
    ("kind", "low", "high", "typed"),
    [
        ("integer", "1", "9", "5"),
        ("number", "0.5", "", "2.5"),
        ("date", "2024-01-01", None, "2024-05-05"),
    ],
)
def test_numbers_and_dates_have_bounds(kind, low, high, typed):
    question = {"question": "Q?", "type": kind, "min": low, "max": high}
    _, (response,) = call(question, answerer=lambda request: typed)
    assert (str(response.request.questions[0].min), str(response.value)) == (low, typed)
    assert not isinstance(response.value, str)


def turns():
    code = "kept = df_reviewed[df_reviewed.verdict == 'Keep']\nprint(len(kept), 'kept')"
    return [
        ("", ("ask_user", {"questions": [{"question": "Q?", "show": "nope"}]})),
        ("", ("ask_user", {"questions": [{"question": "Q?", "show": "df", "options_from": "df"}]})),
        ("", ("ask_user", {"questions": [REVIEW]})),
        ("", ("run_python", {"code": code})),
        ("Done.",),
    ]


@pytest.mark.parametrize("framework", EXAMPLES)
def test_the_five_lines_of_the_manual_leak_nothing_and_leave_a_cell_that_needs_no_model(
    api, main, framework, tmp_path, monkeypatch
):
    example = EXAMPLES[framework]
    assert len(example.splitlines()) <= 5
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(ROWS).to_csv("customers.csv", index=False)
    main.update(scripted(api, framework, *turns()), person=person)
    example = example.replace("Session()", "Session(answerer=person)")
    example = re.sub(r'"openai:[^"]+"|"gpt-[^"]+"', "model", example)
    exec(example.replace("http://localhost:11434/v1", api.url), main)
    sent = json.dumps(api.received, default=str)
    assert "1 Keep, 1 Drop" in sent
    assert "1 kept" in sent
    assert "You may name" in sent
    assert not VALUES.search(sent)
    assert "Lang" in framework or "df: DataFrame, shape (3, 2)" in sent
    afresh = {"df": main["df"]}
    exec(main["run_python"].source, afresh)
    assert afresh["kept"].equals(main["kept"])
    assert "# Q?\n# -> income" in main["run_python"].source


def kept_review(main):
    session = Session(answerer=person)
    run = python_tool(session=session)
    block = {"name": "ask_user", "id": "1", "input": {"questions": [REVIEW]}}
    anthropic.tool_result(block, variables=True, session=session)
    run("pass")
    return run.source


def test_kept_verdicts_follow_their_rows_and_nobody_is_asked(main):
    afresh = {"df": main["df"][::-1]}
    source = kept_review(main)
    with Session() as session:
        exec(source, afresh)
    assert session.history[-1].source == "replay"
    assert afresh["df_reviewed"].equals(main["df_reviewed"][::-1])


def test_kept_verdicts_are_not_given_to_other_rows(main):
    source, afresh = kept_review(main), {"df": main["df"].assign(income=[1, 80808, 90909])}
    with pytest.raises(CannotAsk, match="a verdict for 1 row"):
        exec(source, afresh)
    with Session(answerer=lambda request: "Drop"):
        exec(source, afresh)
    assert list(afresh["df_reviewed"].verdict[:2]) == ["Drop", "Drop"]
    assert afresh["df_reviewed"].note.isna().all()


def test_kept_verdicts_can_be_corrected_in_the_cell_or_reviewed_again(main):
    source, afresh = kept_review(main), {"df": main["df"]}
    exec(source.replace(": 'Drop',", ": 'Keep',"), afresh)
    assert list(afresh["df_reviewed"].verdict[:2]) == ["Keep", "Keep"]
    with pytest.raises(InvalidRequest, match="decided: 'Dorp' is not one of the verdicts"):
        exec(source.replace(": 'Drop',", ": 'Dorp',"), afresh)
    with Session(answerer=lambda request: "Drop; Drop; Drop"):
        exec(source.replace("decided=", "refresh=True, decided="), afresh)
    assert set(afresh["df_reviewed"].verdict) == {"Drop"}


def test_a_compiled_graph_hears_of_the_variables_in_the_first_message(api, main):
    from langchain.agents import create_agent

    model = scripted(api, "LangGraph", *turns())["model"]
    graph = create_agent(model, [langgraph.ask_user_tool(), python_tool()])
    Session(answerer=person).chat(langgraph.chat_agent(graph, variables=["df"]), "Go")
    assert "df: DataFrame" in str(api.received[0])
    assert len(main["kept"]) == 1


def test_variables_are_not_dropped_in_silence_where_the_agent_has_its_own_tool():
    from pydantic_ai import Agent

    with pytest.raises(InvalidRequest, match="its own ask_user_tool"):
        pydantic_ai.chat_agent(Agent("test", tools=[pydantic_ai.ask_user_tool()]), variables=True)


def test_smolagents_takes_both_tools(main):
    from smolagents import Model, ToolCallingAgent, tool

    from askcard.integrations.smolagents import add_ask_user

    session = Session(answerer=person)
    agent = ToolCallingAgent([tool(python_tool(session=session))], Model())
    add_ask_user(agent, variables=["df"], session=session)
    assert "1 Keep" in agent.tools["ask_user"](questions=[REVIEW])
    assert agent.tools["run_python"](code="len(df_reviewed)") == "3"
