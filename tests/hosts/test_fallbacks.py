"""Where a card cannot work, the caller learns why at once, or is asked in plain text."""

import pytest

from tests.support.kernel import WIDGET_VIEW

ASK = "askcard.ask('Which?', options=['red', 'blue']{})"
IMPATIENT = "from askcard.hosts.notebook import loading; loading.LOAD_SECONDS = 0.3"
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
    assert kernel.type_line("") == kernel.type_line("b") == "Which? (red, blue) > "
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


def test_an_empty_line_as_from_escape_takes_no_recommendation(kernel):
    cell = kernel.run(
        f"{IMPATIENT}\nbest = askcard.Option('red', recommended=True)\n"
        "colour = askcard.Question('Which?', options=[best, 'blue'])\n"
        "r = askcard.ask([colour, 'Name?'])"
    )
    assert kernel.type_line("") == "1. Which? (red, blue) 2. Name? > "
    kernel.type_line("1B 2: navy")
    cell.ok()
    assert kernel.value("r.values") == {0: "blue", 1: "navy"}


def on_a_server(kernel):
    """Makes it a notebook's kernel, with short limits."""
    kernel.run(
        f"{IMPATIENT}; loading.NEW_PAGE_LOAD_SECONDS = 0.3\n"
        "import os; os.environ['JPY_SESSION_NAME'] = 'a.ipynb'"
    ).ok()


def test_with_no_page_the_card_waits_for_one_and_says_so(kernel):
    on_a_server(kernel)
    cell = kernel.run(f"print({ASK.format('')}.value)")
    card = kernel.card(load=False)
    kernel.wait_until(lambda: kernel.unknown_comms >= 2)
    assert "waiting for a page" in cell.displays[-1]["text/plain"]
    card.tell({"type": "loaded"})
    kernel.wait_until(lambda: cell.displays[-1] == {"text/plain": ""})
    card.submit(1)
    assert cell.ok().stdout == "blue\n"
    assert kernel.value("len(get_ipython().kernel.comm_manager.comms)") == 0


def test_a_page_that_is_there_and_draws_no_card_is_asked_in_plain_text(kernel):
    on_a_server(kernel)
    kernel.page = kernel.client.session.session
    cell = kernel.run(f"r = {ASK.format('')}")
    kernel.wait_until(lambda: "did not load the card" in cell.stdout)
    kernel.type_line("b")
    cell.ok()
    assert kernel.value("r.value") == "blue"


def test_a_prompt_whose_page_is_replaced_gives_way_to_the_new_page(kernel):
    on_a_server(kernel)
    kernel.run("from askcard.hosts.notebook import prompting as p; p.CALL_SECONDS = 0.1").ok()
    kernel.page = kernel.client.session.session
    cell = kernel.run(f"p.LATE_SECONDS = 0.3; r = {ASK.format('')}")
    kernel.wait_until(lambda: "B. blue" in cell.stdout)
    kernel.page = "opened later"
    assert cell.error.startswith("CannotAsk: No card can be shown")


def test_another_page_that_draws_no_card_gets_no_prompt_that_it_could_not_see(kernel):
    on_a_server(kernel)
    kernel.page = "opened later"
    error = kernel.run(ASK.format("")).error
    assert error.startswith("CannotAsk: No card can be shown")
    assert "run the cell again" in error
