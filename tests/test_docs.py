"""The manual's examples run in a real kernel, and its links lead somewhere."""

import re

import pytest

from tests.support.kernelspecs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Their examples need scripted models, so the integrations' own tests run them.
RUN_ELSEWHERE = {"agents-and-data.md", "integrations.md"}

# A person who takes the first option, or types the least that a question accepts.
PERSON = """
from askcard import Answer, format_request
from askcard.render.compose import make_response
from askcard.hosts.answerer import AnswererHost
from askcard.hosts.notebook.host import NotebookHost

messages = iter(["Load the orders", "finish"])

def person(request):
    if request.questions[0].call:
        return " ".join(f"{number}y" for number, _ in enumerate(request.questions, 1))
    if request.questions[0].text == "Your message":
        return next(messages)
    if "with a widget" in format_request(request):
        return "submit"
    answers = [
        Answer(q, selected=[q.options[0].label])
        if q.options else Answer(q, custom=str(q.min or 1))
        for q in request.questions
    ]
    return make_response(request, answers)

NotebookHost.ask = AnswererHost(person).ask
"""


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page) and page.name not in RUN_ELSEWHERE],
    ids=lambda page: page.name,
)
def test_the_examples_run(kernel, page):
    kernel.run(PERSON).ok()
    kernel.run("del askcard").ok()  # a page imports what it uses
    for example in examples(page):
        kernel.run(example).ok()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose)
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
