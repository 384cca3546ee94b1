import importlib
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integrations.scenario import ANSWER, run_example

ROOT = Path(__file__).parents[2]
FRAMEWORKS = {
    "anthropic": "anthropic",
    "claude": "claude_agent_sdk",
    "codex": "openai_codex",
    "langchain": "langchain_core",
    "langgraph": "langgraph",
    "mcp": "mcp",
    "openai": "openai",
    "openai_agents": "agents",
    "pydantic_ai": "pydantic_ai",
    "smolagents": "smolagents",
}


@pytest.mark.parametrize(("name", "framework"), FRAMEWORKS.items())
def test_a_missing_framework_names_its_extra(monkeypatch, name, framework):
    for module in [framework, *(key for key in sys.modules if key.startswith(f"{framework}."))]:
        monkeypatch.setitem(sys.modules, module, None)
    for module in [key for key in sys.modules if key.startswith("askcard.integrations.")]:
        monkeypatch.delitem(sys.modules, module)
    extra = name.replace("_", "-")
    with pytest.raises(ImportError, match=rf'pip install "askcard\[{extra}\]"'):
        importlib.import_module(f"askcard.integrations.{name}")
    assert extra in importlib.metadata.metadata("askcard").get_all("Provides-Extra")


def test_the_formats_import_no_framework():
    code = "import sys, askcard.integrations; from askcard.formats import *; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "askcard.formats.mcp" in loaded
    assert not loaded & set(FRAMEWORKS.values())


def test_the_tool_example(person, capsys):
    run_example("The `ask_user` tool")
    assert ANSWER in capsys.readouterr().out


def test_the_wire_format_example(person, capsys):
    person.reply = "1A"
    run_example("Claude, Codex and MCP")
    assert capsys.readouterr().out == "{'answers': {'store': {'answers': ['SQLite']}}}\n"


def test_each_extras_floor_is_the_version_that_test_oldest_runs():
    pins = (ROOT / "requirements" / "oldest-frameworks.in").read_text("utf-8")
    tested = dict(re.findall(r"^([\w-]+)\S*==([\d.]+)", pins, re.MULTILINE))
    tested["mcp"] = re.search(
        r"PYTHONPATH=.envs/mcp-(\S+)", (ROOT / "Makefile").read_text("utf-8")
    )[1]
    del tested["langchain-core"]
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    floors = dict(re.findall(r'"([\w-]+)>=([\d.]+)"', project))
    assert {name: floors[name] for name in tested} == {
        name: version.removesuffix(".0") for name, version in tested.items()
    }
