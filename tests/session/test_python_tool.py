import re
import sys
import threading
import types
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import askcard
from askcard import Answer, AskError, CannotAsk, InvalidRequest, Response, Session, python_tool


@pytest.fixture
def main(monkeypatch):
    module = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    monkeypatch.delitem(sys.modules, "IPython", raising=False)  # another test may have a shell
    return vars(module)


def approving(other="A"):
    return Session(answerer=lambda request: "y" if request.questions[0].call else other)


def test_approved_code_runs_in_main_and_the_model_gets_what_is_printed(main, capsys):
    run = python_tool(session=approving())
    assert run("x = 2\nprint('two')\nx * 21") == "two\n42"
    assert (main["x"], capsys.readouterr().out) == (2, "two\n42\n")
    assert run("x;") == "It ran, and printed nothing."


@pytest.mark.parametrize("reply", ["n: too risky", "decline"])
def test_nothing_runs_without_approval(main, reply):
    run = python_tool(session=Session(answerer=lambda request: reply))
    assert "not run" in run("x = 1")
    assert "x" not in main
    assert run.source == ""


def test_no_setting_approves(main):
    assert "not run" in python_tool(session=Session(permission="never"))("x = 1")
    with pytest.raises(CannotAsk):
        python_tool(session=Session(auto_approve=True))("x = 1")
    assert "x" not in main


def test_an_edit_is_what_runs_and_is_kept_and_the_model_hears_of_it(main):
    def edit(request):
        data = {"edits": {"code": "x = 5"}, "always": False}
        return Response(
            request, answers=[Answer(request.questions[0], selected=["Approve"], data=data)]
        )

    run = python_tool(session=Session(answerer=edit))
    assert "The user changed code: x = 5" in run("x = 1")
    assert (main["x"], run.source) == (5, "x = 5")


def test_an_error_is_a_traceback_of_the_code_and_only_what_succeeded_is_kept(main):
    run = python_tool(session=approving())
    result = run("a = 1\nb = a / 0\nc = 3")
    assert "line 2" in result
    assert "b = a / 0" in result
    assert "ZeroDivisionError" in result
    assert "askcard" not in result
    assert "SyntaxError" in run("d = 1\nreturn d")
    assert "SystemExit" in run("raise SystemExit(1)")
    run("e = a + 1")
    assert "d" not in main
    assert run.source == "a = 1\n\ne = a + 1"


def test_the_model_is_not_told_that_code_with_a_syntax_error_has_partly_run(main):
    run = python_tool(session=approving())
    assert run("a = 1\nb = (").startswith("It is not valid Python, so none of it ran.")
    assert run("a = 1\neval('(')").startswith(
        "It failed. The statements before the error have run."
    )


def test_a_traceback_has_the_notebooks_lines_and_the_cause_but_no_librarys_lines(main, capsys):
    run = python_tool(session=approving())
    run("import pandas\ndef pick(df):\n    return df['incme']")
    result = run("pick(pandas.DataFrame())")
    assert [line.strip() for line in result.splitlines()[3::2]] == [
        "pick(pandas.DataFrame())",
        "return df['incme']",
    ]
    assert result.endswith("KeyError: 'incme'")
    assert result.endswith(capsys.readouterr().err.rstrip())
    assert run("raise ValueError('a') from OSError('b')").endswith("a\nCaused by OSError: b")


def test_long_output_keeps_both_ends_and_no_secret(main):
    result = python_tool(session=approving())(
        "print('postgres://me:hunter2@db/x')\nfor i in range(100_000): print(i)"
    )
    assert len(result) < 8200
    assert result.startswith("postgres://me:")
    assert result.endswith("99999")
    assert "hunter2" not in result


def test_answers_are_comments_in_place_and_cannot_become_code(main):
    session = approving(other="B")
    run = python_tool(session=session)
    session.ask("Mine?", options=["p", "q"])
    session.ask({"question": "Which\nx = 1\n?", "options": ["a", "b\nx = 2"]})
    run('import askcard\nt = """\n"""; way = askcard.choose("Fill?", [1, 2])\nz = way')
    assert re.sub(r", decided={[^}]*}", "", run.source) == (
        "# Which x = 1 ?\n# -> b x = 2\n\n"
        'import askcard\nt = """\n"""; way = askcard.choose("Fill?", [1, 2])\n'
        "# Fill?\n# -> 2\nz = way"
    )
    assert main["z"] == 2


def test_answers_are_indented_like_their_call(main):
    run = python_tool(session=approving(other="B"))
    run('import askcard\nif True:\n    way = askcard.choose("Fill?", [1, 2])\n    z = way')
    assert re.search(r"decided={\n {8}'Fill.*,\n {4}}\)\n {4}z = way", run.source)


def test_the_kept_cell_holds_the_answers_that_the_code_got(main):
    replies = {
        "Fill a?": "B",
        "Fill b?": "A",
        "Which?": "A, C",
        "Real?": "1: n = 5; Drop: odd; Keep",
    }
    session = Session(answerer=lambda r: replies.get(r.questions[0].text, "y"))
    run = python_tool(session=session)
    main["data"] = data = [{"n": 1}, {"n": 2}]
    run("import askcard\ndef fill(c):\n    return askcard.choose(f'Fill {c}?', [0, 1], show=data)")
    run("""ways = [fill(column) for column in "ab"]
é = askcard.choose(
    "Which?", ["p", "q", "r"], multi=True,  # a comment (
); rows = askcard.review("Real?", data, ["Keep", "Drop"], editable="n")""")
    afresh = {"data": data}
    with Session(answerer=lambda request: pytest.fail("It was asked")):
        exec(run.source, afresh)
    assert (afresh["ways"], afresh["é"], afresh["rows"]) == ([1, 0], ["p", "r"], main["rows"])
    assert afresh["rows"][0] == {"n": 5, "verdict": "Drop", "note": "odd"}
    with pytest.raises(CannotAsk):  # the evidence is part of the decision
        exec(run.source.split("é")[0], {"data": data[:1]})


def test_a_card_that_got_two_answers_is_asked_again_in_the_kept_cell(main):
    replies = iter("yAB")
    run = python_tool(session=Session(answerer=lambda request: next(replies)))
    run("import askcard\nfor _ in range(2): askcard.choose('Which?', [7, 8])")
    assert "decided" not in run.source


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("float(df.name[1])", "ValueError: could not convert string to float: '…'"),
        ("df.name.astype(int)", "invalid literal for int()"),
        ("df.name.mean()", "TypeError"),
        ("pandas.to_numeric(df.name)", "ValueError"),
        ("pandas.to_datetime(df.name)", "Error"),
        ("pandas.to_datetime(df.name[1])", "Error"),
        ("{}[df.income[0]]", "KeyError"),
        ("df.loc[df.income]", "KeyError"),
        ("df.set_index('name').income.qull", "AttributeError"),
        ("raise ValueError(f'bad name {df.name[1]}')", "ValueError: bad name …"),
        ("float(df.name[0])", "ValueError"),
        ("import sys; sys.exit(df.name[1])", "SystemExit"),
        ("df[['nme']]", "None of [Index(['nme']"),
        ("assert not len(df), df", "AssertionError"),
        ("raise OSError from ValueError(df.name[1])", "Caused by ValueError: …"),
        ("eval(df.name[0] + ' (')", "SyntaxError"),
        ("import polars; polars.Series(list(df.name)).cast(int)", "InvalidOperationError"),
        ("import pyarrow; pyarrow.array(list(df.name)).cast('int8')", "ArrowInvalid"),
    ],
)
@pytest.mark.filterwarnings("ignore:Could not infer format")
def test_an_error_quotes_no_value_to_the_model_but_all_to_the_person(main, capsys, code, told):
    main.update(pandas=pd, df=pd.DataFrame({"name": ["Zel'da", "quill"], "income": [70707, 8.5]}))
    result = python_tool(session=approving())(code)
    assert told in result
    assert not re.search("Zel|quill|70707", result)
    assert "…" not in capsys.readouterr().err


@pytest.mark.parametrize("code", ["nme", "import pandsa", "1 + None", "df.colums", "df['nme']"])
def test_an_error_in_the_code_itself_is_told_whole(main, capsys, code):
    main["df"] = pd.DataFrame({"name": ["Zelda"]})
    result = python_tool(session=approving())(code)
    assert result.endswith(capsys.readouterr().err.rstrip())


def test_what_approved_code_shows_the_person_does_not_reach_the_model(main):
    def person(request):
        print("a row that only the person sees")  # as the terminal does
        return "y" if request.questions[0].call else "A"

    run = python_tool(session=Session(answerer=person))
    assert run("import askcard\naskcard.choose('Which?', [7, 8])") == "7"


def test_a_mapping_is_described_without_values_and_replaces_nothing(main):
    run = python_tool(variables={"scores": [91, 92]}, session=approving())
    assert "scores: list, 2 items" in run.__doc__
    assert "91" not in run.__doc__
    assert run("sum(scores)") == "183"
    python_tool(variables={"scores": [1]})  # its cell is run again
    main["mine"] = 1
    with pytest.raises(InvalidRequest, match="another object named 'mine'"):
        python_tool(variables={"mine": 2})
    with pytest.raises(AskError, match="no notebook"):
        run.to_cell()


def test_calls_that_come_at_once_do_not_overlap(main):
    main["busy"] = threading.Lock()
    run = python_tool(session=approving())
    code = "assert busy.acquire(False)\nsum(range(10**6))\nbusy.release()"
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(run, [code] * 4)) == {"It ran, and printed nothing."}


def test_in_a_chat_the_code_runs_on_the_callers_thread(main):
    import anyio

    run = askcard.python_tool()

    async def agent(message):
        return await anyio.to_thread.run_sync(run, "import threading\nthreading.get_ident()")

    assert approving().chat(agent, "Go").text == str(threading.get_ident())
