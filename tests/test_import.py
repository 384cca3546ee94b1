"""A kernel's first card waits for whatever `import askcard` and a plain `choose` load."""

import subprocess
import sys

SCRIPT = """
import sys, askcard
askcard.Session(answerer=lambda request: "a").choose("Which?", [1, 2])
print(*sys.modules)
"""
ON_FIRST_USE = {
    *(f"askcard.{name}" for name in ["parsing", "formats", "chat", "log", "controls.review"]),
    *["askcard.hosts.inbox", "anyio", "narwhals", "IPython", "anywidget", "prompt_toolkit"],
    *["markdown_it", "askcard.controls.approval", "askcard.controls.date", "askcard.controls.many"],
}


def test_a_plain_choice_loads_only_what_it_needs():
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split()
    assert "askcard.session" in loaded
    assert ON_FIRST_USE.intersection(loaded) == set()


BUILT_MODELS = """
import askcard, pydantic
models = pydantic.BaseModel.__subclasses__()
for model in models:
    models.extend(model.__subclasses__())
print(askcard.Question in models, [model for model in models if model.__pydantic_complete__])
"""


def test_importing_builds_no_model():
    printed = subprocess.check_output([sys.executable, "-c", BUILT_MODELS], text=True)
    assert printed.strip() == "True []"
