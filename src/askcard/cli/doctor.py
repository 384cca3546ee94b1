"""`askcard doctor`: whether a card can be shown here, and what to do if not."""

import asyncio
import json
import os
import platform
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from typing import TYPE_CHECKING, Literal, NamedTuple

import click

from askcard.cli.console import say
from askcard.model.errors import AskError

if TYPE_CHECKING:
    from askcard.server.notebooks import Server

_OLDEST_KERNEL, _NEWEST_KERNEL = (6, 17), (7, 4)
# The JupyterLab extensions that draw a widget, each with the package that installs it.
_EXTENSIONS = {
    "anywidget": "anywidget",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
}
_PAGE_CONFIG = re.compile(rb'<script id="jupyter-config-data"[^>]*>(.*?)</script>', re.DOTALL)
_TEST_QUESTION = {"question": "This is a test. Can you see this card?", "options": ["Yes"]}


class Diagnosis(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str


@click.command()
@click.option("--ask", is_flag=True, help="Also show a test card in the open notebook.")
@click.option("--notebook", default="", help="The notebook for the test card, if several are open.")
def doctor(ask: bool, notebook: str) -> None:
    """Say whether a card can be shown here, and what to do if not.

    It checks this Python and your running Jupyter servers. The exit status is 1 if there is a
    problem.
    """
    say(f"askcard {_version('askcard')}, Python {platform.python_version()} at {sys.executable}")
    levels = set()
    for finding in _findings(ask or bool(notebook), notebook):
        say(f"{finding.level:<8} {finding.text}")
        levels.add(finding.level)
    if "problem" in levels:
        say("A card cannot be shown until that is mended. A terminal still asks in plain text.")
        raise SystemExit(1)
    say("No problem was found." if "note" in levels else "A card can be shown.")


def _findings(ask: bool, notebook: str) -> Iterator[Diagnosis]:
    yield _widgets()
    yield _kernel()
    try:
        from askcard.server.notebooks import running_servers
    except ImportError:  # what it needs comes with ipykernel, which is reported above
        return
    servers = running_servers()
    # Run from a notebook, only that notebook's server matters.
    servers = [s for s in servers if str(s.pid) == os.environ.get("JPY_PARENT_PID")] or servers
    for server in servers:
        yield asyncio.run(_server(server))
    if not servers:
        yield Diagnosis(
            "note",
            "No Jupyter server is running, so no page was checked. Start JupyterLab and run this "
            "again. VS Code and Colab fetch the page's half of a widget by themselves.",
        )
    if ask:
        yield asyncio.run(_test_card(notebook))


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def _widgets() -> Diagnosis:
    try:
        import askcard.card.widget  # noqa: F401
    except Exception as error:
        cure = f"{sys.executable} -m pip install --upgrade anywidget ipywidgets"
        return Diagnosis("problem", f"The card's widget does not load ({error}). Run: {cure}")
    return Diagnosis(
        "ok", f"anywidget {_version('anywidget')}, ipywidgets {_version('ipywidgets')}"
    )


def _kernel() -> Diagnosis:
    version = _version("ipykernel")
    release = tuple(map(int, re.findall(r"\d+", version)[:2]))
    if release < _OLDEST_KERNEL:
        found = f"ipykernel {version} is too old" if version else "This Python has no ipykernel"
        return Diagnosis("problem", f"{found}. Run: {sys.executable} -m pip install -U ipykernel")
    if release > _NEWEST_KERNEL:
        return Diagnosis(
            "note",
            f"ipykernel {version} is newer than any that askcard was tested with. "
            "If a card cannot work in it, askcard says so and asks in plain text.",
        )
    limit = "" if release >= (7, 0) else " (outside agents can ask only while no cell runs)"
    return Diagnosis("ok", f"ipykernel {version}{limit}")


async def _server(server: "Server") -> Diagnosis:
    from askcard.server.notebooks import REQUEST_ERRORS, describe_failure

    name = f"The Jupyter server at {server.url}"
    try:
        await server.get("api/status")
    except REQUEST_ERRORS as error:
        return Diagnosis("note", f"{describe_failure(server, error)} Its page was not checked.")
    try:
        config = json.loads(b"".join(_PAGE_CONFIG.findall(await server.fetch("lab"))))
    except REQUEST_ERRORS:
        return Diagnosis("note", f"{name} has no JupyterLab, so its page was not checked.")
    served = {extension["name"] for extension in config.get("federated_extensions", ())}
    if disabled := _EXTENSIONS.keys() & config.get("disabledExtensions", ()):
        extension = min(disabled)
        cure = f"Run `jupyter labextension enable {extension}` and restart it."
        return Diagnosis("problem", f"{name} has the extension {extension} disabled. {cure}")
    if missing := " ".join(package for ext, package in _EXTENSIONS.items() if ext not in served):
        cure = f"In the environment that it runs from, run `pip install {missing}` and restart it."
        return Diagnosis("problem", f"{name} cannot draw widgets. {cure}")
    return Diagnosis("ok", f"{name} can draw cards.")


async def _test_card(wanted: str) -> Diagnosis:
    from askcard.server.connection import ask_in_kernel
    from askcard.server.notebooks import find_notebook
    from askcard.server.protocol import OutsideCall

    call = OutsideCall(tool="ask_user", arguments=_TEST_QUESTION, agent="askcard doctor")
    try:
        notebook = await find_notebook(wanted)
        say(f"Answer the test card in {notebook.path}")
        result = await ask_in_kernel(notebook, call)
    except AskError as error:
        return Diagnosis("problem", str(error))
    if result["outcome"] == "not_asked":
        return Diagnosis("problem", "Your settings say never to ask. See askcard.settings().")
    return Diagnosis("ok", f"The test card came back {result['outcome']}.")
