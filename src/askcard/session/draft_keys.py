"""Where a browser keeps a draft, so that running a cell again finds its own and no other."""

import hashlib
import time
from collections import Counter
from datetime import datetime
from pathlib import Path

from askcard.card.pending import fingerprint
from askcard.card.protocol import CellRun
from askcard.hosts.detect import notebook_path
from askcard.hosts.notebook.kernel import Cell
from askcard.model import Request

_RUNS_REMEMBERED = 16
# How often each request was shown in each recent run of a cell.
_occurrences: dict[str, Counter[str]] = {}


def draft_key(session_id: str | None, request: Request, cell: Cell | None) -> str:
    return f"qw:{session_id or _notebook()}:{request.id or _place(request, cell)}"


def cell_run(cell: Cell, key: str) -> CellRun:
    """What the card must know of its cell, to carry a draft over a rerun or a rename."""
    date = cell.header.get("date")
    unnamed = key.removeprefix(f"qw:{_notebook()}:")
    return CellRun(
        id=cell.run_id,
        cell_id=cell.handle or "",
        client=cell.client,
        requested_at=date.timestamp() * 1000 if isinstance(date, datetime) else time.time() * 1000,
        draft_alias=f"{cell.id}:{unnamed}" if cell.id and unnamed != key else "",
    )


def _notebook() -> str:
    try:
        return notebook_path() or str(Path.cwd())
    except OSError:  # the working folder was deleted
        return ""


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
    if cell.id and not cell.is_from_vs_code:
        name = cell.id
    else:
        name = hashlib.sha256(cell.code.encode()).hexdigest()[:12]
    return f"{name}.{content}.{shown[content]}"
