"""Real JupyterLab (or Notebook 7) in a real browser."""

import json
import re
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.support.kernelspecs import NEWEST
from tests.support.servers import serve

CARD_NAME = re.compile("^(Agent question|Question|Approval)$")
PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)

_PANEL = "window.jupyterapp.shell.currentWidget"
_VIEWPORT = {"width": 1200, "height": 900}
# Gives whether the page is as good as new.
_CLOSE_ALL = """() => {
    if (!window.jupyterapp) return false;
    for (const widget of [...jupyterapp.shell.widgets("main")]) {
        widget.context?.dispose();
        widget.dispose();
    }
    return document.body.dataset.jpThemeLight === "true"
        && !document.querySelector(".jp-Dialog, .ac-dock");
}"""
_OPEN_AFRESH = """async (path) => {
    localStorage.clear();
    jupyterapp.shell.expandLeft();
    const opened = await jupyterapp.commands.execute("docmanager:open", { path });
    await opened.revealed;
    for (const tab of [...jupyterapp.shell.widgets("main")]) if (tab !== opened) tab.dispose();
    jupyterapp.shell.activateById(opened.id);
}"""
# For pictures. Tests run on JupyterLab's stock settings, as a new user does.
NO_TOASTS = {"apputils-extension/notification": {"fetchNews": "false"}}
_STATIC = ".home/static"
_NEWS_ENTRY = """<entry><id>{0}</id><title>News {0}</title><summary>Something happened.</summary>
<updated>2025-01-0{0}T00:00:00+00:00</updated><link href="/lab"/></entry>"""


@contextmanager
def start_lab(
    browser, folder, app="jupyterlab", python=sys.executable, token="", prefix="", more_flags=()
):
    name = "LabApp" if app == "jupyterlab" else "JupyterNotebookApp"
    flags = [
        *_local_news(Path(folder), prefix),
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port={port}",
        f"--IdentityProvider.token={token}",
        "--ServerApp.disable_check_xsrf=True",
        f"--{name}.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        f"--ServerApp.base_url={prefix}/",
        *more_flags,
    ]
    with serve(folder, app, *flags, probe=f"{prefix}/api", python=python) as address:
        yield Lab(browser, Path(folder), address + prefix, app, token)


def _local_news(folder, prefix):
    """The flags with which the server fetches Jupyter's news from itself, on loopback."""
    static = folder / _STATIC
    static.mkdir(parents=True, exist_ok=True)
    entries = "".join(_NEWS_ENTRY.format(number) for number in range(1, 5))
    (static / "news.xml").write_text(f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>')
    return [
        f"--ServerApp.extra_static_paths={static}",
        f"--LabApp.news_url=http://127.0.0.1:{{port}}{prefix}/static/news.xml",
    ]


def write_notebook(path, cells, kernel=NEWEST):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata.kernelspec = {"name": kernel, "display_name": "Python 3"}
    nbformat.write(notebook, path)
    return path


class Lab:
    def __init__(self, browser, folder, address, app, token=""):
        self.browser, self.folder, self.address, self.app = browser, folder, address, app
        self.static = folder / _STATIC  # its files are served under /static
        self._headers = {"Authorization": f"token {token}"} if token else {}
        self._open = {}  # each notebook, and the spare pages that its own will join
        # Loading JupyterLab takes longer than most tests, so a plain page can serve the next one.
        self.reuses_pages = False
        self._spare_pages = {}

    def open(self, *cells, kernel=NEWEST, subshells=False, settings=None, **options):
        """A new notebook of these cells, in a folder of its own, with its kernel ready."""
        folder = self.folder / uuid.uuid4().hex[:8]
        folder.mkdir()
        path = write_notebook(folder / "test.ipynb", cells or [""], kernel)
        return self.open_file(path, subshells=subshells, settings=settings, **options)

    def open_file(self, path, *, subshells=False, settings=None, init_script=None, **options):
        """`options` go to Playwright's new_context; `settings` are JupyterLab's, by plugin."""
        comms = {"apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"}}
        self._write_settings((comms if subshells else {}) | (settings or {}))
        name = Path(path).relative_to(self.folder).as_posix()
        route = (
            f"lab/workspaces/{uuid.uuid4().hex}/tree" if self.app == "jupyterlab" else "notebooks"
        )
        is_plain = self.reuses_pages and not (settings or init_script or options)
        spares = self._spare_pages.setdefault(subshells, []) if is_plain else []
        page = spares.pop() if spares else self._new_page(init_script, options)
        notebook = Notebook(page, Path(path), f"{self.address}/{route}/{name}")
        self._open[notebook] = spares if is_plain else None
        if page.url == "about:blank":
            notebook.reload()
        else:
            page.evaluate(_OPEN_AFRESH, name)
            page.wait_for_function(f"{_PANEL}?.context?.isReady")
        notebook.wait_for_idle()
        return notebook

    def _new_page(self, init_script, options):
        defaults = {"viewport": _VIEWPORT, "extra_http_headers": self._headers}
        context = self.browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        if init_script:
            context.add_init_script(init_script)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())  # "leave without saving?"
        return page

    def close(self, notebook):
        page, spares = notebook.page, self._open.pop(notebook)
        is_spare = spares is not None and page.evaluate(_CLOSE_ALL)
        request = page.context.request
        name = notebook.path.relative_to(self.folder).as_posix()
        for session in request.get(f"{self.address}/api/sessions").json():
            if session["path"] == name:
                # A kernel that is waiting would take seconds to shut down.
                request.post(f"{self.address}/api/kernels/{session['kernel']['id']}/interrupt")
                request.delete(f"{self.address}/api/sessions/{session['id']}")
        if is_spare:
            page.set_viewport_size(_VIEWPORT)
            spares.append(page)
        else:
            page.context.close()

    @contextmanager
    def closing_new_notebooks(self):
        already_open = list(self._open)
        try:
            yield self
        finally:
            for notebook in [n for n in self._open if n not in already_open]:
                self.close(notebook)

    def _write_settings(self, settings):
        folder = self.folder / ".home/config/lab/user-settings/@jupyterlab"
        for stale in folder.parent.rglob("*.jupyterlab-settings"):
            stale.unlink()
        for plugin, values in settings.items():
            path = folder / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))


class Notebook:
    def __init__(self, page, path, url):
        self.page, self.path, self.url = page, path, url
        self.card = page.get_by_role("group", name=CARD_NAME)

    def reload(self):
        self.page.goto(self.url)
        self.page.wait_for_function(f"window.jupyterapp && {_PANEL}?.context?.isReady")
        self.page.evaluate("window.jupyterapp.restored.then(() => {})")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def wait_for_idle(self):
        kernel = f"{_PANEL}.sessionContext.session?.kernel"
        self.page.wait_for_function(
            f"{_PANEL}.sessionContext.isReady && {kernel}?.status === 'idle'"
        )

    def command(self, name, **arguments):
        """Starts a command; it does not wait, since running a cell that asks does not end."""
        script = "([name, args]) => { window.jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, index=0, code=None):
        """Runs a cell, after replacing its source if `code` is given."""
        self.page.evaluate(
            f"""([index, code]) => {{
                const notebook = {_PANEL}.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                if (code !== null) notebook.activeCell.model.sharedModel.setSource(code);
            }}""",
            [index, code],
        )
        self.command("notebook:run-cell")

    def interrupt(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.session.kernel.interrupt()")

    def stop(self, index=0):
        """Interrupts a cell, and waits until the kernel would no longer abort the next one."""
        self.interrupt()
        expect(self.output(index)).to_contain_text("KeyboardInterrupt")
        self.page.wait_for_function(f"{_PANEL}.model.cells.get({index}).executionState === 'idle'")
        self.page.evaluate(f"{_PANEL}.sessionContext.session.kernel.requestKernelInfo()")

    def restart(self):
        self.page.evaluate(f"{_PANEL}.sessionContext.restartKernel()")
        self.wait_for_idle()

    def save(self):
        self.page.evaluate(f"{_PANEL}.context.save()")
        return nbformat.read(self.path, as_version=4)

    def outputs(self, index=0):
        """As the notebook would be saved."""
        return self.page.evaluate(f"{_PANEL}.model.toJSON().cells[{index}].outputs")

    def sources(self):
        script = f"[...{_PANEL}.model.cells].map((c) => [c.type, c.sharedModel.getSource()])"
        return self.page.evaluate(script)

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def cell(self, index=0):
        return self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')

    def output(self, index=0):
        return self.cell(index).locator(".jp-Cell-outputArea")


def wait_until(page, condition):
    """For what happens outside the page. Between two looks, a round trip to it passes the time."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "The condition still does not hold"
        page.evaluate("new Promise(requestAnimationFrame)")


def press(card, name):
    card.get_by_role("button", name=name, exact=True).click()


def pick(card, label):
    option = card.get_by_role("radio", name=label, exact=True)
    option.or_(card.get_by_role("checkbox", name=label, exact=True)).click()


def text_box(card):
    return card.get_by_role("textbox", name="Custom answer")
