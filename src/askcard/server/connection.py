"""Carries one call to a notebook's kernel and its reply back, over the server's websocket."""

import asyncio
import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone
from typing import Any

from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClientConnection, WebSocketClosedError, websocket_connect

from askcard.model.errors import CannotAsk
from askcard.server.notebooks import REQUEST_ERRORS, REQUEST_SECONDS, Notebook, describe_failure
from askcard.server.protocol import COMM_TARGET, HEARTBEAT_SECONDS, OutsideCall, Reply

Message = dict[str, Any]

# An expression, so that it binds no name. It is the same for every call.
_LISTEN = "__import__('askcard.server.in_kernel', fromlist=['listen']).listen()"
_IDLE_SECONDS = 5.0
_IMPORT_SECONDS = 60.0
_CLOSE_SECONDS = 0.5
# The socket also carries all that the notebook's cells display.
_MAX_MESSAGE_BYTES = 2**30
_RESTARTED = "The notebook's kernel was restarted or shut down, which closed the card."


async def ask_in_kernel(notebook: Notebook, call: OutsideCall) -> dict[str, Any]:
    """The result for the agent. Raises CannotAsk. Cancelling this closes the card."""
    session = uuid.uuid4().hex
    path = f"api/kernels/{notebook.kernel_id}/channels?session_id={session}"
    try:
        socket = await websocket_connect(
            notebook.server.request(path, websocket=True), max_message_size=_MAX_MESSAGE_BYTES
        )
    except REQUEST_ERRORS as error:
        raise CannotAsk(describe_failure(notebook.server, error)) from None
    connection = _Connection(notebook, socket, session)
    try:
        await connection.open_card(call)
        reply = await connection.wait_for_reply()
    finally:
        await connection.close()
    if reply.problem:
        raise CannotAsk(reply.problem)
    return reply.result


class _Connection:
    """The kernel messages of one call. `session` is the id that they are sent under."""

    def __init__(self, notebook: Notebook, socket: WebSocketClientConnection, session: str) -> None:
        self._notebook = notebook
        self._socket = socket
        self._session = session
        self._kernel_session: str | None = None
        self._subshell: str | None = None
        self._comm_id: str | None = None
        self._reply: Reply | None = None
        self._reading = asyncio.ensure_future(socket.read_message())

    async def open_card(self, call: OutsideCall) -> None:
        info = await self._control("kernel_info_request")
        if (language := info["language_info"]["name"]) != "python":
            raise CannotAsk(f"Cards need a Python kernel, and this notebook's runs {language}.")
        if "kernel subshells" in info.get("supported_features", ()):
            self._subshell = (await self._control("create_subshell_request"))["subshell_id"]
        await self._start_listener()
        self._comm_id = uuid.uuid4().hex
        data = {"call": json.dumps(call.model_dump())}
        opening = self._send_to_comm(
            "comm_open", self._subshell, target_name=COMM_TARGET, data=data
        )
        if not await self._read_until(_is_status("idle", opening), REQUEST_SECONDS):
            raise self._busy()
        self._delete_subshell()

    async def wait_for_reply(self) -> Reply:
        while self._reply is None:
            if not await self._read_until(lambda _: self._reply is not None, HEARTBEAT_SECONDS):
                self._send_to_comm("comm_msg")
                await self._require_kernel()
        return self._reply

    async def close(self) -> None:
        try:
            with suppress(CannotAsk):
                self._delete_subshell()
                # The server drops what it has not passed on when the socket closes.
                closing = self._send_to_comm("comm_close") if self._comm_id else ""
                await self._read_until(_is_status("idle", closing), _CLOSE_SECONDS)
        finally:
            self._socket.close()

    async def _start_listener(self) -> None:
        """Have the kernel import askcard and accept our comm."""
        content = {
            "code": _LISTEN,
            "silent": True,
            "store_history": False,
            "stop_on_error": False,
            "allow_stdin": True,  # the kernel has one flag, which a running cell's input() needs
        }
        running = self._send("shell", "execute_request", content, self._subshell)
        # If it runs after we have given up, it only starts to listen, and shows nothing.
        is_reply, is_busy = _is_reply(running), _is_status("busy", running)
        # The two come on different channels, so the reply may overtake the status.
        reply = await self._read_until(lambda each: is_busy(each) or is_reply(each), _IDLE_SECONDS)
        if reply is not None and not is_reply(reply):
            reply = await self._read_until(is_reply, _IMPORT_SECONDS)
        if reply is None or reply["content"]["status"] == "aborted":
            raise self._busy()
        if reply["content"]["status"] == "error":
            raise CannotAsk(
                "The notebook's kernel lacks askcard, or has an older one "
                f"({reply['content']['evalue']}). Ask the user to install it there."
            )

    def _busy(self) -> CannotAsk:
        why = "" if self._subshell else " Only ipykernel 7 can open a card while a cell runs."
        return CannotAsk(f"The notebook's kernel is busy.{why} Call again when it is idle.")

    def _delete_subshell(self) -> None:
        if self._subshell:
            self._send("control", "delete_subshell_request", {"subshell_id": self._subshell})
            self._subshell = None

    async def _require_kernel(self) -> None:
        """Raise CannotAsk if the server no longer knows the kernel."""
        try:
            await self._notebook.server.get(f"api/kernels/{self._notebook.kernel_id}")
        except REQUEST_ERRORS as error:
            if isinstance(error, HTTPClientError) and error.code == 404:
                raise CannotAsk(_RESTARTED) from None

    async def _control(self, msg_type: str) -> Message:
        reply = await self._read_until(
            _is_reply(self._send("control", msg_type, {})), REQUEST_SECONDS
        )
        if reply is None:
            raise CannotAsk("The notebook's kernel does not respond. Call again when it is idle.")
        self._kernel_session = reply["header"]["session"]
        return dict(reply["content"])

    def _send_to_comm(self, msg_type: str, subshell: str | None = None, **content: Any) -> str:
        # While the card waits, the main shell serves these even in the middle of a cell.
        content = {"comm_id": self._comm_id, "data": {}, **content}
        return self._send("shell", msg_type, content, subshell)

    def _send(
        self, channel: str, msg_type: str, content: Message, subshell: str | None = None
    ) -> str:
        msg_id = uuid.uuid4().hex
        header = {
            "msg_id": msg_id,
            "msg_type": msg_type,
            "session": self._session,
            "username": "askcard",
            "date": datetime.now(timezone.utc).isoformat(),
            "version": "5.3",
            **({"subshell_id": subshell} if subshell else {}),
        }
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        with suppress(WebSocketClosedError):  # the next read reports it
            self._socket.write_message(json.dumps({**message, "channel": channel}))
        return msg_id

    async def _read_until(self, test: Callable[[Message], bool], seconds: float) -> Message | None:
        """The first message that passes the test, or None if none comes in time."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        while clock() < deadline:
            # The one read outlives a time-out: cancelling it could lose a message.
            await asyncio.wait([self._reading], timeout=deadline - clock())
            if not self._reading.done():
                break
            text = self._reading.result()
            if text is None:
                raise CannotAsk("The Jupyter server closed the connection; it may have stopped.")
            self._reading = asyncio.ensure_future(self._socket.read_message())
            if isinstance(text, str):  # bytes carry other widgets' buffers
                message: Message = json.loads(text)
                self._note(message)
                if test(message):
                    return message
        return None

    def _note(self, message: Message) -> None:
        """Keep the card's reply, or raise CannotAsk if `message` shows that the kernel is gone."""
        header, content = message["header"], message["content"]
        if header["msg_type"] == "comm_msg" and content["comm_id"] == self._comm_id:
            self._reply = Reply(**json.loads(content["data"]["reply"]))
        # A new kernel has a new session, as has the server when it reports that one died.
        is_another = self._kernel_session not in (None, header["session"])
        if header["msg_type"] == "shutdown_reply" or (
            header["msg_type"] == "status" and is_another
        ):
            raise CannotAsk(_RESTARTED)


def _is_reply(msg_id: str) -> Callable[[Message], bool]:
    return lambda message: (
        message["parent_header"].get("msg_id") == msg_id and message["channel"] != "iopub"
    )


def _is_status(state: str, msg_id: str) -> Callable[[Message], bool]:
    return lambda message: (
        message["parent_header"].get("msg_id") == msg_id
        and message["content"].get("execution_state") == state
    )
