"""The repository's fixtures, for tests that want realistic messages."""

from pathlib import Path

from askcard import fixtures

FOLDER = Path(__file__).parents[2] / "fixtures"
CASES = {path.stem: fixtures.load(path) for path in fixtures.find(FOLDER)}


def options_for(case):
    return {"strict": case.strict, "scope": case.scope}
