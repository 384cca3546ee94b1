"""Where a browser keeps a draft, so that running a cell again finds its own and no other."""

import hashlib
import time
from collections import Counter
from datetime import datetime
from pathlib import Path

from askcard.card.pending import fingerprint
from askcard.card.protocol import CellRun
from askcard.hosts.notebook.kernel import Cell
from askcard.model import Request

_RUNS_REMEMBERED = 16
# How often each request was shown in each recent run of a cell.
_occurrences: dict[str, Counter[str]] = {}


def draft_key(session_id: str | None, request: Request, cell: Cell | None) -> str:
    return f"qw:{session_id or _notebook(cell)}:{request.id or _place(request, cell)}"


def cell_run(cell: Cell, key: str) -> CellRun:
    """What the card must know of `cell`, to find the draft `key` after a rename or an edit."""
    date = cell.header.get("date")
    within_notebook = key.removeprefix(f"qw:{_notebook(cell)}:")

    def alias(cell_name: str | None) -> str:
        if not cell_name:
            return ""
        return f"{cell_name}:{within_notebook.replace(_code_hash(cell), cell_name)}"

    return CellRun(
        id=cell.run_id,
        cell_id=cell.handle or "",
        client=cell.client,
        requested_at=date.timestamp() * 1000 if isinstance(date, datetime) else time.time() * 1000,
        draft_alias=alias(cell.id),
        page_alias=alias(cell.handle) if cell.is_from_vs_code else "",
        inode=_inode(cell.notebook),
    )


def _notebook(cell: Cell | None) -> str:
    try:
        return (cell and cell.notebook) or str(Path.cwd())
    except OSError:  # the working folder was deleted
        return ""


def _inode(notebook: str) -> str:
    try:
        return str(Path(notebook).stat().st_ino) if notebook else ""
    except OSError:
        return ""


def _code_hash(cell: Cell) -> str:
    return hashlib.sha256(cell.code.encode()).hexdigest()[:12]


def _place(request: Request, cell: Cell | None) -> str:
    """Name a request without an id by its cell, its content, and its occurrence in this run."""
    content = fingerprint(request)
    if cell is None:
        return content
    shown = _occurrences.setdefault(cell.run_id, Counter())
    for stale in list(_occurrences)[:-_RUNS_REMEMBERED]:
        _occurrences.pop(stale, None)
    shown[content] += 1
    # In VS Code a cell has an id only while it is saved, and saving must not lose its draft.
    name = cell.id if cell.id and not cell.is_from_vs_code else _code_hash(cell)
    return f"{name}.{content}.{shown[content]}"
