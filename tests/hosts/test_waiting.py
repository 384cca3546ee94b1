"""Waiting in real kernels, from every kind of caller."""

import pytest

WAYS = {
    "blocking": "r = askcard.ask(Q{})",
    "async": "r = await askcard.ask_async(Q{})",
    "blocking-in-async-cell": "await asyncio.sleep(0)\nr = askcard.ask(Q{})",
    "blocking-in-task": "async def f(): return askcard.ask(Q{})\nr, = await asyncio.gather(f())",
    "worker": "r = ThreadPoolExecutor().submit(lambda: askcard.ask(Q{})).result()",
    "worker-in-with": (
        "with ThreadPoolExecutor() as pool: r = pool.submit(lambda: askcard.ask(Q{})).result()"
    ),
    "worker-awaited": "r = await asyncio.to_thread(lambda: askcard.ask(Q{}))",
    "worker-awaited-in-with": (
        "with ThreadPoolExecutor() as pool:\n"
        "    r = await asyncio.get_running_loop().run_in_executor(pool, lambda: askcard.ask(Q{}))"
    ),
    "worker-blocking-async-cell": (
        "await asyncio.sleep(0)\nr = ThreadPoolExecutor().submit(lambda: askcard.ask(Q{})).result()"
    ),
    "async-in-worker": (
        "r = ThreadPoolExecutor().submit(lambda: asyncio.run(askcard.ask_async(Q{}))).result()"
    ),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


@every_way
def test_later_cells_wait_and_then_run_in_order(any_kernel, way):
    first = any_kernel.run(way.format("") + "\norder = []; print(r.value)")
    later = [any_kernel.run(f"order.append({n}); print(order)") for n in range(2)]
    card = any_kernel.card()
    later.append(any_kernel.run("order.append(2); print(order)"))
    for text in ("a", "ab", "abc"):
        card.type(text)
    assert card.run is first
    assert not any(run.outputs for run in later)
    card.submit(1)
    assert first.ok().stdout == "blue\n"
    assert [run.ok().stdout for run in later] == ["[0]\n", "[0, 1]\n", "[0, 1, 2]\n"]


@every_way
def test_an_interrupt_raises_and_cancels_the_card_and_the_queued_cells(any_kernel, way):
    cell = any_kernel.run(way.format(""))
    card = any_kernel.card()
    queued = any_kernel.run("print('must not run')")
    card.type("half an answer")
    any_kernel.interrupt()
    assert cell.error.startswith(("KeyboardInterrupt", "CancelledError"))
    assert card.record()["text/plain"].startswith("Cancelled")
    assert card.state["endings"][0]["keep_draft"]
    assert queued.done().reply["status"] == "aborted"
    any_kernel.wait_until(lambda: card.comm_id not in any_kernel.states)


@every_way
def test_a_timeout_picks_nothing(any_kernel, way):
    cell = any_kernel.run(way.format(", timeout=0.05") + "\nprint(r.outcome, r.value)")
    card = any_kernel.card()
    assert cell.ok().stdout == "timed_out None\n"
    any_kernel.wait_for_idle(card.submit(0))
    assert any_kernel.value("r.outcome") == "timed_out"
    assert card.record()["text/plain"].startswith("Timed out")


def test_a_blocking_ask_in_an_async_cell_raises_keyboard_interrupt_once(any_kernel):
    cell = any_kernel.run(
        "await asyncio.sleep(0)\n"
        "try: askcard.ask(Q)\n"
        "except KeyboardInterrupt: await asyncio.sleep(0.05); print('went on')"
    )
    any_kernel.card().type("x")
    any_kernel.interrupt()
    assert cell.ok().stdout == "went on\n"


def test_an_interrupt_also_cancels_the_asks_that_a_pool_has_queued(any_kernel):
    cell = any_kernel.run(
        "with ThreadPoolExecutor(1) as pool:\n"
        "    [job.result() for job in [pool.submit(askcard.ask, Q) for _ in range(2)]]"
    )
    any_kernel.card().type("x")
    any_kernel.interrupt()
    assert cell.error.startswith("KeyboardInterrupt")
    assert any_kernel.card().record()["text/plain"].startswith("Cancelled")


@pytest.mark.parametrize(
    "code",
    [
        "rs = await asyncio.gather(*(askcard.ask_async(f'Name {n}?') for n in range(3)))",
        "rs = list(ThreadPoolExecutor(3).map(askcard.ask, [f'Name {n}?' for n in range(3)]))",
    ],
    ids=["tasks", "threads"],
)
def test_several_asks_at_once_get_their_own_answers(any_kernel, code):
    cell = any_kernel.run(code + "\nprint([r.value for r in rs])")
    cards = [any_kernel.card() for _ in range(3)]
    for card in reversed(cards):
        assert card.run is cell
        card.submit(card.questions[0][:-1])
    assert cell.ok().stdout == "['Name 0', 'Name 1', 'Name 2']\n"


BACKGROUND = """
go = asyncio.Event()
async def later():
    await go.wait()
    return await askcard.ask_async(Q)
task = asyncio.create_task(later())
"""


def test_a_background_task_asks_under_the_cell_that_started_it(any_kernel):
    starter = any_kernel.run(BACKGROUND).ok()
    latest = any_kernel.run("go.set()").ok()
    card = any_kernel.card()
    # Before 6.29 a task knows no cell, so the card goes where its print would.
    tasks_know_their_cell = any_kernel.value("__import__('ipykernel').version_info >= (6, 29)")
    assert card.run is (starter if tasks_know_their_cell else latest)
    assert any_kernel.value("1 + 1") == 2  # other cells run meanwhile
    card.submit(0)
    assert any_kernel.run("print((await task).value)").ok().stdout == "red\n"


def test_an_interrupt_of_an_idle_kernel_cancels_a_background_ask(any_kernel):
    any_kernel.run(BACKGROUND + "go.set()").ok()
    card = any_kernel.card()
    # The handler goes in on a tick of the idle loop, so wait for one from the inside.
    listening = any_kernel.run(
        "async def tell():\n"
        "    await asyncio.sleep(0)\n"
        "    while signal.getsignal(signal.SIGINT) is signal.SIG_IGN: await asyncio.sleep(0.01)\n"
        "    print('listening', flush=True)\n"
        "teller = asyncio.create_task(tell())"
    )
    any_kernel.wait_until(lambda: listening.stdout)
    any_kernel.interrupt()
    assert card.record()["text/plain"].startswith("Cancelled")
    assert any_kernel.value("task.cancelled()")


def test_a_thread_goes_on_waiting_as_its_cell_ends_and_others_come(any_kernel):
    starter = any_kernel.run(
        "job = ThreadPoolExecutor().submit(askcard.ask, Q)\n"
        "release = threading.Event(); key = ipywidgets.Widget()\n"
        "key.on_msg(lambda *_: release.set())\n"
        "print(key.model_id, flush=True); release.wait(); key.close()"
    )
    card = any_kernel.card()
    queued = [any_kernel.run(f"print({n})") for n in range(5)]
    card.type("while the main thread is blocked")
    key = any_kernel.wait_until(lambda: starter.stdout.strip())
    any_kernel.send("comm_msg", {"comm_id": key, "data": {"method": "custom", "content": {}}})
    assert [run.ok().stdout for run in queued] == [f"{n}\n" for n in range(5)]
    card.submit(1)
    assert any_kernel.value("job.result().value") == "blue"


def test_running_a_cell_again_closes_its_cards(any_kernel):
    code = "task = asyncio.create_task(askcard.ask_async(Q)); card = askcard.Card(Q); card"
    any_kernel.run(code, cell_id="same").ok()
    cards = [any_kernel.card(load=False), any_kernel.card(load=False)]
    any_kernel.run("pass", cell_id="same").ok()
    assert [card.record()["text/plain"].split()[0] for card in cards] == ["Cancelled"] * 2
    assert any_kernel.value("task.result().outcome, card.response.outcome") == ("cancelled",) * 2


@pytest.mark.parametrize("way", ["blocking", "async", "worker"])
def test_other_widgets_and_info_requests_are_served_meanwhile(any_kernel, way):
    made = any_kernel.run(
        "slider = ipywidgets.IntSlider(); print(slider.model_id)\n"
        "slider.observe(lambda change: setattr(slider, 'description', str(change.new)), 'value')"
    )
    slider = made.ok().stdout.strip()
    cell = any_kernel.run(WAYS[way].format("") + "\nprint(slider.value)")
    card = any_kernel.card()
    update = {"method": "update", "state": {"value": 7}}
    any_kernel.wait_for_idle(any_kernel.send("comm_msg", {"comm_id": slider, "data": update}))
    assert any_kernel.states[slider]["description"] == "7"
    for request in ("kernel_info_request", "comm_info_request"):
        msg_id = any_kernel.send(request, {})
        any_kernel.wait_until(lambda msg_id=msg_id: msg_id in any_kernel.replies)
    card.submit(0)
    assert cell.ok().stdout == "7\n"
    any_kernel.run("slider.layout.close(); slider.style.close(); slider.close()").ok()


def test_a_widget_callback_can_ask(any_kernel):
    made = any_kernel.run(
        "w = ipywidgets.Widget(); got = []; print(w.model_id)\n"
        "w.on_msg(lambda *_: got.append(askcard.ask(Q).value))"
    )
    click = {"comm_id": made.ok().stdout.strip(), "data": {"method": "custom", "content": {}}}
    handling = any_kernel.follow(any_kernel.send("comm_msg", click))
    card = any_kernel.card()
    assert card.run is handling
    card.submit(1)
    assert any_kernel.value("got, w.close()")[0] == ["blue"]


def test_only_the_first_submission_counts(any_kernel):
    cell = any_kernel.run("a = askcard.ask(Q); b = askcard.ask(Q); print(a.value, b.value)")
    first = any_kernel.card()
    first.submit(0)
    first.submit(1)
    first.decline()
    any_kernel.card().submit("green")
    assert cell.ok().stdout == "red green\n"


def test_a_wrong_type_is_refused_and_the_wait_goes_on(any_kernel):
    cell = any_kernel.run("print(askcard.ask('Threshold?', type=float, min=0, max=1).value * 2)")
    card = any_kernel.card()
    any_kernel.wait_for_idle(card.submit("1.5"))
    assert any_kernel.sent_to_comm[card.comm_id][0]["problems"] == ["Enter a number from 0 to 1."]
    card.submit("0.25")
    assert cell.ok().stdout == "0.5\n"


def test_an_interrupt_reaches_through_another_widgets_slow_callback(any_kernel):
    made = any_kernel.run(
        "w = ipywidgets.Widget(); print(w.model_id)\n"
        "w.on_msg(lambda *_: print('in', flush=True) or threading.Event().wait())"
    )
    click = {"comm_id": made.ok().stdout.strip(), "data": {"method": "custom", "content": {}}}
    cell = any_kernel.run("askcard.ask(Q)")
    any_kernel.card()
    handling = any_kernel.follow(any_kernel.send("comm_msg", click))
    any_kernel.wait_until(lambda: handling.stdout)
    any_kernel.interrupt()
    assert cell.error.startswith("KeyboardInterrupt")
    any_kernel.run("w.close()").ok()


def test_closing_the_widget_from_outside_ends_the_wait(any_kernel):
    any_kernel.run("task = asyncio.create_task(askcard.ask_async(Q))").ok()
    any_kernel.card()
    closing = any_kernel.run("ipywidgets.Widget.close_all(); print((await task).outcome)")
    assert closing.ok().stdout == "cancelled\n"


def test_an_answer_is_kept_though_its_task_is_cancelled_before_it_resumes(any_kernel):
    any_kernel.run("s = askcard.Session(); task = asyncio.create_task(s.ask_async(Q))").ok()
    background = any_kernel.card()
    cell = any_kernel.run("askcard.ask(Q); task.cancel()")
    blocking = any_kernel.card()
    background.submit("my own words")
    blocking.submit(0)
    cell.ok()
    assert any_kernel.value("[r.value for r in s.history]") == ["my own words"]


@pytest.mark.parametrize("way", ["blocking", "worker"])
def test_the_card_shows_through_captured_output(any_kernel, way):
    cell = any_kernel.run(
        f"%%capture hidden\nprint('before')\n{WAYS[way].format('')}\nprint('after')"
    )
    card = any_kernel.card()
    card.submit(1)
    assert cell.ok().stdout == ""
    assert card.record()["text/plain"].startswith("Answered")
    assert any_kernel.value("r.value, hidden.stdout") == ("blue", "before\nafter\n")


@pytest.mark.parametrize("way", ["blocking", "async", "worker"])
def test_a_wait_leaves_the_end_of_the_cell_to_the_cell(any_kernel, way):
    """matplotlib shows and closes its figures at `post_execute`."""
    cell = any_kernel.run(
        "def flush(): print('flushed')\n"
        "get_ipython().events.register('post_execute', flush)\n"
        f"{WAYS[way].format('')}\nprint('drawn')"
    )
    card = any_kernel.card()
    sending = any_kernel.follow(card.submit(0))
    any_kernel.wait_for_idle(sending.msg_id)
    assert cell.ok().stdout + sending.stdout == "drawn\nflushed\n"
    any_kernel.run("get_ipython().events.unregister('post_execute', flush)").ok()
    assert any_kernel.value("'trigger' not in vars(get_ipython().events)")


def test_a_callback_knows_its_widget(any_kernel):
    made = any_kernel.run(
        "from askcard.hosts.notebook.kernel import find_kernel\n"
        "w = ipywidgets.Button(description='Train', icon='play'); print(w.model_id)\n"
        "names = [find_kernel().cell.widget]\n"
        "w.on_click(lambda _: names.append(find_kernel().cell.widget))"
    )
    data = {"method": "custom", "content": {"event": "click"}}
    click = {"comm_id": made.ok().stdout.strip(), "data": data}
    any_kernel.wait_for_idle(any_kernel.send("comm_msg", click))
    cell = any_kernel.run("askcard.ask(Q); w.layout.close(); w.style.close(); w.close()")
    card = any_kernel.card()
    any_kernel.wait_for_idle(any_kernel.send("comm_msg", click))
    card.submit(0)
    cell.ok()
    assert any_kernel.value("names") == ["", "Button:Train:play", "Button:Train:play"]
