"""A stand-in for VS Code, made from what its Jupyter extension 2026.6.1 was seen to do."""

from urllib.parse import quote


def open_notebook(kernel, name):
    """Tells the kernel its notebook, as VS Code does when it starts one. Returns the path."""
    path = kernel.folder / name
    kernel.run(f"__vsc_ipynb_file__ = {str(path)!r}", cell_id=None).ok()
    return path


def cell_uri(path, position):
    """The `cellId` of the cell that was at `position` when the notebook was opened."""
    return f"vscode-notebook-cell://host{quote(str(path))}#W{position}sdnNjb2RlLXJlbW90ZQ%3D%3D"
