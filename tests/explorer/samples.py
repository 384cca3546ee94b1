"""Messages that any version of the parser reads alike, and a folder with a case of each status."""

from askcard import fixtures
from askcard.fixtures import Fixture
from askcard.fixtures.cases import read_folder

CACHE = "Which cache should I use?\n\nA. Redis\nB. Memcached"
CACHE_QUESTION = {"text": "Which cache should I use?", "options": ["Redis", "Memcached"]}
REPORT = "The tests pass and the branch is merged."


def write_fixture(folder, name, message=CACHE, questions=(CACHE_QUESTION,), **fields):
    path = folder / f"{name}.md"
    fixtures.save(Fixture(message, questions=questions, **fields), path, overwrite=True)
    return path


def write_one_of_each(folder):
    write_fixture(folder, "cache", about="Two lettered options")
    write_fixture(folder, "changed", CACHE.replace("Memcached", "Valkey"))
    write_fixture(folder, "gap", REPORT, pending="needs a mind reader")
    (folder / "torn.md").write_text('---\n{"version": 1,\n---\nHello')
    return folder


def write_baseline(folder):
    parses = {case.name: fixtures.snapshot(case.outcome.request) for case in read_folder(folder)}
    fixtures.save_baseline(folder, parses)
