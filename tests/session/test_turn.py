"""A turn knows its host only by the protocol."""

from askcard import CannotAsk, Question, Request, Session, parse_reply
from askcard.session.session import start_turn
from tests.support.prompts import prompt_for

REQUEST = Request([Question("Colour?", options=["Red", "Blue"])])


class FakeHost:
    def __init__(self, line):
        self.line, self.records = line, []
        self.leave_record = lambda prompt, response, note: self.records.append(response)

    def check(self):
        if self.line is None:
            raise CannotAsk("nobody is here")

    async def ask(self, pending, *, blocking):
        pending.settle(parse_reply(pending.request, self.line))


def ask(host, **keywords):
    turn = start_turn(Session(**keywords), prompt_for(REQUEST))
    turn.host = host
    return turn.run()


def test_the_host_answers_once_and_then_only_shows_the_replay(log):
    first, second = FakeHost("b"), FakeHost("a")
    assert ask(first, record=log).value == ask(second, record=log).value == "Blue"
    assert (first.records, [record.source for record in second.records]) == ([], ["replay"])


def test_a_host_that_cannot_ask_shows_what_policy_decided():
    host = FakeHost(None)
    assert ask(host, unattended="skip").outcome == "not_asked"
    assert [record.outcome for record in host.records] == ["not_asked"]
