"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "ASKCARD_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium(playwright):
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise FileNotFoundError(f"{SETTING}={named} is not a program")
    candidates = [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    program = find_chromium(playwright)
    if program is None:
        raise FileNotFoundError(f"No Chromium: run `make browser`, or set {SETTING}")
    quiet = ["--disable-quic", "--disable-gpu", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=program, args=quiet)


def install():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    release = Path("/etc/os-release")
    if is_root and release.exists() and "ID=debian" in release.read_text().split():
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update"], ["install", "-y", "chromium", "fonts-dejavu-core"]):
            subprocess.run(["apt-get", "-qq", *words], check=True, env=environment)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as driver:
        if find_chromium(driver) is None:
            install()
        launch(driver).close()
