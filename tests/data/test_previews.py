"""Previews in a real kernel: live, off the cell's thread, and kept in the record."""

import pytest

from askcard import InvalidRequest, Session
from tests.support.kernel import Kernel
from tests.support.kernelspecs import KERNELS

SETUP = """
import askcard, pydantic, sqlite3, threading, pandas as pd, matplotlib.pyplot as plt

def held(value):
    'A preview that takes until the test lets it go.'
    calls.append(value)
    open(f"started {value}", "w").close()
    release.wait()
    plt.plot([1, 2]); print("late")

class Range(pydantic.BaseModel):
    low: int = 1
    high: int = 5

    @pydantic.model_validator(mode="after")
    def rises(self):
        assert self.low < self.high, "low must be lower"
        return self
"""


@pytest.fixture(scope="module", params=[KERNELS[0], KERNELS[-1]])
def kernel(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("previews")
    with Kernel(folder, request.param) as kernel:
        kernel.folder = folder
        kernel.run(SETUP).ok()
        yield kernel


def want(card, id, **what):
    return card.tell({"type": "preview", "id": id, "token": card.showing["token"], **what})


def replies(card):
    return {reply["id"]: reply for reply in card.kernel.sent_to_comm.get(card.comm_id, [])}


def preview(card, id, **what):
    want(card, id, **what)
    return card.kernel.wait_until(lambda: replies(card).get(id))


def test_a_number_is_previewed_only_while_it_is_valid_and_its_preview_is_kept(kernel):
    code = """
def show(cut):
    calls.append(cut)
    print(f"cut at {cut}"); display(pd.DataFrame({"hits": [7]})); plt.plot([1, cut]); plt.show()
calls = []
r = askcard.ask("Cut?", type=float, min=0, max=1, preview=show)"""
    run = kernel.run(code)
    card = kernel.card()
    for text in ("", "2", "half"):
        assert preview(card, f"is {text}", draft=card.draft(text))["html"] is None
    drawn = preview(card, "valid", draft=card.draft("0,25"))["html"]
    assert drawn.index("cut at 0.25") < drawn.index("<table") < drawn.index("<img")
    assert (drawn.count("<img"), "None" in drawn.split("<img")[0]) == (1, False)
    card.submit("0.5")
    assert "cut at 0.5" in card.record()["text/html"]
    assert (len(run.ok().outputs), kernel.value("calls")) == (1, [0.25, 0.5])


def test_a_form_is_previewed_with_its_instance(kernel):
    run = kernel.run("r = askcard.form(Range, preview=lambda r: f'{r.high - r.low} wide')")
    card = kernel.card()
    assert "8 wide" in preview(card, "a", draft=card.draft("1", "9"))["html"]
    assert preview(card, "b", draft=card.draft("10", "9"))["html"] is None
    card.submit("1", "9")
    assert "8 wide" in card.record()["text/html"]
    run.ok()


def test_a_replay_keeps_the_preview_and_stops_when_that_changes(kernel):
    code = """
with askcard.Session(record="cut.jsonl"):
    r = askcard.ask("Cut?", type=int, preview=lambda n: plt.bar(0, n * scale)).value"""
    kernel.run("scale = 2").ok()
    run = kernel.run(code, cell_id="cut")
    card = kernel.card()
    preview(card, "a", draft=card.draft("4"))
    card.submit("4")
    run.ok()
    (record,) = kernel.run(code, cell_id="cut").ok().displays
    assert "(replay)" in record["text/html"]
    assert "<img" in record["text/html"]
    kernel.run("scale = 3").ok()
    run = kernel.run(code, cell_id="cut")
    card = kernel.card()
    assert "preview" in card.showing["offer"]["reason"]
    card.decline()
    run.ok()


def test_stale_requests_are_dropped_and_a_slow_preview_holds_up_nothing(kernel):
    kernel.run("calls, release = [], threading.Event(); s = askcard.Session(record='a.jsonl')").ok()
    run = kernel.run("r = s.choose('Which?', range(7), preview=held); mine = plt.figure()")
    card = kernel.card()
    want(card, "0", position=0)
    kernel.wait_until((kernel.folder / "started 0").exists)
    for position in range(1, 7):
        want(card, str(position), position=position)
    card.submit(6)
    run.ok()  # while the first preview is still being made
    finish = (
        "release.set(); [t.join() for t in threading.enumerate() if t.name == 'askcard preview']"
    )
    after = kernel.run(f"mine = plt.figure(); {finish}; drawn_on = bool(mine.axes); plt.close()")
    assert after.ok().outputs == []
    assert kernel.value("[r, calls, drawn_on]") == [6, [0], False]


def test_a_preview_may_use_the_cells_sqlite_connection(kernel):
    code = """
db = sqlite3.connect(":memory:")
r = askcard.choose("Which?", [6, 7], preview=lambda n: pd.read_sql(f"select {n} * 111", db))"""
    run = kernel.run(code)
    card = kernel.card()
    assert preview(card, "a", position=0)["ask_again"]
    assert "<td>666</td>" in preview(card, "b", position=0)["html"]
    card.submit(1)
    assert ">777</td>" in card.record()["text/html"]
    run.ok()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [({"preview": print}, "needs one question with type=int"), ({"preview": 3}, "a function")],
)
def test_a_preview_that_could_never_be_called_is_refused(keywords, cause):
    with pytest.raises(InvalidRequest, match=cause):
        Session(answerer=lambda request: "1").ask("Name?", **keywords)
