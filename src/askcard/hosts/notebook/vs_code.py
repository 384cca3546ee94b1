"""What VS Code tells a kernel about the notebook and the cell, which is not what Jupyter does.

It names a cell by a URI that ends in the cell's position when the notebook was opened. After an
insert and a reload that URI is another cell's, so it must never be stored as an id.
"""

import json
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from askcard.text.files import decode_text

# In the user's namespace, until `%reset`. VS Code sets no JPY_SESSION_NAME.
NOTEBOOK_VARIABLE = "__vsc_ipynb_file__"


def is_cell_uri(handle: str | None) -> bool:
    return handle is not None and handle.startswith("vscode-notebook-cell:")


def notebook_in(cell_uri: str) -> str:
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
