from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult


class Scripted(BaseChatModel):
    """Makes each step's calls in turn, then repeats the last thing that it was sent."""

    steps: list
    received: list = []  # noqa: RUF012
    ending: dict = {}  # noqa: RUF012

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        turn = len(self.received)
        self.received.append(messages[-1])
        step = self.steps[turn] if turn < len(self.steps) else []
        calls = [
            {"name": "ask_user", "args": call, "id": f"c{turn}-{n}"} for n, call in enumerate(step)
        ]
        message = AIMessage("" if calls else messages[-1].content, tool_calls=calls)
        message.response_metadata = {} if turn else self.ending
        return ChatResult(generations=[ChatGeneration(message=message)])


def scripted(*calls):
    return Scripted(steps=[[call] for call in calls])
