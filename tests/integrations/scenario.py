"""The question that every scripted model asks, a person to answer it, and the manual's examples."""

import ast
import asyncio
import inspect
import re
from pathlib import Path

from askcard import Answer, CannotAsk
from askcard.controls.approval import APPROVE, Ruling
from askcard.render.compose import make_response
from askcard.session import Session

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = [DOCS / "integrations.md", DOCS / "wire-formats.md"]
QUIET = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "HF_HUB_OFFLINE": "1",
    "DO_NOT_TRACK": "1",
}

OPTIONS = [
    {"label": "SQLite", "description": "One file"},
    {"label": "Postgres", "description": "Needs a server"},
]
CALL = {"questions": [{"question": "Which store?", "header": "Store", "options": OPTIONS}]}
BAD_CALL = {"questions": [{"question": "x" * 301}]}
ANSWER = "Option B: Postgres"
COMPLAINT = "questions[0].question: must be at most 300 characters, got 301"


class Person:
    """Answers with a reply line or a function of the request, and notes what was asked."""

    def __init__(self, reply="1B"):
        self.reply = reply
        self.asked = []
        self.session = Session(answerer=self._answer)

    def _answer(self, request):
        self.asked.append(request)
        return self.reply(request) if callable(self.reply) else self.reply


def nobody():
    def refuse(request):
        raise CannotAsk("Nobody is here.")

    return Person(refuse).session


def approving(message="", **edits):
    """A reply that approves each call of the round, with these edits."""
    content = Ruling(APPROVE, message, edits).content()._asdict()
    return lambda request: make_response(
        request, [Answer(question=q, **content) for q in request.questions]
    )


def shown(request):
    """The calls on an approval card, each as its action and its arguments' texts."""
    calls = [question.call for question in request.questions]
    return [(call.action, {each.name: each.text for each in call.arguments}) for call in calls]


def example(heading):
    pages = "".join(page.read_text(encoding="utf-8") for page in MANUAL)
    _, rest = re.split(f"\n###? {re.escape(heading)}\n", pages)
    section = re.split("\n#+ ", rest)[0]
    (code,) = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    return code


def run_example(heading, **names):
    """Run the example under `heading` as a notebook would, top-level await included."""
    code = compile(example(heading), heading, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    running = eval(code, names)
    if inspect.iscoroutine(running):
        asyncio.run(running)
    return names
