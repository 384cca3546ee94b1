"""Runs code as a cell would, and notes what it prints and which of its statements succeed."""

import __future__

import ast
import inspect
import itertools
import linecache
import sys
import traceback
from collections import defaultdict
from typing import Any
from weakref import WeakValueDictionary

from askcard.model import Response
from askcard.model.base import well_formed
from askcard.model.prompt import Prompt
from askcard.model.secrets import masked_text
from askcard.session.decided import add_keyword, decided_in
from askcard.session.error_report import error_reports
from askcard.session.kept_code import answer_taker, as_comments
from askcard.session.variables import notebook_namespace
from askcard.text.capture import overheard, running_shell
from askcard.text.plaintext import printable
from askcard.text.wording import paragraphs

_KEPT_AT_EACH_END = 4000
_FAILED = "It failed. The statements before the error have run."
_NOT_STARTED = "It is not valid Python, so none of it ran."
_numbers = itertools.count(1)
# By file name. A function that one run defines may ask a question during a later one.
_runs: "WeakValueDictionary[str, CodeRun]" = WeakValueDictionary()


class _BothEnds:
    """The start and the end of a text that may be of any length."""

    def __init__(self, text: str = "") -> None:
        self._text = text
        self._length = len(text)

    def add(self, text: str) -> None:
        self._length += len(text)
        self._text += text
        # Twice as much as is sent, so that a secret is still whole when it is masked.
        if len(self._text) > 8 * _KEPT_AT_EACH_END:
            room = 2 * _KEPT_AT_EACH_END
            self._text = self._text[:room] + self._text[-room:]

    def __str__(self) -> str:
        text = printable(masked_text(well_formed(self._text))).rstrip()
        if len(text) <= 2 * _KEPT_AT_EACH_END:
            return text
        gap = f"[Cut here: the whole output has {self._length:,} characters.]"
        return f"{text[:_KEPT_AT_EACH_END]}\n{gap}\n{text[-_KEPT_AT_EACH_END:]}"


class CodeRun:
    """Its `str` is the statements that ended without error, with the answers that they got."""

    def __init__(self, code: str) -> None:
        self._code = code.replace("\r\n", "\n").replace("\r", "\n")
        self._file = f"<approved code {next(_numbers)}>"
        self._statements: list[ast.stmt] = []
        # How many lines have run, and the last line of the statement that is running.
        self._lines_done = self._running_to = 0
        self._comments: dict[int, list[str]] = defaultdict(list)
        # For each call of `choose` or `review`, each answer that a key of `decided=` has had.
        self._decided: dict[ast.Call, dict[str, list[object]]] = defaultdict(dict)
        _runs[self._file] = self

    def run(self) -> str:
        """Returns what the model is told."""
        output, failure, token = _BothEnds(), "", answer_taker.set(self._take_answer)
        try:
            with overheard(output.add):
                try:
                    self._run_statements()
                finally:
                    if inline := sys.modules.get("matplotlib_inline.backend_inline"):
                        inline.flush_figures()
        except (Exception, SystemExit) as error:
            whole, safe = error_reports(error, self._code)
            print(_BothEnds(whole), file=sys.stderr)
            if self._statements:
                failure = f"{_FAILED}\n{_BothEnds(safe)}"
            else:
                failure = f"{_NOT_STARTED}\n{_BothEnds(whole)}"
        finally:
            answer_taker.reset(token)
        return paragraphs(str(output), failure) or "It ran, and printed nothing."

    def __str__(self) -> str:
        lines = self._code.split("\n")
        # From the end, so that the columns of the other calls in a line still hold.
        for call in sorted(self._decided, key=lambda call: call.end_col_offset or 0, reverse=True):
            answers = self._decided[call].items()
            if agreed := {key: had[0] for key, had in answers if had.count(had[0]) == len(had)}:
                add_keyword(lines, call, agreed)
        for number, comments in self._comments.items():
            lines[number - 1] = "\n".join([lines[number - 1], *comments])
        return "\n".join(lines[: self._lines_done]).strip("\n")

    def _run_statements(self) -> None:
        shell, namespace = running_shell(), notebook_namespace()
        code = self._code = shell.transform_cell(self._code) if shell else self._code
        lines = code.split("\n")
        linecache.cache[self._file] = (len(code), None, [f"{x}\n" for x in lines], self._file)
        # Compiled whole first, so that nothing runs of code with a syntax error.
        flags = compile(code, self._file, "exec").co_flags & __future__.annotations.compiler_flag
        self._statements = ast.parse(code).body
        for statement in self._statements:
            if statement.lineno > self._running_to:  # no semicolon joins it to the one before
                self._lines_done = self._running_to
            self._running_to = statement.end_lineno or 0
            if statement is self._statements[-1] and isinstance(statement, ast.Expr):
                last = compile(ast.Expression(statement.value), self._file, "eval", flags)
                value = eval(last, namespace)
                if value is not None and not lines[self._running_to - 1].rstrip().endswith(";"):
                    _show(value)
            else:
                exec(compile(ast.Module([statement], []), self._file, "exec", flags), namespace)
        self._lines_done = len(lines)

    def _take_answer(self, prompt: Prompt[object], response: Response) -> None:
        """Note it as a comment, and for the call of `choose` or `review` that asked, if one did."""
        # After the statements that a semicolon joins to this one, which may hold a long string.
        end = self._running_to
        for statement in self._statements:
            if statement.lineno == end:
                end = statement.end_lineno or end
        self._comments[end].append(as_comments(response))
        called: set[str] = set()
        for frame, line in traceback.walk_stack(inspect.currentframe()):
            if not frame.f_globals.get("__name__", "").startswith("askcard."):
                run = _runs.get(frame.f_code.co_filename)
                if run and (names := called & {"choose", "review"}):
                    run.note_decided(line, names, decided_in(prompt, response))
                return
            called.add(frame.f_code.co_name)

    def note_decided(self, line: int, names: set[str], decided: dict[str, object]) -> None:
        """Keep `decided` for the call in `line` that has one of `names`, if there is just one."""
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        calls = [
            node
            for node in nodes
            if isinstance(node, ast.Call)
            and node.lineno <= line <= (node.end_lineno or 0)
            and ast.unparse(node.func).rpartition(".")[2] in names
        ]
        if len(calls) == 1:
            for key, answer in decided.items():
                self._decided[calls[0]].setdefault(key, []).append(answer)


def _show(value: object) -> None:
    if running_shell():
        from IPython.display import display

        untyped_display: Any = display
        untyped_display(value)
    else:
        print(repr(value))
