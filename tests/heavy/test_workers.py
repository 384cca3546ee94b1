"""200 tasks of a real engine that ask at once, with the session passed to them."""

import subprocess

import pytest

from askcard import read_log
from tests.inbox.test_notify import service  # noqa: F401
from tests.support.inbox import command, until, waiting

TASKS = 200
SCRIPT = """
import sys, askcard

def fit(shard, session):
    return session.ask(f"Depth of shard {{shard}}?", type=int).value

if __name__ == "__main__":
    session = askcard.Session(inbox="questions", record="answers.jsonl", notify=sys.argv[1])
    shards = range(200)
{engine}
    print("=>", depths)
"""
ENGINES = {
    "dask": """
    from distributed import Client
    local = dict(host="127.0.0.1", dashboard_address=None, memory_limit=0)
    with Client(n_workers=4, threads_per_worker=50, **local) as client:
        depths = client.gather(client.map(fit, shards, session=session))
""",
    "joblib": """
    from joblib import Parallel, delayed
    def batch(first):
        return Parallel(50, prefer="threads")(delayed(fit)(n, session) for n in shards[first:][:50])
    depths = sum(Parallel(4)(delayed(batch)(first) for first in shards[::50]), [])
""",
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("engine", ENGINES)
def test_each_task_gets_its_own_answer(engine, tmp_path, python_of, service):  # noqa: F811
    folder = tmp_path / "questions"
    (tmp_path / "fit.py").write_text(SCRIPT.format(engine=ENGINES[engine]))
    line = [python_of("workers"), "fit.py", service.url]
    with (
        (tmp_path / "output").open("w") as output,
        subprocess.Popen(
            line, cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        ) as job,
    ):
        try:
            questions = waiting(folder, TASKS)
            until(lambda: sum(int(m["title"].split()[1]) for m in service.messages) == TASKS)
            for question in questions:
                shard = int(question.summary.removesuffix("?").split()[-1])
                assert command("answer", folder, question.id, shard * 3).exit_code == 0
            assert job.wait() == 0
        finally:
            job.terminate()
    assert f"=> {[shard * 3 for shard in range(TASKS)]}" in (tmp_path / "output").read_text()
    assert all(question.where.endswith("fit.py") for question in questions)
    assert len(service.messages) <= 4, "at most one for each worker, if they start far apart"
    assert len(read_log(tmp_path / "answers.jsonl")) == TASKS
    assert list(folder.iterdir()) == []
