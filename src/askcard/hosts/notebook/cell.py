"""One run of a cell, and the names by which that cell and its drafts are found again."""

import hashlib
import json
import os
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from askcard.card.pending import fingerprint
from askcard.card.protocol import CellRun
from askcard.model import Request
from askcard.text.files import decode_text

Message = dict[str, Any]

# VS Code sets no JPY_SESSION_NAME. It puts this into the user's namespace, until `%reset`.
VS_CODE_NOTEBOOK = "__vsc_ipynb_file__"
_RUNS_REMEMBERED = 16
# How often each request was shown in each recent run of a cell.
_occurrences: dict[str, Counter[str]] = {}


@dataclass(frozen=True)
class Cell:
    """One run of a cell. `id` is its id in the notebook's file, where that can be known.

    `handle` is what the front end calls the cell. It tells a rerun within one kernel's life, and
    must not be stored. `notebook` is the notebook's path, or "".
    `takes_input` means that a person may be watching. `is_run_by_server` means that the server
    runs the cell in the page's stead, and allows no input although the notebook is open.
    `may_ignore_updates` means that a server may be writing the outputs, and cannot replace one.
    In a widget's callback, `widget` names that widget in a way that outlasts the kernel.
    An agent outside the kernel, named in `caller`, has no cell and no outputs.
    """

    header: Message
    id: str | None
    code: str
    takes_input: bool
    is_run_by_server: bool = False
    may_ignore_updates: bool = False
    widget: str = ""
    caller: str = ""
    handle: str | None = None
    notebook: str = ""

    @property
    def is_from_vs_code(self) -> bool:
        return is_vs_code_uri(self.handle)

    @property
    def is_from_page(self) -> bool:
        """Whether it was started from a Jupyter server's page, which may be closed by now."""
        if self.is_from_vs_code or "JPY_SESSION_NAME" not in os.environ:
            return False
        return bool(self.handle or self.widget or self.is_run_by_server)

    @property
    def run_id(self) -> str:
        return str(self.header.get("msg_id", ""))

    @property
    def client(self) -> str:
        return str(self.header.get("session", ""))


def is_vs_code_uri(handle: str | None) -> bool:
    """Return whether `handle` is VS Code's name for a cell.

    That ends in the cell's position when the notebook was opened. After an insert and a reload it
    is another cell's, so it is no id.
    """
    return handle is not None and handle.startswith("vscode-notebook-cell:")


def notebook_in(cell_uri: str) -> str:
    from urllib.request import url2pathname  # slow to import

    return url2pathname(urlsplit(cell_uri).path)


@lru_cache(maxsize=64)
def saved_cell_id(notebook: str, code: str, _run_id: str) -> str | None:
    """Return the id of the one saved cell that holds `code`, or None if there is not just one.

    The file is read once for each run, so that saving it cannot change the id of a running cell.
    """
    lines = code.strip().splitlines()
    try:
        cells = json.loads(decode_text(Path(notebook).read_bytes()))["cells"]
        ids = [
            str(cell["id"])
            for cell in cells
            if cell["cell_type"] == "code" and "".join(cell["source"]).strip().splitlines() == lines
        ]
    except (OSError, ValueError, LookupError, TypeError):  # unsaved, half written, or without ids
        return None
    return ids[0] if len(ids) == 1 else None


def draft_key(session_id: str | None, request: Request, cell: Cell | None) -> str:
    """Where a browser keeps the draft, so that running a cell again finds its own and no other."""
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
    path = cell.notebook if cell else os.environ.get("JPY_SESSION_NAME")
    try:
        return path or str(Path.cwd())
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
