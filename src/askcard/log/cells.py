"""What a cell's code, and a saved notebook, tell about where a question comes from."""

import ast
import json
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from askcard.text.fingerprint import digest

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
    try:
        tree = ast.parse(_MAGIC.sub(r"\1pass", code))
    except (SyntaxError, ValueError, RecursionError):
        return frozenset()
    scopes = [tree, *(node for node in ast.walk(tree) if isinstance(node, _LOOPS))]
    uses = Counter(text for scope in scopes for node in ast.walk(scope) for text in _texts(node))
    return frozenset(text for text, count in uses.items() if count > 1)


def _texts(node: ast.AST) -> list[object]:
    if not isinstance(node, ast.Call):
        return []
    given = [*node.args[:1], *(keyword.value for keyword in node.keywords if keyword.arg == "key")]
    return [each.value for each in given if isinstance(each, ast.Constant)]


def saved_codes(notebook: Path) -> dict[str, str]:
    """Return the hash of each saved cell's code, by its id. Empty if the file cannot be read."""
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
        return {str(cell["id"]): code_hashes("".join(cell["source"]))[0] for cell in code_cells}
    except (ValueError, LookupError, TypeError):  # half written, or too old to have ids
        return {}
