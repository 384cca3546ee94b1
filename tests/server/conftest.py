"""A stand-in for a Jupyter server's REST API, listed in a runtime folder of the test's own."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Jupyter(ThreadingHTTPServer):
    token = "the-servers-token"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/"
        self.pages = {"/api/sessions": [], "/api/status": {}}
        self.refusal = None
        self.requested = []

    def announce(self, name="1", **changes):
        info = {"url": self.url, "token": self.token, "pid": os.getppid(), "root_dir": "/home/ada"}
        (self.folder / f"jpserver-{name}.json").write_text(json.dumps(info | changes))

    def run(self, path, *, connections=1):
        kernel = {"id": f"kernel of {path}", "connections": connections}
        self.pages["/api/sessions"].append({"path": path, "type": "notebook", "kernel": kernel})

    def bring_to_front(self, *paths):
        layouts = [{"layout-restorer:data": {"main": {"current": f"notebook:{p}"}}} for p in paths]
        values = [{"data": layout} for layout in layouts]
        self.pages["/lab/api/workspaces"] = {"workspaces": {"values": values}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        jupyter = self.server
        jupyter.requested.append(self.path)
        page = jupyter.pages.get(self.path)
        is_known = self.headers["Authorization"] == f"token {jupyter.token}"
        self.send_response(
            jupyter.refusal or (403 if not is_known else 404 if page is None else 200)
        )
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write((page if isinstance(page, str) else json.dumps(page)).encode())


@pytest.fixture
def jupyter(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    with Jupyter(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=[0.001], daemon=True).start()
        server.announce()
        yield server
        server.shutdown()
