"""A real kernel, driven over the protocol by a stand-in for the notebook and the card's script."""

import ast
import os
import queue
import time
import uuid
from pathlib import Path

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

from tests.support.kernelspecs import NEWEST, write_kernelspecs, write_settled_config

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PATIENCE_SECONDS = 60


class Kernel:
    """`run` queues a cell, `card` waits for the next card, and each Run collects its outputs."""

    def __init__(self, folder, version=NEWEST):
        self.folder = Path(folder)
        write_kernelspecs(self.folder / ".jupyter")
        specs = KernelSpecManager(kernel_dirs=[str(self.folder / ".jupyter" / "kernels")])
        self.manager = KernelManager(kernel_name=version, kernel_spec_manager=specs)
        environment = {
            **os.environ,
            "ASKCARD_CONFIG_DIR": str(write_settled_config(self.folder / ".config")),
            "IPYTHONDIR": str(self.folder / ".ipython"),
        }
        self.manager.start_kernel(cwd=str(self.folder), env=environment)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(PATIENCE_SECONDS)
        self.states = {}  # by comm id, while the comm is open
        self.sent_to_comm = {}
        self.drafts = {}  # the latest that each card was sent
        self.replies = {}
        # The client id of a page that closes a comm whose target it does not know, if one is open.
        self.page = None
        self.unknown_comms = 0
        self._runs = {}
        self._displays = {}
        self._idle = set()
        self._unclaimed_cards = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def run(self, code, *, cell_id="", allow_stdin=True):
        """Queue a cell. It has a fresh id unless given one, or None for a front end with none."""
        content = {"code": code, "silent": False, "allow_stdin": allow_stdin, "stop_on_error": True}
        metadata = {} if cell_id is None else {"cellId": cell_id or uuid.uuid4().hex}
        return self.follow(self.send("execute_request", content, metadata))

    def follow(self, msg_id):
        """Collect the outputs of a message that has just been sent."""
        return self._runs.setdefault(msg_id, Run(self, msg_id))

    def type_line(self, line):
        """Answer the next `input()`. Returns its prompt."""
        request = self.client.get_stdin_msg(timeout=PATIENCE_SECONDS)
        self.client.input(line)
        return request["content"]["prompt"]

    def value(self, expression):
        """The value of an expression whose repr is a literal."""
        return ast.literal_eval(self.run(f"print(repr(({expression})))").ok().stdout)

    def card(self, *, load=True):
        """The next card to be displayed. `load=False` plays a front end that cannot draw it."""
        card = self.wait_until(lambda: self._unclaimed_cards and self._unclaimed_cards.pop(0))
        if load:
            card.tell({"type": "loaded"})
        return card

    def interrupt(self):
        self.manager.interrupt_kernel()

    def send(self, msg_type, content, metadata=None):
        message = self.client.session.msg(msg_type, content, metadata=metadata or {})
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def wait_for_idle(self, msg_id):
        self.wait_until(lambda: msg_id in self._idle)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, f"still waiting; outputs: {self._last_outputs()}"
            self._read()
        return result

    def _last_outputs(self):
        return str([run.outputs for run in list(self._runs.values())[-2:]])[-3000:]

    def _read(self):
        while self.client.shell_channel.msg_ready():
            reply = self.client.get_shell_msg()
            self.replies[reply["parent_header"]["msg_id"]] = reply["content"]
        try:
            message = self.client.get_iopub_msg(timeout=0.02)
        except queue.Empty:
            return
        parent = message["parent_header"].get("msg_id")
        kind, content = message["msg_type"], message["content"]
        if kind.startswith("comm_"):
            self._read_comm(kind, content)
        elif kind == "status" and content["execution_state"] == "idle":
            self._idle.add(parent)
        elif kind == "update_display_data":
            self._displays[content["transient"]["display_id"]].update(data=content["data"])
        elif kind in ("stream", "display_data", "execute_result", "error") and parent in self._runs:
            self._read_output(self._runs[parent], {"output_type": kind, **content})

    def _read_output(self, run, output):
        run.outputs.append(output)
        self._displays[output.get("transient", {}).get("display_id")] = output
        comm_id = output.get("data", {}).get(WIDGET_VIEW, {}).get("model_id")
        if "showing" in self.states.get(comm_id, {}):
            self._unclaimed_cards.append(Card(self, comm_id, run, output))

    def _read_comm(self, kind, content):
        comm_id, data = content["comm_id"], content["data"]
        if kind == "comm_open" and content["target_name"] != "jupyter.widget":
            self.unknown_comms += 1
            if self.page:
                reply = self.client.session.msg("comm_close", {"comm_id": comm_id, "data": {}})
                reply["header"]["session"] = self.page
                self.client.shell_channel.send(reply)
        elif kind == "comm_open":
            self.states[comm_id] = data.get("state", {})
        elif kind == "comm_close":
            self.states.pop(comm_id, None)
        elif data.get("method") == "update" and comm_id in self.states:
            self.states[comm_id].update(data["state"])
        elif data.get("method") == "custom" and data["content"].get("type") == "draft":
            self.drafts[comm_id] = data["content"]["draft"]
        elif data.get("method") == "custom":
            self.sent_to_comm.setdefault(comm_id, []).append(data["content"])


class Run:
    def __init__(self, kernel, msg_id):
        self.kernel, self.msg_id = kernel, msg_id
        self.outputs = []

    @property
    def reply(self):
        return self.kernel.replies.get(self.msg_id)

    def done(self):
        self.kernel.wait_for_idle(self.msg_id)
        self.kernel.wait_until(lambda: self.reply)
        return self

    def ok(self):
        assert self.done().reply["status"] == "ok", "\n".join(self.reply.get("traceback", []))
        return self

    @property
    def error(self):
        """The error's name and text, once the cell has ended."""
        return f"{self.done().reply.get('ename')}: {self.reply.get('evalue')}"

    @property
    def stdout(self):
        return "".join(o["text"] for o in self.outputs if o.get("name") == "stdout")

    @property
    def displays(self):
        return [output["data"] for output in self.outputs if "data" in output]


class Card:
    def __init__(self, kernel, comm_id, run, output):
        self.kernel, self.comm_id, self.run, self.output = kernel, comm_id, run, output
        self.state = kernel.states[comm_id]
        self.showing = self.state["showing"]
        self.opening_draft = self.showing["first_draft"]
        if self.state["has_draft"]:
            self.opening_draft = kernel.drafts[comm_id]

    @property
    def questions(self):
        return [question["text_html"] for question in self.showing["request"]["questions"]]

    def draft(self, *answers, message=""):
        """Each answer is a position, a list of positions, text, a dict of fields, or None."""
        entries = [_entry(answer) for answer in answers or [None] * len(self.questions)]
        token = self.showing["token"]
        return {"token": token, "revision": 1, "answers": entries, "message": message}

    def submit(self, *answers):
        return self.tell({"type": "submit", "id": "1", "draft": self.draft(*answers)})

    def decline(self, message=""):
        return self.tell({"type": "decline", "id": "1", "draft": self.draft(message=message)})

    def type(self, *answers):
        """Sync a draft without sending it."""
        self.kernel.wait_for_idle(self.tell({"type": "draft", "draft": self.draft(*answers)}))

    def tell(self, content):
        data = {"method": "custom", "content": content}
        return self.kernel.send("comm_msg", {"comm_id": self.comm_id, "data": data})

    def record(self):
        """The static output that replaces the card."""
        self.kernel.wait_until(lambda: WIDGET_VIEW not in self.output["data"])
        return self.output["data"]


def _entry(answer):
    if answer is None or isinstance(answer, dict):
        return answer or {}
    if isinstance(answer, str):
        return {"text": answer}
    return {"picks": answer if isinstance(answer, list) else [answer]}
