"""A stand-in for VS Code, made from what its Jupyter extension 2026.6.1 was seen to do."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from tests.support.lab import CARD_NAME, PATIENCE_MS

# One iframe holds every output. It is many screens tall, and starts far above the notebook.
_WORKBENCH = """<!doctype html><body style="margin: 0; background: #1f1f1f; overflow: hidden">
<div id="list" style="position: absolute; inset: 60px 0 0; overflow: hidden">
<iframe name="outputs" src="outputs.html" style="position: absolute; top: -5000px; width: 100%;
    height: 11000px; border: 0"></iframe></div>
<textarea aria-label="Cell editor" style="position: absolute; top: 8px; left: 60px"></textarea>"""
_OUTPUTS = """<!doctype html><body data-vscode-theme-kind="vscode-dark"
    style="margin: 5000px 60px 0; font-family: sans-serif; color: #ccc;
    --vscode-editor-background: #1f1f1f; --vscode-editor-foreground: #ccc;
    --vscode-textLink-foreground: #4daafc">
<div id="outputs"></div><script type="module">{}</script>"""


def open_notebook(kernel, name):
    """Tells the kernel its notebook, as VS Code does when it starts one. Returns the path."""
    path = kernel.folder / name
    kernel.run(f"__vsc_ipynb_file__ = {str(path)!r}", cell_id=None).ok()
    return path


def cell_uri(path, position):
    """The `cellId` of the cell that was at `position` when the notebook was opened."""
    return f"vscode-notebook-cell://host{quote(str(path))}#W{position}sdnNjb2RlLXJlbW90ZQ%3D%3D"


class VsCode:
    """The stand-in page. Its kernel is a real one, which knows nothing of a Jupyter session."""

    def __init__(self, page, path, kernel_url):
        self.page, self.path, self._kernel_url = page, path, kernel_url
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    @property
    def outputs(self):
        return self.page.frame("outputs")

    @property
    def card(self):
        return self.outputs.get_by_role("group", name=CARD_NAME)

    @property
    def commands(self):
        """The keys that VS Code would have taken as commands to the notebook."""
        return self.outputs.evaluate("host.commands")

    def run(self, code, position=0):
        self.outputs.evaluate("(args) => host.run(...args)", [code, cell_uri(self.path, position)])

    def interrupt(self):
        self.page.request.post(f"{self._kernel_url}/interrupt")

    def clear_all_outputs(self):
        self.outputs.evaluate("host.clear()")


@contextmanager
def start_vs_code(lab):
    script = Path(__file__).with_suffix(".js").read_text()
    with lab.browser.new_context(viewport={"width": 1000, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        kernels = f"{lab.address}/api/kernels"
        kernel = context.request.post(kernels, data={"name": "newest"}).json()["id"]
        try:
            editor = VsCode(context.new_page(), lab.folder / "vs code.ipynb", f"{kernels}/{kernel}")
            # Served from the server's own origin, so that the page may connect to the kernel.
            (lab.static / "workbench.html").write_text(_WORKBENCH)
            (lab.static / "outputs.html").write_text(_OUTPUTS.format(script))
            editor.page.goto(f"{lab.address}/static/workbench.html")
            editor.outputs.evaluate("(id) => host.connect(id)", kernel)
            editor.run(f"import askcard; __vsc_ipynb_file__ = {str(editor.path)!r}")
            yield editor
        finally:
            context.request.post(f"{kernels}/{kernel}/interrupt")
            context.request.delete(f"{kernels}/{kernel}")
