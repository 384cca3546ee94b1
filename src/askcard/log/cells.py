"""What a cell's code, and a saved notebook, tell about where a question comes from."""

import ast
import json
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from askcard.log.entry import digest, squeezed

_MAGIC = re.compile(r"(?m)^([ \t]*)([%!].*)")
_REFRESH = re.compile(r",\s*refresh\s*=\s*True\b|\brefresh\s*=\s*True\b(?:,\s*)?")


class Outline(NamedTuple):
    code: str
    # Unlike `code`, the same through a change of comments, layout or `refresh=`.
    shape: str
    # The questions and keys that are written in a loop or more than once.
    repeated: frozenset[str]


def _code_digest(code: str) -> str:
    return digest(_REFRESH.sub("", code).split())  # it is added for one run, and then taken out


@lru_cache(maxsize=32)
def outline(code: str) -> Outline:
    exact = _code_digest(code)
    try:
        tree = ast.parse(_MAGIC.sub(lambda magic: magic[1] + repr(magic[2]), code))
        written = Counter(_literals(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                node.keywords = [keyword for keyword in node.keywords if keyword.arg != "refresh"]
            elif isinstance(node, ast.For | ast.AsyncFor | ast.While):
                written.update(text for statement in node.body for text in _literals(statement))
            elif isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
                written.update(_literals(node))
        shape = digest(ast.unparse(tree))
    except (SyntaxError, ValueError, RecursionError):
        return Outline(exact, exact, frozenset())
    return Outline(exact, shape, frozenset(text for text, count in written.items() if count > 1))


def _literals(tree: ast.AST) -> list[str]:
    """The strings that stand where a question or a key would: first in a call, or at `key=`."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    texts = [(call.args[0], "") for call in calls if call.args]
    keys = [(k.value, "key=") for call in calls for k in call.keywords if k.arg == "key"]
    return [
        prefix + squeezed(node.value)
        for node, prefix in texts + keys
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]


def saved_codes(notebook: Path) -> dict[str, str]:
    """The hash of each saved cell's code, by its id. Empty if the file cannot be read."""
    try:
        status = notebook.stat()
        return _read_codes(notebook, status.st_mtime_ns, status.st_size)
    except OSError:
        return {}


@lru_cache(maxsize=64)
def _read_codes(notebook: Path, *_stamp: int) -> dict[str, str]:
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        code_cells = (cell for cell in cells if cell["cell_type"] == "code")
        return {str(cell["id"]): _code_digest("".join(cell["source"])) for cell in code_cells}
    except (ValueError, LookupError, TypeError):  # half written, or too old to have ids
        return {}
