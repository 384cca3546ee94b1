"""Finds the user's own Jupyter servers, and on them the notebook to ask in."""

import asyncio
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from jupyter_core.paths import jupyter_runtime_dir
from pydantic import BaseModel, SecretStr, ValidationError
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.simple_httpclient import SimpleAsyncHTTPClient

from askcard.model.errors import CannotAsk

REQUEST_SECONDS = 10.0


class Server(BaseModel, frozen=True):
    """What a running Jupyter server says of itself in its runtime file."""

    url: str
    token: SecretStr
    pid: int
    root_dir: Path

    def request(self, path: str, *, websocket: bool = False) -> HTTPRequest:
        url = self.url.replace("http", "ws", 1) if websocket else self.url
        return HTTPRequest(
            url + path,
            headers={"Authorization": f"token {self.token.get_secret_value()}"},
            follow_redirects=False,  # the token goes to this server alone
            connect_timeout=REQUEST_SECONDS,
            request_timeout=REQUEST_SECONDS,
        )

    async def fetch(self, path: str) -> bytes:
        """Raises one of REQUEST_ERRORS."""
        client = SimpleAsyncHTTPClient(force_instance=True)  # unlike curl's, it heeds no proxy
        try:
            return (await client.fetch(self.request(path))).body
        finally:
            client.close()

    async def get(self, path: str) -> Any:
        return json.loads(await self.fetch(path))


REQUEST_ERRORS = (HTTPClientError, OSError, ValueError)


@dataclass(frozen=True)
class Notebook:
    """A notebook with a running kernel. `name` is its path on the server."""

    server: Server
    name: str
    kernel_id: str
    # A page holds a connection to the kernel, but so may other programs.
    may_be_open: bool

    @property
    def path(self) -> Path:
        return self.server.root_dir / self.name


async def find_notebook(wanted: str) -> Notebook:
    """Return the notebook named `wanted`, or the active one for "". Raises CannotAsk in doubt."""
    running = await _running_notebooks()
    found = _named(wanted, running) if wanted else await _active(running)
    if not found and wanted:
        raise CannotAsk(f"No running notebook is named {wanted!r}. {_choose_from(running)}")
    if found and not any(notebook.may_be_open for notebook in found):
        raise CannotAsk(
            f"No browser page has {' or '.join(str(notebook.path) for notebook in found)} open. "
            "Ask the user to open a notebook, then call again."
        )
    found = _narrowed(found, lambda notebook: notebook.may_be_open)
    if len(found) > 1:
        raise CannotAsk(f"Several notebooks could be meant. {_choose_from(found)}")
    return found[0]


def _choose_from(notebooks: list[Notebook]) -> str:
    paths = "".join(sorted(f"\n- {notebook.path}" for notebook in notebooks))
    return f"Call again with `notebook` set to one of:{paths}"


def _narrowed(notebooks: list[Notebook], test: Callable[[Notebook], bool]) -> list[Notebook]:
    """Return the notebooks that pass `test`, or all of them if none does."""
    return list(filter(test, notebooks)) or notebooks


def _named(wanted: str, notebooks: list[Notebook]) -> list[Notebook]:
    """The notebooks whose path is `wanted`, or else ends with it, ignoring case and suffix."""
    path = Path(os.path.expanduser(wanted.strip()))  # noqa: PTH111  Path's raises for "~draft"
    exact = [n for n in notebooks if n.path.resolve() == path.resolve()]
    exact = exact or [n for n in notebooks if Path(n.name) == path]
    ending = "/" + path.as_posix().lstrip("/").casefold()
    endings = ending, f"{ending}.ipynb"
    return exact or [n for n in notebooks if n.path.as_posix().casefold().endswith(endings)]


async def _active(notebooks: list[Notebook]) -> list[Notebook]:
    notebooks = _narrowed(notebooks, lambda notebook: notebook.may_be_open)
    if len(notebooks) == 1:
        return notebooks
    in_front = {server: await _tabs_in_front(server) for server in {n.server for n in notebooks}}
    return _narrowed(notebooks, lambda n: f"notebook:{n.name}" in in_front[n.server])


async def _tabs_in_front(server: Server) -> list[str]:
    """Return the current tab of each JupyterLab window. Other front ends save no layout."""
    try:
        workspaces = (await server.get("lab/api/workspaces"))["workspaces"]["values"]
    except REQUEST_ERRORS:
        return []
    layouts = (workspace["data"].get("layout-restorer:data", {}) for workspace in workspaces)
    return [layout.get("main", {}).get("current", "") for layout in layouts]


async def _running_notebooks() -> list[Notebook]:
    servers = running_servers()
    if not servers:
        raise CannotAsk(
            f"No Jupyter server is running: none is listed in {jupyter_runtime_dir()}. "
            "Ask the user to start JupyterLab and open a notebook."
        )
    notebooks, problems = [], []
    replies = [server.get("api/sessions") for server in servers]
    listings = await asyncio.gather(*replies, return_exceptions=True)
    for server, sessions in zip(servers, listings, strict=True):
        if isinstance(sessions, BaseException):
            problems.append(describe_failure(server, sessions))
            continue
        notebooks += [
            Notebook(server, session["path"], kernel["id"], kernel["connections"] > 0)
            for session in sessions
            if session["type"] == "notebook" and (kernel := session["kernel"])
        ]
    if not notebooks:
        raise CannotAsk(
            " ".join(problems) or "No notebook is running. Ask the user to open one in Jupyter."
        )
    return notebooks


def describe_failure(server: Server, error: BaseException) -> str:
    if isinstance(error, HTTPClientError) and error.code in (302, 401, 403):
        return f"The Jupyter server at {server.url} takes no token; it may use a password instead."
    return f"The Jupyter server at {server.url} cannot be reached ({error})."


def running_servers() -> list[Server]:
    servers = []
    # Not jpserver-mcp-*.json, which describe Jupyter AI's MCP server.
    for file in Path(jupyter_runtime_dir()).glob("jpserver-[0-9]*.json"):
        try:
            server = Server.model_validate_json(file.read_bytes())
        except (OSError, ValidationError):  # it is being written or removed
            continue
        # A server that was killed leaves its file, and another program may have its port by now.
        if psutil.pid_exists(server.pid):
            servers.append(server)
    # Inside Jupyter AI we run in the very server that the user is looking at.
    return [server for server in servers if server.pid == os.getpid()] or servers
