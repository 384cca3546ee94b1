"""The one file that touches the internals of ipykernel and of its event loop."""

import asyncio
import inspect
import os
import sys
import threading
import uuid
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import Context, ContextVar, copy_context
from pathlib import Path
from types import FrameType
from typing import Any

from askcard.hosts.main_thread import main_thread_frame
from askcard.hosts.notebook.cell import (
    VS_CODE_NOTEBOOK,
    Cell,
    Message,
    is_vs_code_uri,
    notebook_in,
    saved_cell_id,
)

Frames = list[Any]
Dispatch = Coroutine[Any, Any, None]
Lock = AbstractContextManager[object]

_REQUESTS_REMEMBERED = 64
# By message id. On ipykernel 6 a background task knows only the header of its cell's request.
_requests: dict[str, Message] = {}
# True while a wait runs another widget's callback; false again in a wait that the callback starts.
in_widget_callback = ContextVar("in_widget_callback", default=False)
# Has a `name` on a thread that asks for an agent outside the kernel. Not a context variable:
# cells that are queued during the wait would inherit that.
_outside_agent = threading.local()


class UnknownKernel(Exception):
    """The kernel's internals are not the ones that we know."""


class ForkedKernel(UnknownKernel):
    """We run in a process forked from the kernel."""


@contextmanager
def _known_internals() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError) as error:
        raise UnknownKernel(f"this kernel's internals are not as expected: {error}") from error


def find_kernel() -> "Kernel | None":
    """The kernel that we run in, if any. Raises UnknownKernel for one that we cannot use."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    if kernel is None:
        return None
    # A forked child inherits the kernel's objects, but none of its sockets or threads.
    is_forked = getattr(getattr(kernel, "session", None), "pid", os.getpid()) != os.getpid()
    if is_forked:
        raise ForkedKernel("this is a child process of the kernel")
    return Kernel(kernel)


class Kernel:
    """The running kernel, as seen from `cell`: the run in which this object was made."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        with _known_internals():
            self.loop: asyncio.AbstractEventLoop = kernel.io_loop.asyncio_loop
            self.events = kernel.shell.events
            self._iopub = kernel.iopub_socket
            self._let_messages_through()
            self.cell = self._asking_cell()

    def publish(self, msg_type: str, content: Message) -> None:
        """Send output to the cell that asked, whichever thread calls and whatever runs now."""
        sys.stdout.flush()  # what was printed earlier stays above
        sys.stderr.flush()
        address = {"parent": self.cell.header, "ident": b"display_data"}
        self._kernel.session.send(self._iopub, msg_type, content, **address)

    @contextmanager
    def watching_output(self, note: Callable[[str, Message], None]) -> Iterator[None]:
        """Calls `note` with each message for this cell. All output goes through one `send`."""
        session = self._kernel.session
        send, is_watching = session.send, True

        def send_and_note(*args: Any, **kwargs: Any) -> Message | None:
            sent: Message | None = send(*args, **kwargs)
            if is_watching and sent and sent["parent_header"].get("msg_id") == self.cell.run_id:
                note(sent["header"]["msg_type"], sent["content"])
            return sent

        session.send = send_and_note
        try:
            yield
        finally:
            is_watching = False
            if session.send is send_and_note:  # or a later watcher still calls it
                session.send = send

    def register_comm_target(self, name: str, on_open: Callable[[Any, Message], object]) -> None:
        self._kernel.comm_manager.register_target(name, on_open)

    def call_for_pages(self, on_reply: Callable[[str], None]) -> "PageCall":
        return PageCall(self._kernel, self.cell.header, on_reply)

    def request_input(self, prompt: str) -> None:
        """Open the input box of the running cell, as `input()` does, but do not wait."""
        flush_printed_text()
        while self.has_input():  # the reply to a box that was given up
            self._kernel.stdin_socket.recv_multipart()
        content = {"prompt": prompt, "password": False}
        address = {"parent": self.cell.header, "ident": self._running_arguments().get("ident")}
        self._kernel.session.send(self._kernel.stdin_socket, "input_request", content, **address)

    def has_input(self) -> bool:
        return bool(self._kernel.stdin_socket.poll(0))

    def take_input(self) -> str:
        """Return the line that has come. A front end sends Ctrl-D for the end of input."""
        _, reply = self._kernel.session.recv(self._kernel.stdin_socket)
        if reply is None or reply["content"].get("value") == "\x04":
            raise EOFError
        return str(reply["content"].get("value", ""))

    def ask_for_outside_agent(self, name: str) -> None:
        """From now on, what this thread asks belongs to no cell."""
        _outside_agent.name = name
        if hasattr(self._kernel, "_shell_parent"):
            self._kernel._shell_parent.set({})

    def give_parent_back(self) -> None:
        """Send what threads print to the running cell again, after a message on a subshell."""
        if _on_subshell():
            running = self._running_arguments()
            ident, parent = running.get("ident", []), running.get("parent", {})
            Context().run(self._kernel.set_parent, ident, parent)

    def leave_subshell(self) -> None:
        """Call before deleting this subshell, or ipykernel 7.4 sends widgets' replies to it."""
        self.give_parent_back()
        subshell = self.cell.header.get("subshell_id")
        for comm in list(self._kernel.comm_manager.comms.values()):
            if subshell and getattr(comm, "_reply_subshell_id", None) == subshell:
                del comm._reply_subshell_id

    def interleaves_other_code(self) -> bool:
        """Whether this thread handles a message while a cell or a callback is still unfinished."""
        callbacks = sum(frame.f_code.co_name == "comm_msg" for frame in _stack(sys._getframe()))
        return callbacks > 1 or bool((callbacks or _on_subshell()) and self._running_request())

    def cell_is_running(self) -> bool:
        running = self._running_request()
        return running is not None and running["header"]["msg_id"] == self.cell.run_id

    def shells(self) -> list["Shell"]:
        """Return the shells that may get the answer: the main one, and this thread's subshell."""
        thread = threading.current_thread()
        with _known_internals():
            shells = [Shell(self._kernel, None)]
            if _on_subshell():
                manager = self._kernel.shell_channel_thread.manager
                shells.append(Shell(self._kernel, manager.subshell_id_from_thread_id(thread.ident)))
        return shells

    def has_undelivered_interrupt(self) -> bool:
        """Return whether the loop holds the callback that SIGINT queues in a cell that awaits."""
        handles = list(getattr(self.loop, "_ready", ()))
        queued = (getattr(arg, "func", None) for handle in handles for arg in handle._args or ())
        return any(getattr(func, "__name__", "") == "set_sigint_result" for func in queued)

    def replace_saved_sigint_handler(self, ours: object, original: object) -> None:
        """Make the kernel restore `original` after the cell, where it would restore `ours`."""
        if getattr(self._kernel, "saved_sigint_handler", None) is ours:
            self._kernel.saved_sigint_handler = original

    def _let_messages_through(self) -> None:
        # Under %%capture the kernel drops every message: its stand-in publisher takes no parent.
        publisher = self._kernel.shell.display_pub
        if not hasattr(publisher, "set_parent"):
            publisher.set_parent = lambda _parent: None
        # On ipykernel 7.0 a thread cannot send a widget's message unless it has some parent.
        parent = getattr(self._kernel, "_shell_parent", None)
        if parent and not hasattr(self._kernel, "_shell_context") and parent.get(None) is None:
            parent.set({})

    def _asking_cell(self) -> Cell:
        vs_code_notebook = str(self._kernel.shell.user_ns.get(VS_CODE_NOTEBOOK, ""))
        notebook = vs_code_notebook or os.environ.get("JPY_SESSION_NAME", "")
        if (caller := getattr(_outside_agent, "name", "")) and not in_widget_callback.get():
            header: Message = {"msg_id": uuid.uuid4().hex}
            return Cell(header, None, "", takes_input=True, caller=caller, notebook=notebook)
        request = self._request_in_context() or self._running_request() or self._last_request()
        header, content = request.get("header", {}), request.get("content", {})
        if "code" in content and not content.get("silent"):
            _requests[header["msg_id"]] = request
            for stale in list(_requests)[:-_REQUESTS_REMEMBERED]:
                _requests.pop(stale, None)
        code = content.get("code", "")
        cell_id = handle = request.get("metadata", {}).get("cellId")
        if is_vs_code_uri(handle):
            notebook = vs_code_notebook or notebook_in(handle)
            cell_id = saved_cell_id(notebook, code, header["msg_id"])
        has_stdin = content.get("allow_stdin", self._kernel._allow_stdin)
        bypasses_page = handle is None and _is_a_notebooks_kernel()
        is_run_by_server = bypasses_page and not has_stdin
        return Cell(
            header=header,
            id=cell_id,
            handle=handle,
            notebook=notebook,
            code=code,
            # A click on a widget shows that someone is there.
            takes_input=has_stdin or is_run_by_server or header.get("msg_type") == "comm_msg",
            is_run_by_server=is_run_by_server and "code" in content,
            may_ignore_updates=bypasses_page and "code" in content,
            widget=self._widget_name(content.get("comm_id")),
        )

    def _widget_name(self, comm_id: str | None) -> str:
        receive = getattr(self._kernel.comm_manager.comms.get(comm_id), "_msg_callback", None)
        if (widget := getattr(receive, "__self__", None)) is None:
            return ""
        labels = (getattr(widget, name, None) for name in ("description", "tooltip", "icon"))
        return ":".join([type(widget).__name__, *map(str, filter(None, labels))])

    def _request_in_context(self) -> Message | None:
        """Return the request that started this task or cell. A plain thread has none."""
        if hasattr(self._kernel, "_shell_parent"):
            request: Message | None = self._kernel._shell_parent.get(None)
            return request
        if hasattr(self._kernel, "_stdout"):
            header = self._kernel._stdout._parent_header.get(None)
            return self._request_of(header) if header else None
        # Before 6.29 nothing is inherited, but a widget's callback is found by its caller.
        for frame in _stack(sys._getframe()):
            if frame.f_code.co_name == "comm_msg" and "msg" in frame.f_locals:
                return dict(frame.f_locals["msg"])
        return None

    def _request_of(self, header: Message) -> Message:
        latest: Message = self._kernel.get_parent("shell")
        if latest.get("header") == header:
            return latest
        return _requests.get(header["msg_id"], {"header": header})

    def _running_request(self) -> Message | None:
        return self._running_arguments().get("parent")

    def _running_arguments(self) -> dict[str, Any]:
        # Not the kernel's "current parent": any widget message on a subshell overwrites that.
        for frame in self._main_shell_frames():
            if frame.f_code.co_name == "execute_request" and "parent" in frame.f_locals:
                return dict(frame.f_locals)
        return {}

    def _main_shell_frames(self) -> Iterator[FrameType]:
        yield from _stack(main_thread_frame())
        for task in asyncio.all_tasks(self.loop):
            waiting: Any = task.get_coro()
            while frame := getattr(waiting, "cr_frame", None):
                yield frame
                waiting = waiting.cr_await

    def _last_request(self) -> Message:
        # From 6.29 to 6.31 stdout knows which cell started this thread; else, the latest message.
        stdout = getattr(self._kernel, "_stdout", self._kernel.shell.displayhook)
        header = getattr(stdout, "parent_header", {})
        if header.get("msg_type") != "execute_request" and _requests:
            return list(_requests.values())[-1]
        return self._request_of(header)


class PageCall:
    """Asks every connected page to reply, whether or not it can draw widgets.

    The messaging protocol has a page close at once a comm whose target it does not know. So this
    opens such a comm, and is the kernel's end of it. `on_reply` gets each page's client id.
    """

    target_name = "askcard.is_a_page_there"

    def __init__(self, kernel: Any, parent: Message, on_reply: Callable[[str], None]) -> None:
        self._kernel, self._parent, self._on_reply = kernel, parent, on_reply
        self.comm_id = uuid.uuid4().hex

    def send(self) -> None:
        kernel = self._kernel
        kernel.comm_manager.comms[self.comm_id] = self
        content = {"comm_id": self.comm_id, "target_name": self.target_name, "data": {}}
        kernel.session.send(kernel.iopub_socket, "comm_open", content, parent=self._parent)

    def handle_close(self, message: Message) -> None:
        self._kernel.comm_manager.comms[self.comm_id] = self  # other pages may reply too
        self._on_reply(message["header"]["session"])

    def close(self) -> None:
        self._kernel.comm_manager.comms.pop(self.comm_id, None)


def flush_printed_text() -> None:
    """A flush waits for the kernel's output thread, so it is spared where nothing is buffered."""
    for stream in (sys.stdout, sys.stderr):
        if getattr(stream, "_flush_pending", True):
            stream.flush()


def _on_subshell() -> bool:
    return type(threading.current_thread()).__name__ == "SubshellThread"


def _is_a_notebooks_kernel() -> bool:
    """Whether a Jupyter server started this kernel for an open notebook. Voila names none."""
    from jupyter_core.paths import jupyter_runtime_dir  # comes with a kernel

    # papermill run from a notebook passes on the name, but is itself the parent.
    parent = Path(jupyter_runtime_dir(), f"jpserver-{os.environ.get('JPY_PARENT_PID')}.json")
    return "JPY_SESSION_NAME" in os.environ and parent.exists()


def kernel_catches_keyboard_interrupt() -> bool:
    """Return whether it is safe to raise KeyboardInterrupt. In a task it would stop the kernel."""
    catchers = ("run_code", "dispatch_shell")
    return any(frame.f_code.co_name in catchers for frame in _stack(sys._getframe()))


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


class Shell:
    """The ZMQ stream that feeds one shell, and the means to answer what comes down it."""

    def __init__(self, kernel: Any, subshell_id: str | None) -> None:
        self._kernel = kernel
        self.id = subshell_id
        if channel := getattr(kernel, "shell_channel_thread", None):
            manager = channel.manager
            self.stream = manager.get_shell_channel_to_subshell_pair(subshell_id).to_stream
            self._replies = manager.get_subshell_to_shell_channel_socket(subshell_id)
        else:
            self.stream = self._replies = kernel.shell_stream
        self.loop: asyncio.AbstractEventLoop = self.stream.io_loop.asyncio_loop
        self.thread = threading.current_thread() if subshell_id else threading.main_thread()
        self.kernel_receive: Callable[[Frames], Dispatch | None] = self.stream._recv_callback
        self._handlers = kernel.shell_handlers
        self._publish_status = kernel._publish_status
        socket = self.stream.socket
        self._socket_users = {
            (owner, name): getattr(owner, name)
            for owner, name in [
                (self.stream, "_handle_recv"),
                (self.stream, "flush"),
                (socket, "get"),
                (socket, "send_multipart"),
                (self._replies, "send_multipart"),
            ]
        }

    def divert(self, receive: Callable[[Frames], None], lock: Lock) -> None:
        """Send messages to `receive`, and make the kernel take `lock` to touch the sockets."""
        self.kernel_receive = self.stream._recv_callback
        for owner, name in self._socket_users:
            vars(owner)[name] = _with_lock(lock, getattr(owner, name))
        self.stream._recv_callback = receive

    def restore(self) -> None:
        self.stream._recv_callback = self.kernel_receive
        for owner, name in self._socket_users:
            del vars(owner)[name]

    def message_type(self, frames: Frames) -> str:
        # Only the header: deserialising twice would trip the check for repeated signatures.
        session = self._kernel.session
        try:
            header = session.feed_identities(frames, copy=False)[1][1]
            return str(session.unpack(header.bytes)["msg_type"])
        except (ValueError, LookupError):
            return ""

    def serve(self, frames: Frames) -> None:
        """Handle a message out of turn, as the kernel would, and leave its parent as it was."""
        copy_context().run(self._serve, frames)

    def _serve(self, frames: Frames) -> None:
        kernel = self._kernel
        idents, parts = kernel.session.feed_identities(frames, copy=False)
        message = kernel.session.deserialize(parts, content=True, copy=False)
        before = Context().run(self._shared_parent)
        kernel.set_parent(idents, message, channel="shell")
        # Without a busy and idle pair for this message, the page would send no further draft.
        self._publish_status("busy", "shell", message)
        try:
            in_widget_callback.set(message["msg_type"] == "comm_msg")
            result = self._handlers[message["msg_type"]](self._replies, idents, message)
            if inspect.iscoroutine(result):
                with suppress(StopIteration):
                    result.send(None)  # the info handlers are coroutines that never wait
        finally:
            in_widget_callback.set(False)
            sys.stdout.flush()
            sys.stderr.flush()
            self._publish_status("idle", "shell", message)
            if Context().run(self._shared_parent)[1].get("header") == message["header"]:
                kernel.set_parent(*before, channel="shell")

    def _shared_parent(self) -> tuple[Any, Message]:
        try:
            return self._kernel._parent_ident["shell"], self._kernel.get_parent("shell")
        except LookupError:  # on ipykernel 7.0 only stdout keeps one for all threads
            return [], {"header": self._kernel._stdout.parent_header}


def _with_lock(lock: Lock, function: Callable[..., Any]) -> Callable[..., Any]:
    def locked(*args: Any, **kwargs: Any) -> Any:
        with lock:
            return function(*args, **kwargs)

    return locked
