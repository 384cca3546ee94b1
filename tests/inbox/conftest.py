import pytest

from askcard import Session


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "questions"


@pytest.fixture
def session(folder, log):
    return Session(inbox=folder, record=log, author="the job's owner")
