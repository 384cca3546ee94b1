"""Where a card cannot work, the caller learns why at once, or is asked in plain text."""

import pytest

from tests.support.kernel import WIDGET_VIEW

ASK = "askcard.ask('Which?', options=['red', 'blue']{})"
IMPATIENT = "from askcard.hosts.notebook import waiting; waiting.LOAD_SECONDS = 0.3"
STRANGE = "del get_ipython().kernel.shell_channel_thread.manager._shell_channel_to_main.to_stream"
BROKEN = pytest.mark.parametrize(
    ("breakage", "why"),
    [(IMPATIENT, "did not load the card"), (STRANGE, "internals are not as expected")],
    ids=["front-end", "kernel"],
)


@pytest.mark.parametrize("code", ["askcard.ask(Q)", "await askcard.ask_async(Q)"])
def test_a_headless_run_cannot_ask_and_opens_no_card(any_kernel, code):
    cell = any_kernel.run(code, allow_stdin=False)
    assert cell.error.startswith("CannotAsk: Nobody can answer")
    assert "Card" in cell.error
    assert not cell.displays


@BROKEN
def test_it_says_why_and_asks_in_plain_text(kernel, breakage, why):
    kernel.run(breakage).ok()
    cell = kernel.run(f"r = {ASK.format('')}")
    kernel.type_line("")
    kernel.type_line("b")
    assert why in cell.ok().stdout
    assert "B. blue" in cell.stdout
    assert kernel.value("[r.value, r.source]") == ["blue", "person"]
    assert not any(WIDGET_VIEW in display for display in cell.displays)
    assert not kernel.states


@BROKEN
def test_plain_text_is_refused_where_input_cannot_serve(kernel, breakage, why):
    kernel.run(f"{breakage}\nfrom concurrent.futures import ThreadPoolExecutor").ok()
    kernel.run("from IPython.utils.capture import capture_output").ok()
    for code, caller in [
        (f"await {ASK.format('').replace('ask(', 'ask_async(')}", "an async ask"),
        (ASK.format(", timeout=60"), "a timeout"),
        (f"ThreadPoolExecutor().submit(lambda: {ASK.format('')}).result()", "a worker thread"),
        (f"with capture_output(): {ASK.format('')}", "output is captured"),
    ]:
        error = kernel.run(code).error
        assert error.startswith("CannotAsk")
        assert why in error
        assert caller in error


def test_a_front_end_that_has_drawn_a_card_is_never_given_up_on(kernel):
    cell = kernel.run(f"{ASK.format('')}\n{IMPATIENT}\nprint({ASK.format(', timeout=1')}.outcome)")
    kernel.card().submit(0)
    assert cell.ok().stdout == "timed_out\n"


def test_vs_code_is_given_time_to_ask_for_the_widgets_script(kernel):
    code = f"{IMPATIENT}\nprint({ASK.format(', timeout=1')}.outcome)"
    cell = kernel.run(code, cell_id="vscode-notebook-cell:/home/ada/a.ipynb#W0sZmlsZQ")
    assert cell.ok().stdout == "timed_out\n"


def test_a_card_is_answered_from_code_in_a_headless_run(kernel):
    cell = kernel.run(
        "card = askcard.Card('Which?', options=['red', 'blue']); display(card)\n"
        "card.on_response(lambda r: print(r.value, r.source)); card.respond('b');",
        allow_stdin=False,
    )
    assert cell.ok().stdout == "blue code\n"
    assert cell.displays[0]["text/plain"].startswith("Answered from code")
    assert not kernel.states


def test_a_forked_child_cannot_ask(any_kernel):
    cell = any_kernel.run(
        "import multiprocessing\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    pool.apply(askcard.confirm, ['Go?'])"
    )
    assert cell.error.startswith("CannotAsk: Nobody can answer: this is a child process")


def test_a_headless_chat_keeps_the_reply_that_it_could_not_ask(kernel):
    cell = kernel.run("askcard.Session().chat(lambda _: 'Which name?', 'Go')", allow_stdin=False)
    assert cell.error.startswith("CannotAsk")
    assert cell.displays[-1]["text/plain"] == "Agent: Which name?"
