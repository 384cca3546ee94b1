"""The tool with which an agent runs code that the person has approved."""

import asyncio
import threading
from contextlib import nullcontext
from functools import partial
from typing import Protocol, cast

from pydantic import InstanceOf

from askcard.hosts.activity import running_tool
from askcard.hosts.threads import interruptibly, on_waiting_thread
from askcard.model.approval import remark_of
from askcard.model.base import Frozen, Seconds
from askcard.model.call import OwnedCall
from askcard.model.errors import AskError, InvalidRequest
from askcard.session.kept_code import KeptCode, answer_taker
from askcard.session.running_code import CodeRun
from askcard.session.session import Session, current_session, history_of
from askcard.session.variables import Named, Variables
from askcard.text.capture import running_shell
from askcard.text.wording import paragraphs

_DESCRIPTION = """\
Run Python in the user's notebook, after they have read and approved it. They may edit it first. \
Variables last from call to call. The user sees its tables and plots. You get the text that it \
prints and the value of its last line, or the traceback. The user keeps the code, so write it to \
be read and run again. To ask the user from code, import askcard and call \
`askcard.choose(question, options)`, which returns the pick, or \
`askcard.review(question, table, verdicts)`, which returns the table with a `verdict` column."""
_ARGUMENTS = "Args:\n    code: The Python code, without a code fence."
_START_AFRESH = "# This repeats the agent's work. First load the data as it was before that work."


class PythonTool(Protocol):
    """The function that `python_tool` returns."""

    __name__: str
    source: str

    def __call__(self, code: str) -> str: ...

    def to_cell(self) -> None: ...


class _ToolOptions(Frozen):
    session: InstanceOf[Session] | None
    timeout: Seconds | None


def python_tool(
    *, variables: Named = None, session: Session | None = None, timeout: float | None = None
) -> PythonTool:
    """A tool, `run_python(code)`, that shows an agent's code for approval and then runs it.

    The code runs in the notebook's namespace, or in a script's `__main__`. It is not sandboxed:
    approved code can do anything that you can. The function's `source` holds the code that ran
    without error, with your answers as comments, and its `to_cell()` puts that in a new cell.

    Args:
        variables: The data that the model is told of, by name, type and shape: a list of names,
            True for all, or a mapping, whose names are added to the namespace. It limits nothing.
        session: By default, the session that is open when the code comes.
        timeout: Seconds to wait for the person. By default there is no limit.

    Example:
        >>> run_python = python_tool(session=Session(answerer=lambda request: "y"))
        >>> result = run_python("6 * 7")
        42
        >>> result, run_python.source
        ('42', '6 * 7')
    """
    options = _ToolOptions(session=session, timeout=timeout)
    known = Variables(variables)
    known.add_to_notebook()

    def run_python(code: str) -> str:
        return on_waiting_thread(partial(runner.take_call, code))

    def to_cell() -> None:
        """Put `source` in a new cell below the one that is running."""
        if not tool.source:
            raise AskError("There is nothing to put in a cell: no code has run without error.")
        if (shell := running_shell()) is None:
            raise AskError("There is no notebook to add a cell to. Write `source` to a file.")
        shell.set_next_input(paragraphs(_START_AFRESH, tool.source))

    runner = _Runner(options, KeptCode(partial(setattr, run_python, "source")))
    listing = known.listing() and f"Among the notebook's variables:\n{known.listing()}"
    run_python.__doc__ = paragraphs(_DESCRIPTION, listing, _ARGUMENTS)
    vars(run_python).update(source="", to_cell=to_cell)
    tool = cast(PythonTool, run_python)
    return tool


class _Runner:
    """Takes one call at a time, since a framework starts all the calls of a reply at once."""

    def __init__(self, options: _ToolOptions, kept: KeptCode) -> None:
        self._options = options
        self._kept = kept
        self._one_at_a_time = threading.Lock()
        self._interrupts = 0

    def take_call(self, code: str) -> str:
        interrupts = self._interrupts
        # Approved code may itself call the tool.
        with nullcontext() if answer_taker.get() else self._one_at_a_time:
            if interrupts != self._interrupts:
                raise asyncio.CancelledError("the call before this one was interrupted")
            try:
                return self._approve_and_run(code)
            except (KeyboardInterrupt, asyncio.CancelledError):
                self._interrupts += 1
                raise

    def _approve_and_run(self, code: str) -> str:
        if not isinstance(code, str) or not code.strip():
            return "Not run: `code` must be Python code, as a string."
        session = self._options.session or current_session()
        call = OwnedCall(
            "run_python", {"code": code}, language="python", editable=True, tool=(self,)
        )
        try:
            (approval,) = session.approve_all([call], timeout=self._options.timeout)
        except InvalidRequest as error:
            return f"Not run. {error}"
        if not approval.approved:
            return approval.text
        run = CodeRun(approval.args["code"])
        try:
            with self._options.session or nullcontext(), running_tool("the code"):
                result = interruptibly(run.run)
        finally:
            # What ran before an error has had its effect, and later code may rest on that.
            if str(run):
                self._kept.add(history_of(session), run, is_code=True)
        return paragraphs(remark_of(approval), result)
