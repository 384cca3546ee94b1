"""Runs code as a cell would, and notes what it prints and which of its statements succeed."""

import __future__

import ast
import itertools
import linecache
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from askcard.model.base import well_formed
from askcard.model.secrets import masked_text
from askcard.session.kept_code import collecting_answers
from askcard.session.variables import notebook_namespace
from askcard.text.capture import overheard, running_shell
from askcard.text.plaintext import printable

_KEPT_AT_EACH_END = 4000
_numbers = itertools.count(1)


class _BothEnds:
    """The start and the end of a text that may be of any length."""

    def __init__(self) -> None:
        self._text = ""
        self._length = 0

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
    """`done` holds each statement that ended without error, followed by the answers that it got."""

    def __init__(self, code: str) -> None:
        self._code = code.replace("\r\n", "\n").replace("\r", "\n")
        self._file = f"<approved code {next(_numbers)}>"
        self.has_started = False
        self.done: list[str] = []
        self.output = _BothEnds()
        self.error = _BothEnds()

    def run(self) -> None:
        try:
            with overheard(self.output.add):
                try:
                    self._run_statements()
                finally:
                    if inline := sys.modules.get("matplotlib_inline.backend_inline"):
                        inline.flush_figures()
        except (Exception, SystemExit) as error:
            self.error.add(_report(error))
            print(self.error, file=sys.stderr)

    def _run_statements(self) -> None:
        shell, namespace = running_shell(), notebook_namespace()
        code = shell.transform_cell(self._code) if shell else self._code
        lines = code.split("\n")
        linecache.cache[self._file] = (len(code), None, [f"{x}\n" for x in lines], self._file)
        # Compiled whole first, so that nothing runs of code with a syntax error.
        flags = compile(code, self._file, "exec").co_flags & __future__.annotations.compiler_flag
        statements, start = ast.parse(code).body, 0
        self.has_started = True
        for group in _by_line(statements):
            text = "\n".join(lines[start : group[-1].end_lineno])
            start = group[-1].end_lineno or 0
            with collecting_answers() as comments:
                for each in group:
                    if each is statements[-1] and isinstance(each, ast.Expr):
                        last = compile(ast.Expression(each.value), self._file, "eval", flags)
                        value = eval(last, namespace)
                        if value is not None and not text.rstrip().endswith(";"):
                            _show(value)
                    else:
                        exec(compile(ast.Module([each], []), self._file, "exec", flags), namespace)
            self.done += [text, *comments]
        self.done += lines[start:]


def _report(error: BaseException) -> str:
    """The error and its cause, under the notebook's own lines. A library's would bury them."""
    frames = traceback.walk_tb(error.__traceback__)
    own = ((frame, line) for frame, line in frames if frame.f_globals is notebook_namespace())
    lines = traceback.StackSummary.extract(own).format()
    if lines:
        lines.insert(0, "Traceback (most recent call last):\n")
    lines += traceback.format_exception_only(error)
    if error.__cause__ and str(error.__cause__) != str(error):
        lines += ["Caused by ", *traceback.format_exception_only(error.__cause__)]
    return "".join(lines)


def _by_line(statements: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """The statements, with those that a semicolon joins kept together."""
    group: list[ast.stmt] = []
    for statement in statements:
        if group and statement.lineno != group[-1].end_lineno:
            yield group
            group = []
        group.append(statement)
    if group:
        yield group


def _show(value: object) -> None:
    if running_shell():
        from IPython.display import display

        untyped_display: Any = display
        untyped_display(value)
    else:
        print(repr(value))
