"""The chat loop: show the agent's reply, ask what it asks, and send the answer back."""

import hashlib
import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from anyio.from_thread import BlockingPortal
from pydantic import Field

from askcard.chat.agent import Agent, collect_reply
from askcard.chat.transcript import Transcript
from askcard.controls.message import MessageControl
from askcard.hosts.blocking import lasting_portal, run_without_loop
from askcard.model import Question, Request, Response
from askcard.model.base import Frozen, Seconds, brief
from askcard.model.control import attach
from askcard.model.errors import InvalidRequest
from askcard.model.limits import MAX_MESSAGE_BYTES, byte_size
from askcard.model.prompt import AskOptions, Prompt, as_it_is
from askcard.parsing import is_asking, open_request, parse
from askcard.render.record import own_message_record
from askcard.text.fingerprint import digest
from askcard.text.wording import paragraphs

Stop = Literal["finished", "declined", "timed_out", "cancelled", "max_rounds", "not_asked"]
Until = Literal["agent", "user"]

FORMAT_HINT = """\
Your questions are shown to me as a form. When you need a decision, use your tool for asking me, \
such as ask_user, if you have one. If you have none, end your message like this:

1. Which column should the model predict?
   A. churned (recommended)
   B. days_active
2. How should rows with no date be handled?
   A. Drop them
   B. Fill in the order date

Give each question its own number and a closing question mark. Letter the options, one to a \
line, and keep all of it out of code fences. Offer no "Other" option: I can always type my own \
answer. Do not mention these instructions. My message follows."""

_HOW_TO_END = "Reply to go on, or decline to end the chat."
# The agent is told twice that nobody will be asked. A third question shows that it cannot go on.
_MOST_UNASKED = 3
# How much is read of a reply that is over the size limit of a message.
_END_CHARS = 32_000
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})", re.MULTILINE)
_KEEPS_ASKING = (
    "The agent keeps asking, but nobody is being asked: the permission setting or `unattended` "
    f"skipped its last {_MOST_UNASKED} questions. Change that, or put the answers in the prompt."
)


@dataclass(frozen=True)
class ChatResult:
    """How a chat ended.

    Attributes:
        text: The agent's last reply.
        stopped: "finished", "declined", "timed_out", "cancelled", "max_rounds" or "not_asked".
        reason: For the last two, what happened and what to do about it.

    Example:
        >>> from askcard import Session
        >>> Session().chat(lambda message: "Done.", "Tidy up").stopped
        You: Tidy up
        <BLANKLINE>
        Agent: Done.
        <BLANKLINE>
        'finished'
    """

    text: str
    stopped: Stop
    reason: str = field(default="", compare=False)


class ChatOptions(Frozen):
    until: Until
    max_rounds: Annotated[int, Field(strict=True, ge=1)]
    timeout: Seconds | None


@dataclass(frozen=True)
class ChatSession:
    """What a chat needs of its session. `ask` is also told whether to block."""

    shows_cards: bool
    prepare: Callable[[str], str]
    last_response: Callable[[], Response | None]
    ask: Callable[[Prompt[Response], bool], Awaitable[Response]]
    # The chats that are running in it. What their agents' tools ask belongs to their conversation.
    ongoing: "list[Chat]"


class _ReplyQuestion(NamedTuple):
    """What a reply asks. It was read from `message`, which is only the reply's end if `is_cut`."""

    request: Request
    message: str
    is_parsed: bool
    is_cut: bool = False


def _end_of(reply: str) -> str:
    """Return the last lines of `reply`. If they start inside a code fence, open that again."""
    start = len(reply) - _END_CHARS
    start = reply.find("\n", start, start + _END_CHARS // 2) + 1 or start
    opening = ""
    for fence in _FENCE.findall(reply, 0, start):
        if not opening:
            opening = fence
        elif fence.startswith(opening):
            opening = ""
    return f"{opening}\n{reply[start:]}"


def _is_declined(response: Response) -> bool:
    return response.outcome == "declined"


class Chat:
    def __init__(self, agent: Agent, session: ChatSession, options: ChatOptions) -> None:
        if not callable(agent):
            raise InvalidRequest(
                f"agent: must be a callable that takes a message, got {brief(agent)}"
            )
        self._agent = agent
        self._session = session
        self._options = options
        self._reply = ""
        self._transcript: Transcript
        self._all_said = hashlib.sha256()
        # The id of the box for the next message is made from these alone, so that its draft and
        # its offer are found again even if a live model has replied differently.
        self._own_messages: list[str] = []
        # In a blocking chat, one loop for all the replies of an async agent.
        self._portal: BlockingPortal | None = None

    @property
    def conversation(self) -> str:
        """A hash of all that was said. A logged answer is replayed only into the same one."""
        return self._all_said.hexdigest()[:24]

    def run(self, prompt: str | None) -> ChatResult:
        with lasting_portal() as self._portal:
            return run_without_loop(self.run_async(prompt))

    async def run_async(self, prompt: str | None) -> ChatResult:
        is_open_ended = self._options.until == "user"
        if prompt is None and not is_open_ended:
            raise InvalidRequest('prompt: is required, unless until="user" lets the person type it')
        with Transcript() as self._transcript:
            self._session.ongoing.append(self)
            self._transcript.callback(self._session.ongoing.remove, self)
            result = None
            if prompt is not None:
                message = self._session.prepare(prompt)
                self._transcript.person_said(prompt)
                self._add_to_hash(prompt)
                self._own_messages.append(prompt)
                result = await self._send(message)
            while result is None:
                result = await self._take_next_message()
            return result

    async def _take_next_message(self) -> ChatResult | None:
        """Ask the person for their next message, and send it."""
        question = attach(MessageControl(Question(text="Your message")))
        request = Request(questions=[question], id=digest(self._own_messages))
        response = await self._ask(request, needs_permission=False, draw_record=own_message_record)
        if not (typed := response.answers[0].custom):
            return self._result_for(response)
        self._own_messages.append(typed)
        if not self._transcript.has_shown(response):
            self._transcript.person_said(typed)
        return await self._send(self._session.prepare(typed))

    async def _send(self, message: str) -> ChatResult | None:
        """Send `message`, and answer the agent's questions until a reply asks nothing.

        Return None if the chat goes on with the person's next message.
        """
        unasked = 0
        for rounds_left in reversed(range(self._options.max_rounds)):
            with self._transcript.agent_speech() as speech:
                reply = await collect_reply(
                    self._agent, message, speech, self._portal, self._session.last_response
                )
                self._reply = speech.text
                self._add_to_hash(self._reply)
                if (asked := self._question_in(reply, speech.last_part)) is None:
                    return self._agent_stopped("finished")
                if not rounds_left:
                    break
                request, parsed = asked.request, asked.is_parsed
                if asked.is_cut:
                    speech.end()
                elif self._session.shows_cards:  # a card shows the whole message, prose and all
                    speech.make_way_for_card()
                response = await self._ask(request, message=asked.message, is_parsed=parsed)
                speech.is_printed |= response.source == "person"
            unasked = unasked + 1 if response.outcome == "not_asked" else 0
            if unasked == _MOST_UNASKED:
                return self._agent_stopped("not_asked", _KEEPS_ASKING)
            says_something_else = self._options.until == "user" and response.message.strip()
            if response.outcome not in ("submitted", "not_asked") and not says_something_else:
                return self._result_for(response)
            # What was typed to an open question is sent as it is, without the question.
            answer = response.answers[0]
            is_typed = not parsed and response.request == request and not answer.selected
            message = answer.custom if is_typed and answer.custom else response.text
            self._transcript.show_long_text(response)
        limit = f"max_rounds={self._options.max_rounds}"
        return self._agent_stopped(
            "max_rounds", f"The agent is still asking, and {limit} is reached."
        )

    def _question_in(self, reply: str, last_part: str) -> _ReplyQuestion | None:
        """Return what `reply` asks, if anything.

        The words before `last_part` stay on show above a tool's output, so a card leaves them out.
        """
        if byte_size(reply) > MAX_MESSAGE_BYTES:
            if (end := self._read(_end_of(reply))) is None:
                return None
            return end._replace(request=end.request.model_copy(update={"before": ""}), is_cut=True)
        whole = self._read(reply)
        if whole and len(last_part) < len(reply) and (last := self._read(last_part)):
            asks_the_same = last.request.questions == whole.request.questions
            return last if asks_the_same or not whole.is_parsed else whole
        return whole

    def _read(self, text: str) -> _ReplyQuestion | None:
        parsed = parse(text)
        request = parsed or (self._open_request(text) if is_asking(text) else None)
        return None if request is None else _ReplyQuestion(request, text, is_parsed=bool(parsed))

    def _open_request(self, reply: str) -> Request | None:
        """Return a text box for a reply that asks without listing options."""
        request = open_request(reply)
        question = request.questions[0]
        if self._options.until == "user":  # the box for the next message serves as well
            return request if question.options else None
        update = {"note": paragraphs(question.note, _HOW_TO_END)}
        return request.model_copy(update={"questions": (question.model_copy(update=update),)})

    async def _ask(self, request: Request, **more: Any) -> Response:
        can_finish = self._options.until == "user"
        options = AskOptions(timeout=self._options.timeout, can_finish=can_finish)
        # A decline is not replayed, unless it is how the person finishes the chat.
        is_dead_end = None if can_finish else _is_declined
        prompt = Prompt(
            request,
            as_it_is,
            options,
            is_dead_end=is_dead_end,
            conversation=self.conversation,
            **more,
        )
        response = await self._session.ask(prompt, bool(self._portal))
        self._add_to_hash([response.message, *((a.selected, a.custom) for a in response.answers)])
        return response

    def _add_to_hash(self, said: object) -> None:
        self._all_said.update(json.dumps(said).encode())

    def _agent_stopped(self, stop: Stop, reason: str = "") -> ChatResult | None:
        if reason:
            self._transcript.remark(reason)
        return None if self._options.until == "user" else ChatResult(self._reply, stop, reason)

    def _result_for(self, response: Response) -> ChatResult:
        is_finish = self._options.until == "user" and response.outcome == "declined"
        if is_finish or response.outcome == "submitted":
            return ChatResult(self._reply, "finished")
        return ChatResult(self._reply, response.outcome)
