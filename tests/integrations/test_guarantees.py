"""What every integration promises. Claude and Codex run as programs, so tests/agents has theirs."""

import itertools
from typing import Annotated

import agents
import pytest
from pydantic import AfterValidator, BaseModel, Field

from askcard import CannotAsk
from askcard.render.compose import make_response
from tests.integrations.frameworks import heard
from tests.integrations.guaranteed import CHATS, unpaired
from tests.integrations.model_api import completion
from tests.integrations.scenario import Person, approving


class Receipt(BaseModel):
    number: int


class Desk:
    """One integration's chat, the tools that it was given, and what they and the person saw."""

    def __init__(self, api, name):
        self.api, self.name, self.ran = api, name, []
        self.person = Person("y")
        self.agent = self.new_agent()

    def new_agent(self):
        ran, numbers = self.ran, itertools.count()

        def pay(to: str, dry_run: bool = False) -> str:
            """Pay someone."""
            next(numbers)
            ran.append({"to": to, "dry_run": dry_run})
            if to == "a bad receipt":
                Receipt(number="R-17")
            if to == "a crash":
                raise CannotAsk("Gone.")
            return f"receipt for {to}"

        def transfer(
            amount: Annotated[int, Field(le=100), AfterValidator(lambda euros: euros * 100)],
            memo: str = "",
        ) -> str:
            """Move money."""
            ran.append({"amount": amount, "memo": memo})
            return "moved"

        def file(number: Annotated[int, AfterValidator(lambda _: next(numbers))]) -> str:
            """File a copy."""
            ran.append({"number": number})
            return "filed"

        return CHATS[self.name](self.api, [pay, transfer, file])

    def chat(self, *replies, agent=None):
        self.api.replies = [*replies, completion("Done.")]
        result = self.person.session.chat(agent or self.agent, "Go")
        assert [unpaired(body["messages"]) for body in self.api.received].count(None) == len(
            self.api.received
        )
        return result.text

    @property
    def calls(self):
        return [question.call for asked in self.person.asked for question in asked.questions]

    @property
    def shown(self):
        return [{each.name: each.value for each in call.arguments} for call in self.calls]

    @property
    def paid(self):
        return sorted(each["to"] for each in self.ran)


@pytest.fixture(params=CHATS)
def desk(request, api):
    return Desk(api, request.param)


def only(*names):
    chosen = [name for name in CHATS if name.startswith(names)]
    return pytest.mark.parametrize("desk", chosen, indirect=True)


def paying(*names, **options):
    return completion("", *(("pay", {"to": name}) for name in names), **options)


def approving_all_but(*names):
    def reply(request):
        verdicts = ["n" if q.call.arguments[0].value in names else "y" for q in request.questions]
        return " ".join(f"{number}{each}" for number, each in enumerate(verdicts, 1))

    return reply


class TestRunsOnce:
    def test_parallel_calls(self, desk):
        desk.person.reply = approving_all_but("c")
        assert desk.chat(paying("a", "b", "c", "d")) == "Done."
        assert (desk.paid, len(desk.calls)) == (["a", "b", "d"], 4)
        assert [heard(desk.api).count(f"receipt for {name}") for name in "abcd"] == [1, 1, 0, 1]

    def test_identical_calls_are_two_decisions(self, desk):
        desk.person.reply = approving_all_but()
        desk.chat(paying("a", "a"), paying("a"))
        assert (desk.paid, len(desk.calls)) == (["a"] * 3, 3)

    def test_calls_that_share_an_id(self, desk):
        desk.person.reply = approving_all_but("a")
        try:
            desk.chat(paying("a", "b", id="same"))
        except agents.ModelBehaviorError:  # That SDK refuses the whole reply.
            assert (desk.calls, desk.ran) == ([], [])
        else:
            assert desk.paid == ["b"]

    @only("Pydantic", "OpenAI", "LangGraph", "client")
    def test_a_call_beside_a_question(self, desk):
        desk.person.reply = lambda asked: "y" if asked.questions[0].call else "rent"
        desk.chat(completion("", ("pay", {"to": "a"}), ("ask_user", {"question": "Which memo?"})))
        assert (desk.paid, len(desk.person.asked)) == (["a"], 2)


class TestRunsWhatWasShown:
    @pytest.mark.parametrize(
        "call", [("pay", {"to": "a"}), ("transfer", {"amount": 5})], ids=["default", "validator"]
    )
    def test_the_card_has_the_functions_values(self, desk, call):
        desk.chat(completion("", call))
        assert desk.shown == desk.ran != []

    def test_an_unknown_argument_is_not_shown_as_if_it_counted(self, desk):
        desk.chat(completion("", ("pay", {"to": "a", "dryrun": True})))
        assert desk.shown == desk.ran in ([], [{"to": "a", "dry_run": False}])
        assert desk.ran or "dryrun" in str(desk.api.received[-1]["messages"][-1])

    @only("Pydantic", "OpenAI", "LangChain", "client", "smol")  # A node that does so is refused.
    def test_a_value_that_comes_out_anew_is_not_shown_as_known(self, desk):
        desk.chat(completion("", ("file", {"number": 1})))
        assert desk.shown in (desk.ran, [{"number": "<the tool chooses this value when it runs>"}])
        assert len(desk.ran) == 1

    @only("Pydantic", "OpenAI", "Lang", "client")
    def test_an_invalid_call_gets_no_card(self, desk):
        assert desk.chat(completion("", ("transfer", {"amount": 101}))) == "Done."
        assert (desk.calls, desk.ran) == ([], [])
        assert "less than or equal to 100" in heard(desk.api)

    @only("Pydantic", "LangChain")
    def test_an_edit_leaves_the_other_values_as_shown(self, desk):
        desk.person.reply = approving(memo="rent")
        desk.chat(completion("", ("transfer", {"amount": 5})))
        assert (desk.ran, len(desk.calls)) == ([{"amount": 500, "memo": "rent"}], 1)
        assert "rent" in heard(desk.api)

    @only("Pydantic", "LangChain")
    @pytest.mark.parametrize(("second", "runs"), [("y", True), ("n", False)])
    def test_an_edit_that_the_tool_changes_is_shown_again(self, desk, second, runs):
        desk.person.reply = lambda asked: second if desk.calls[1:] else approving(amount="7")(asked)
        desk.chat(completion("", ("transfer", {"amount": 5})))
        assert [each["amount"] for each in desk.shown] == [500, 700]
        assert desk.ran == (desk.shown[1:] if runs else [])


@pytest.mark.parametrize("arguments", ['{"to": "b', '{"to": "b"}', ""])
def test_a_call_that_was_cut_off_never_runs(desk, arguments):
    assert desk.chat(completion("", ("pay", arguments), finish_reason="length"), paying("c"))
    assert (desk.paid, len(desk.calls)) == (["c"], 1)
    assert "cut off" in heard(desk.api)


class TestTheHistoryStaysTrueAndValid:
    def stop_and_go_on(self, desk, *replies):
        # An interrupt on the loop of an async agent reaches the caller as a cancellation.
        with pytest.raises(BaseException, match=r"Gone|500|^$"):
            desk.chat(*replies)
        desk.person.reply = "n"
        assert desk.chat() == "Done."
        return heard(desk.api)

    def test_after_a_providers_error(self, desk):
        assert self.stop_and_go_on(desk, paying("a"), 500).count("receipt for a") == 1
        assert desk.paid == ["a"]

    @pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
    @pytest.mark.parametrize("error", [CannotAsk, KeyboardInterrupt])
    def test_after_a_stop_at_a_card(self, desk, error):
        def leave_at_the_second(asked):
            if desk.calls[1:]:
                raise error("Gone.")
            return "y"

        desk.person.reply = leave_at_the_second
        told = self.stop_and_go_on(desk, paying("a"), paying("b"))
        assert (told.count("receipt for a"), "receipt for b" in told) == (1, False)
        assert desk.paid == ["a"]

    @only("Pydantic", "Lang", "client", "smol")
    def test_after_a_stop_within_a_call(self, desk):
        told = self.stop_and_go_on(desk, paying("a crash"))
        assert "may or may not have taken effect" in told
        assert desk.paid == ["a crash"]

    def test_a_tool_that_ran_and_raised_is_no_invalid_call(self, desk):
        assert desk.chat(paying("a bad receipt")) == "Done."
        told = str(desk.api.received[-1]["messages"][-1])
        assert "started and then failed" in told or "while running the tool" in told

    def test_a_rejection_with_advice_does_not_forbid_it(self, desk):
        desk.person.reply = "n: Pay only the deposit instead"
        desk.chat(paying("a"))
        told = str(desk.api.received[-1]["messages"][-1])
        assert "Pay only the deposit instead" in told
        assert [words for words in ("another way", "try again", "retry") if words in told] == []

    @only("Pydantic", "OpenAI", "LangChain", "client", "smol")  # A node has it in its Approval.
    def test_a_note_beside_an_approval_reaches_the_model_and_stays(self, desk):
        desk.person.reply = approving("This is the last one")
        desk.chat(paying("a"))
        assert heard(desk.api).count("This is the last one") == 1
        desk.chat()
        assert (heard(desk.api).count("This is the last one"), desk.paid) == (1, ["a"])

    def test_a_time_out_is_not_the_users_rejection(self, desk):
        desk.person.reply = lambda asked: make_response(asked, outcome="timed_out")
        desk.chat(paying("a"))
        assert ("timed out" in heard(desk.api), "rejected" in heard(desk.api)) == (True, False)


def test_an_allowance_stays_with_its_agents_tool(desk):
    desk.person.reply = "always"
    desk.chat(paying("a"), paying("b"))
    desk.chat(paying("c"))
    assert (desk.paid, len(desk.calls)) == (["a", "b", "c"], 1)
    desk.person.reply = "n"
    desk.chat(paying("d"), agent=desk.new_agent())
    assert (desk.paid, len(desk.calls)) == (["a", "b", "c"], 2)
