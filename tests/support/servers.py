"""Notebook servers on loopback, each with folders of its own."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.kernelspecs import write_kernelspecs, write_settled_config

START_SECONDS = 90
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def serve(folder, module, *arguments, probe="/", python=sys.executable):
    """Runs `python -m module` in `folder`, with "{port}" filled in, and yields its address."""
    folder = Path(folder)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
    command = [python, "-m", module, *(word.format(port=port) for word in arguments)]
    log_path = folder / ".server.log"
    with log_path.open("w") as log:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment(folder),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
        )
    try:
        address = f"http://127.0.0.1:{port}"
        _wait_for(address + probe, process, log_path)
        yield address
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.communicate()


def runtime_dir(folder):
    return Path(folder) / ".home" / "runtime"


def environment(folder):
    home = folder / ".home"
    write_kernelspecs(home / "data")
    return {
        **os.environ,
        "ASKCARD_CONFIG_DIR": str(write_settled_config(home / "askcard")),
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime_dir(folder)),
        "XDG_CONFIG_HOME": str(home / "config"),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
    }


def _wait_for(url, process, log_path):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _DIRECT.open(url, timeout=START_SECONDS):
            return
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
    raise RuntimeError(f"The server did not start:\n{log_path.read_text()}")
