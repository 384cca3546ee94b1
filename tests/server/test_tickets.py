"""The tools and their tickets, with a future in the place of each card."""

import asyncio
import functools

import pytest
from mcp import Client

from askcard import CannotAsk, InvalidRequest
from askcard.server import stdio, tickets, tools

WHY = [{"question": "Why?"}]
ANSWER = {"outcome": "submitted", "text": "Because."}


@pytest.fixture
def cards(jupyter, monkeypatch):
    opened = []

    async def show(_notebook, _call):
        opened.append(asyncio.get_running_loop().create_future())
        return await opened[-1]

    jupyter.run("a.ipynb")
    monkeypatch.setattr(tickets, "ask_in_kernel", show)
    monkeypatch.setattr(tools, "tickets", tickets.Tickets())
    tools.tickets.wait_seconds = 0
    return opened


def in_a_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@in_a_loop
async def test_a_repeated_call_joins_its_card_and_gets_an_answer_given_in_between(jupyter, cards):
    calls = [tools.ask_user(WHY, name) for name in ("", "a", "a.ipynb")]
    (ticket,) = {result["ticket"] for result in await asyncio.gather(*calls)}
    (card,) = cards
    card.set_result(ANSWER)
    jupyter.pages["/api/sessions"].clear()  # the person has closed the notebook since
    answer = {**ANSWER, "notebook": "/home/ada/a.ipynb"}
    assert await tools.ask_user(WHY) == answer
    assert await tools.wait_for_answer(ticket) == answer
    jupyter.run("a.ipynb")
    assert (await tools.ask_user(WHY))["ticket"] != ticket  # once heard, it is a new question


@in_a_loop
async def test_another_notebook_or_agent_gets_a_card_of_its_own(jupyter, cards):
    jupyter.run("b.ipynb")
    await tools.ask_user(WHY, "a")
    await tools.ask_user(WHY, "b")
    tools.client_name.set("Another agent")
    await tools.ask_user(WHY, "a")
    assert len(cards) == 3


@in_a_loop
async def test_a_card_that_failed_is_no_answer_and_can_be_asked_again(cards):
    first = await tools.ask_user(WHY)
    cards[0].set_exception(CannotAsk("The tab was closed."))
    await asyncio.sleep(0)
    assert (await tools.ask_user(WHY))["ticket"] != first["ticket"]
    with pytest.raises(CannotAsk, match=r"^Not answered\. The tab"):
        await tools.wait_for_answer(first["ticket"])


@in_a_loop
async def test_the_last_call_to_be_cancelled_closes_the_card(cards):
    ticket = (await tools.ask_user(WHY))["ticket"]
    tools.tickets.wait_seconds = 60
    calls = [asyncio.create_task(tools.wait_for_answer(ticket)) for _ in range(2)]
    await asyncio.sleep(0)
    for call in calls:
        assert not cards[0].cancelled()
        call.cancel()
        await asyncio.wait([call])
    with pytest.raises(CannotAsk, match="cancelled"):
        await tools.wait_for_answer(ticket)
    assert cards[0].cancelled()


@in_a_loop
async def test_a_faulty_call_disturbs_no_notebook(cards):
    with pytest.raises(InvalidRequest, match="questions"):
        await tools.ask_user([])
    with pytest.raises(InvalidRequest, match="action"):
        await tools.request_approval(" ")
    with pytest.raises(InvalidRequest, match="'card-0' is unknown"):
        await tools.wait_for_answer("card-0")
    assert not cards
    for number in range(tickets.MAX_OPEN_CARDS):
        await tools.ask_user([f"Why {number}?"])
    with pytest.raises(InvalidRequest, match="open already"):
        await tools.ask_user(WHY)


APPROVED = {"outcome": "approved", "text": "pay: Approved.", "args": {}}


@in_a_loop
async def test_identical_approvals_in_flight_together_get_a_card_each(cards):
    tools.tickets.wait_seconds = 60
    calls = [asyncio.create_task(tools.request_approval("pay")) for _ in range(2)]
    while len(cards) < 2:
        await asyncio.sleep(0.01)
    cards[0].set_result(APPROVED)
    cards[1].set_result({"outcome": "declined", "text": "pay: Rejected."})
    assert sorted(each["outcome"] for each in await asyncio.gather(*calls)) == [
        "approved",
        "declined",
    ]


@in_a_loop
async def test_an_approval_is_handed_out_once(cards):
    ticket = (await tools.request_approval("pay"))["ticket"]
    cards[0].set_result(APPROVED)
    await asyncio.sleep(0)
    assert (await tools.request_approval("pay"))["outcome"] == "approved"
    with pytest.raises(InvalidRequest, match="good for one run"):
        await tools.wait_for_answer(ticket)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [("request_approval", {"action": "Bash"}), ("ask_user", {"questions": WHY})],
)
@in_a_loop
async def test_an_unknown_argument_is_refused_and_not_dropped(cards, tool, arguments):
    async with Client(stdio.make_server()) as client:
        result = await client.call_tool(tool, {**arguments, "command": "rm -r data"})
    assert (result.is_error, cards) == (True, [])
    assert "has no argument 'command'" in result.content[0].text
