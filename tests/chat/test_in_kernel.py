"""A chat and approved code in a real kernel."""

import pytest

from tests.support.kernel import Kernel

APPROVE = {"decision": "Approve"}
SETUP = """import askcard, asyncio, concurrent.futures, os, time
from IPython.display import HTML, display
run_python = askcard.python_tool()
LOOP = "n = 0\\nprint('looping', flush=True)\\nwhile True:\\n    n += 1; time.sleep(0.01)"
async def looping(message):
    return await asyncio.to_thread(run_python, LOOP)
def in_a_pool():
    with concurrent.futures.ThreadPoolExecutor() as pool:
        pool.submit(run_python, LOOP).result()"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with Kernel(tmp_path_factory.mktemp("chat")) as started:
        started.run(SETUP).ok()
        yield started


def shown(run):
    return "".join(data.get("text/html", "") for data in run.displays)


@pytest.mark.parametrize(
    "cell",
    [
        "run_python(LOOP)",
        "askcard.Session().chat(looping, 'Go')",
        "await askcard.Session().chat_async(looping, 'Go')",
        "in_a_pool()",
    ],
)
def test_an_interrupt_stops_approved_code_on_any_thread(kernel, cell):
    run = kernel.run(cell)
    kernel.card().submit(APPROVE)
    kernel.wait_until(lambda: "looping" in run.stdout)
    kernel.interrupt()
    assert run.error.startswith(("KeyboardInterrupt", "CancelledError"))
    assert "Running" not in shown(run)
    kernel.wait_until(lambda: kernel.value("(m := n, time.sleep(0.2), m == n)[2]"))


def test_code_shows_its_output_as_a_cell_does_and_goes_to_a_new_cell(kernel):
    code = (
        "%env A=b\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
        + "x = 1\n" * 20
        + "HTML('<b>Hi</b>')"
    )
    run = kernel.run(f"tool = askcard.python_tool(); told = tool({code!r}); tool.to_cell()")
    card = kernel.card()
    card.submit(APPROVE)
    record = card.record()["text/html"]
    assert " open>" in record
    assert "12 more lines" in record
    assert record.count("matplotlib") == 1
    assert any("image/png" in data for data in run.ok().displays)
    assert "<b>Hi</b>" in shown(run)
    assert "env: A=b" in kernel.value("told")
    assert "<Figure size" in kernel.value("told")
    reminder, cell = run.reply["payload"][0]["text"].split("\n\n", 1)
    assert reminder.startswith("# This repeats the agent's work. First load the data")
    assert cell == kernel.value("tool.source")


def test_an_open_record_says_once_that_the_tool_is_allowed(kernel):
    run = kernel.run("with askcard.Session(): askcard.python_tool()('x = 1')")
    card = kernel.card()
    card.submit(APPROVE | {"always": True})
    assert card.record()["text/html"].count("Allowed for the session") == 1
    run.ok()


def test_it_shows_work_and_repeats_no_words_and_calls_nothing_declined(kernel):
    run = kernel.run("""def agent(message):
    while not os.path.exists("go"): time.sleep(0.02)
    yield "Here is the plot."
    display(HTML("<b>plot</b>"))
    yield "\\n\\nWhich store?\\n\\nA. SQLite\\nB. Postgres"
askcard.Session().chat(agent, "Go", until="user")""")
    kernel.wait_until(lambda: "Thinking…" in shown(run))
    (kernel.folder / "go").touch()
    card = kernel.card()
    assert "Here is the plot" not in str(card.showing["request"])
    assert "Here is the plot" in shown(run)
    assert "Thinking" not in shown(run)
    card.decline("Use CSV")
    kernel.card().decline()
    assert "Said something else" in shown(run.ok())
    assert "Finished" in shown(run)
    assert "declined" not in str(run.displays).lower()
