"""What the caller's code, and a saved notebook, tell about where a question comes from."""

import ast
import inspect
import json
import linecache
import re
import traceback
from collections import Counter
from dis import opmap
from functools import lru_cache
from pathlib import Path

from askcard.text.fingerprint import digest, fingerprint

# The file and the line number of each call on the stack.
Stack = frozenset[tuple[str, int]]

_MAGIC = re.compile(r"(?m)^([ \t]*)[%!].*")
# It is added for one run and then taken out, so it is no change of the code.
_REFRESH = re.compile(r",\s*refresh\s*=\s*True\b|\brefresh\s*=\s*True\b(?:,\s*)?")
_LOOPS = (ast.For, ast.AsyncFor, ast.While, ast.ListComp, ast.SetComp, ast.DictComp)


@lru_cache(maxsize=32)
def code_hashes(code: str) -> tuple[str, str]:
    """Return a hash of the words of `code`, and one of its lines with their indentation."""
    plain = _REFRESH.sub("", code)
    return digest(plain.split()), digest(re.findall(r"(?m)^.*\S", plain))


@lru_cache(maxsize=32)
def repeated_texts(code: str) -> frozenset[object]:
    """Return the keys and first arguments that `code` writes twice or in a loop."""
    tree = _parsed(code)
    scopes = [tree, *(node for node in ast.walk(tree) if isinstance(node, _LOOPS))]
    uses = Counter(text for scope in scopes for node in ast.walk(scope) for text in _texts(node))
    return frozenset(text for text, count in uses.items() if count > 1)


def current_stack() -> Stack:
    calls = traceback.walk_stack(inspect.currentframe())
    return frozenset((frame.f_code.co_filename, line) for frame, line in calls)


def unnamed_item(question: str, outside: Stack) -> str:
    """Return a hash of the caller's loop item, if its call asks `question` without naming that.

    A loop with one item asks its card once, so only the item shows that the next run's card is
    about something else. Loops around a line of `outside` do not count.
    """
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(("askcard.", "contextlib")):
        frame = frame.f_back
    if not frame or opmap["FOR_ITER"] not in frame.f_code.co_code:  # no loop, so no need to parse
        return ""
    unnamed = _unnamed_variables(frame.f_code.co_filename, frame.f_lineno, outside).get(question)
    if not unnamed:
        return ""
    return fingerprint([frame.f_locals.get(name) for name in unnamed]).hash


def saved_codes(notebook: Path) -> dict[str, str]:
    """Return the hash of each saved cell's code, by its id. Empty if the file cannot be read."""
    try:
        status = notebook.stat()
        return _read_codes(notebook, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError, LookupError, TypeError):  # also half written, or without ids
        return {}


@lru_cache(maxsize=64)
def _read_codes(notebook: Path, *_stamp: int) -> dict[str, str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    code_cells = (cell for cell in cells if cell["cell_type"] == "code" and "id" in cell)
    return {str(cell["id"]): code_hashes("".join(cell["source"]))[0] for cell in code_cells}


@lru_cache(maxsize=256)
def _unnamed_variables(file: str, line: int, outside: Stack) -> dict[object, list[str]]:
    """Return the variables of the `for` loops around `line`, by each question that ignores them."""
    skipped = [number for name, number in outside if name == file]
    nodes = ast.walk(_parsed("".join(linecache.getlines(file))))
    loops = [node for node in nodes if isinstance(node, ast.For) and _covers(node, line)]
    loops = [loop for loop in loops if not any(_covers(loop, number) for number in skipped)]
    if not loops:
        return {}
    variables = sorted(name for loop in loops for name in _names(loop.target, ast.Store))
    changing = _names(loops[0], ast.Store)
    calls = (node for node in ast.walk(loops[0]) if isinstance(node, ast.Call))
    fixed = (call for call in calls if _covers(call, line) and not _names(call) & changing)
    return {text: variables for call in fixed for text in _texts(call)}


@lru_cache(maxsize=8)
def _parsed(code: str) -> ast.AST:
    try:
        return ast.parse(_MAGIC.sub(r"\1pass", code))
    except (SyntaxError, ValueError, RecursionError):
        return ast.parse("")


def _texts(node: ast.AST) -> list[object]:
    """Return the constants that a call has where a question or a key would stand."""
    if not isinstance(node, ast.Call):
        return []
    given = [*node.args[:1], *(keyword.value for keyword in node.keywords if keyword.arg == "key")]
    return [each.value for each in given if isinstance(each, ast.Constant)]


def _names(node: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _covers(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or line)
