"""A person at a real terminal. One script serves every test that leaves it running."""

import os
import signal
import sys
import termios

import pexpect
import pytest

from tests.hosts.test_terminal import in_a_terminal, run

UP, DOWN, LEFT, HOME, BACK_TAB = "\x1b[A", "\x1b[B", "\x1b[D", "\x01", "\x1b[Z"
SCRIPT = """
import pydantic, select, signal
from askcard import Option, Question, ask

def said(what, **keywords):
    response = ask(what, **keywords)
    return [[*a.selected, *filter(None, [a.custom])] or a.status for a in response.answers]

COLOUR = Question("Colour?", options=["red", "dark blue", "dark green"])
FORMATS = Question("Formats?", options=["csv", "json", "a, b"], multi=True)
RATE = Question("Rate?", type=float, max=1)
CACHE = Question("Cache?", options=["Redis", Option("Memory", recommended=True)])

class Span(pydantic.BaseModel):
    low: int
    high: int = 5
    def model_post_init(self, _):
        if self.low > self.high:
            raise ValueError("low is above high")

def edited():
    return askcard.approve("run", {"rows": [1, 2]}, editable=True).args
"""


class Terminal:
    def __init__(self, folder):
        os.mkfifo(orders := folder / "orders")
        loop = f"for line in open({str(orders)!r}): print('=>', repr(eval(line)), '<=', flush=True)"
        self.script = in_a_terminal(SCRIPT + loop)
        self.script.delaybeforesend = None
        self.orders = orders.open("w")

    def start(self, code):
        print(code, file=self.orders, flush=True)

    def type(self, keys, after="> \r"):
        self.script.expect_exact(after)
        self.script.send(keys)

    def result(self):
        self.script.expect("=> (.*) <=")
        assert termios.tcgetattr(self.script.child_fd)[3] & termios.ECHO
        return self.script.match[1]


@pytest.fixture(scope="module")
def terminal(tmp_path_factory):
    started = Terminal(tmp_path_factory.mktemp("terminal"))
    with started.script, started.orders:
        yield started


@pytest.mark.parametrize(
    ("asked", "lines", "meant"),
    [
        ("COLOUR", ["b"], [["dark blue"]]),
        ("COLOUR", [f"ligt{LEFT}h{HOME}very "], [["very light"]]),
        ("COLOUR", [DOWN], [["red"]]),
        ("COLOUR", [DOWN * 5 + UP], [["dark blue"]]),
        ("COLOUR", [f"gre{DOWN}"], [["dark green"]]),
        ("COLOUR", ["gre"], [["gre"]]),
        ("COLOUR", [f"{DOWN}teal"], [["teal"]]),
        ("COLOUR", ["da\tg\t"], [["dark green"]]),
        ("COLOUR", ["", DOWN + UP, "z", "a"], [["red"]]),
        ("COLOUR", ["\x1b[200~one\ntwo\x1b[201~"], [["one\ntwo"]]),
        ("FORMATS", [f"{DOWN} {DOWN * 2} "], [["csv", "a, b"]]),
        ("FORMATS", [f"js{DOWN} cs{DOWN} zipped"], [["csv", "json", "zipped"]]),
        ("FORMATS", [f"{DOWN}  {DOWN} "], [["json"]]),
        ("FORMATS", ["cs\t, js\t"], [["csv", "json"]]),
        ("FORMATS", [f"{DOWN} skip"], ["skipped"]),
        ("FORMATS", [f"{DOWN} decline"], ["skipped"]),
        ("[FORMATS, RATE]", [DOWN, f"{BACK_TAB}{DOWN}", "1"], [["json"], ["1"]]),
        ("RATE", ["15", f"{UP}{HOME}0,"], [["0,15"]]),
        ("[COLOUR, FORMATS]", ["1: gre\t 2: js\t"], [["dark green"], ["json"]]),
        (
            "[COLOUR, RATE, CACHE]",
            [DOWN * 2, "7", "\x150.7", ""],
            [["dark blue"], ["0.7"], ["Memory"]],
        ),
        ("[COLOUR, RATE]", [DOWN, f"0.5{BACK_TAB}{DOWN}", ""], [["dark blue"], ["0.5"]]),
        ("[COLOUR, RATE]", [f"{DOWN}{BACK_TAB}2: 1"], ["skipped", ["1"]]),
        ("[COLOUR, RATE]", [DOWN, "decline"], ["skipped", "skipped"]),
        ("Question('Language?', options=['R', 'Go', 'Rust'])", ["c"], [["Rust"]]),
        ("Question('Language?', options=['R', 'C', 'Go'])", ["c"], [["C"]]),
    ],
)
def test_keys(terminal, asked, lines, meant):
    terminal.start(f"said({asked})")
    for line in lines:
        terminal.type(f"{line}\r")
    assert terminal.result() == repr(meant)


@pytest.mark.parametrize(
    ("lines", "rows"), [(["e", "\x7f, 3", "]", "y"], [1, 2, 3]), (["e", "\x15", "y"], [1, 2])]
)
def test_a_line_that_starts_filled_in(terminal, lines, rows):
    terminal.start("edited()")
    for line in lines:
        terminal.type(f"{line}\r")
    assert terminal.result() == repr({"rows": rows})


def test_a_whole_name_says_that_enter_takes_it_and_a_part_does_not(terminal):
    terminal.start("said(COLOUR)")
    terminal.type("b")
    terminal.type("\x7fdark g\r", after="Enter takes dark blue")
    assert terminal.result() == repr([["dark g"]])


def test_a_value_shows_how_it_is_read_before_and_after_it_is_sent(terminal):
    terminal.start("ask(RATE).value")
    terminal.type("0,5")
    terminal.type("\r", after="Read as 0.5")
    terminal.script.expect_exact('Q1 → "0,5" (read as 0.5)')
    assert terminal.result() == "0.5"


def test_a_form_that_is_refused_as_a_whole_keeps_its_answers(terminal):
    terminal.start("askcard.form(Span)")
    terminal.type(f"{DOWN}7\r\r")
    terminal.type("\r9\r", after="low is above high")
    assert terminal.result() == "Span(low=7, high=9)"


def test_a_long_line_is_whole(terminal):
    terminal.start("ask('Log?', required=True).value == 'word ' * 1500 + 'end'")
    terminal.type("word " * 1500 + "end\r", after="Log?")
    assert terminal.result() == "True"


def test_lines_typed_before_a_question_do_not_answer_it(terminal):
    terminal.start("print('busy') or select.select([0], [], []) and (said(COLOUR), said(COLOUR))")
    terminal.type("a\nhalf a li", after="busy")
    terminal.type("b\ra\r")
    terminal.type("c\r")
    assert terminal.result() == "([['dark blue']], [['dark green']])"


def test_time_runs_out_and_the_keyboard_is_given_back(terminal):
    terminal.start("ask(COLOUR, timeout=0.1).outcome, input('Name? ')")
    terminal.type("Ada\n", after="Name? ")
    assert terminal.result() == "('timed_out', 'Ada')"


def test_threads_take_turns_and_a_running_loop_is_no_obstacle(terminal):
    terminal.start("list(ThreadPoolExecutor().map(said, [COLOUR] * 2))")
    terminal.type(f"{DOWN}\r")
    terminal.type(f"{DOWN}\r")
    assert terminal.result() == "[[['red']], [['red']]]"
    terminal.start("exec('async def main(): return said(COLOUR)') or asyncio.run(main())")
    terminal.type("a\r")
    assert terminal.result() == "[['red']]"


def test_what_other_threads_print_goes_above_the_line(terminal):
    terminal.start("signal.signal(signal.SIGUSR1, lambda *_: print('news')) and 0 or said(COLOUR)")
    terminal.type("te")
    terminal.script.expect("te")
    terminal.script.kill(signal.SIGUSR1)
    terminal.script.expect(r"(?s)\x1b\[J.*news.*te")
    terminal.script.send("al\r")
    assert terminal.result() == "[['teal']]"


def test_ctrl_z_and_fg_bring_the_line_back(tmp_path):
    (tmp_path / "job.py").write_text("import askcard; print('=>', askcard.ask('Name?').value)")
    environment = {**os.environ, "TERM": "xterm", "PS1": "shell$ "}
    with pexpect.spawn("sh", ["-i"], env=environment, encoding="utf-8", timeout=60) as shell:
        for shown, keys in [
            ("shell$ ", f"{sys.executable} {tmp_path}/job.py\n"),
            ("> \r", "Ada"),
            ("a", "\x1a"),
            ("shell$ ", "fg\n"),
            ("Ada", "m\r"),
        ]:
            shell.expect_exact(shown)
            shell.send(keys)
        shell.expect("=> (.*)\r")
        assert shell.match[1].startswith("Adam")


def test_an_edit_holds_until_the_call_is_decided():
    calls = "[askcard.ToolCall('run', {'rows': 1}, editable=True), askcard.ToolCall('wipe')]"
    code = f"print([(each.approved, each.args) for each in askcard.approve_all({calls})])"
    result = run(code, input="1: e\ne\n2\nmaybe\ny\nn\n")
    assert result.stdout.endswith("[(True, {'rows': 2}), (False, {})]\n"), result.stderr


def test_a_follow_up_over_piped_input():
    result = run(f"{SCRIPT}print(edited())", input="e\n[3\n[3]\ny\n")
    assert "Edit rows:\n[1, 2]\n> rows: write it as JSON" in result.stdout
    assert result.stdout.endswith("{'rows': [3]}\n")


@pytest.mark.parametrize(
    ("code", "end", "last_words"),
    [
        ("askcard.confirm('Go?')", lambda script: script.send("\x03"), "KeyboardInterrupt"),
        ("askcard.confirm('Go?')", lambda script: script.send("\x04"), "input has ended"),
        (
            "import signal, threading; signal.signal(signal.SIGUSR1, lambda *_: exit('bye'))\n"
            "threading.Thread(target=askcard.confirm, args=['Go?'], daemon=True).start()\n"
            "threading.Event().wait()",
            lambda script: script.kill(signal.SIGUSR1),
            "bye",
        ),
    ],
    ids=["Ctrl-C", "Ctrl-D", "the program ends under a daemon thread"],
)
def test_however_it_ends_the_terminal_is_left_as_it_was(code, end, last_words):
    with in_a_terminal(code) as script:
        script.expect("picks")
        end(script)
        script.expect(pexpect.EOF)
        assert last_words in script.before
        assert termios.tcgetattr(script.child_fd)[3] & termios.ECHO


def test_ticks_are_ranked_in_the_order_that_they_are_made(terminal):
    terminal.start("said('Rank?', options=['csv', 'json', 'xml'], multi=True, ordered=True)")
    terminal.type(f"{DOWN}{DOWN}{DOWN} {UP}{UP} \r")
    assert terminal.result() == "[['xml', 'csv']]"
