"""A kernel's channels keep no order among each other."""

import asyncio
import json

import pytest

from askcard.server.connection import _Connection


class Socket:
    """Answers each request on these channels, in this order."""

    def __init__(self, channels):
        self.channels, self.messages = channels, asyncio.Queue()

    async def read_message(self):
        return await self.messages.get()

    def write_message(self, text):
        for channel in self.channels:
            is_status = channel == "iopub"
            message = {
                "channel": channel,
                "header": {"msg_type": "status" if is_status else "execute_reply", "session": "k"},
                "parent_header": json.loads(text)["header"],
                "content": {"execution_state": "busy"} if is_status else {"status": "ok"},
            }
            self.messages.put_nowait(json.dumps(message))


@pytest.mark.parametrize("channels", [("iopub", "shell"), ("shell", "iopub")])
def test_the_reply_is_heard_before_or_after_the_status(channels, monkeypatch):
    monkeypatch.setattr("askcard.server.connection._IMPORT_SECONDS", 5)

    async def start():
        connection = _Connection(None, Socket(channels), "agent")
        return await connection._start_listener()  # noqa: SLF001

    assert asyncio.run(start()) is None  # it raises CannotAsk if it has missed the reply
