"""The ipykernel releases under test. The Makefile installs the older ones."""

import json
import os
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NEWEST = "newest"
OLDEST = "oldest"  # with the old IPython, ipywidgets and traitlets of requirements/oldest.txt
KERNELS = ["6.29.5", "7.1.0", NEWEST]
# `make test-kernels` names one release of each minor version here.
PROTOCOL_KERNELS = os.environ.get("ASKCARD_TEST_KERNELS", "").split() or KERNELS


def write_kernelspecs(data_dir):
    """One kernelspec for each release, under its own name, in a Jupyter data folder."""
    for name in {OLDEST, *KERNELS, *PROTOCOL_KERNELS}:
        overlay = ROOT / ".envs" / (name if name == OLDEST else f"ipykernel-{name}")
        version = "6.17.1" if name == OLDEST else name
        # Without its overlay an old kernel would silently be the newest one; so it fails to start.
        check = f"import ipykernel; assert {version!r} in ({NEWEST!r}, ipykernel.__version__)"
        start = f"{check}; from ipykernel.kernelapp import launch_new_instance as go; go()"
        spec = {
            "argv": [sys.executable, "-c", start, "-f", "{connection_file}"],
            "display_name": "Python 3",
            "language": "python",
            "env": {} if name == NEWEST else {"PYTHONPATH": str(overlay)},
        }
        folder = Path(data_dir) / "kernels" / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "kernel.json").write_text(json.dumps(spec))


def write_settled_config(folder):
    """A config folder of someone who has already seen the first-use footer."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    (Path(folder) / "settings.json").write_text('{"version": 1, "footer_shown": true}')
    return folder
