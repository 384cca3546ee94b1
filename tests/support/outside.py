"""A real MCP client for `askcard mcp`."""

import json
import sys
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import Implementation

from tests.support.lab import CARD_NAME
from tests.support.servers import runtime_dir

TOKEN = "token-of-the-test-server"
PATIENCE_SECONDS = 90


@contextmanager
def start_agent(folder, *flags, name="Test agent", python=sys.executable):
    """A client of `askcard mcp`, which can discover only the server that runs in `folder`."""
    command = StdioServerParameters(
        command=str(python),
        args=["-m", "askcard", "mcp", *flags],
        env={"JUPYTER_RUNTIME_DIR": str(runtime_dir(folder))},
        cwd=folder,
    )
    log = Path(folder) / ".mcp.log"
    with log.open("a") as errors, connect(stdio_client(command, errors), name) as agent:
        yield agent
    assert TOKEN not in log.read_text()


@contextmanager
def connect(transport, name="Test agent"):
    @asynccontextmanager
    async def open_session():
        info = Implementation(name=name, version="1")
        async with transport as streams, ClientSession(*streams[:2], client_info=info) as session:
            await session.initialize()
            yield session

    # Closed, not exited: a test's failure would come back wrapped in the client's task groups.
    with closing(ExitStack()) as stack:
        portal = stack.enter_context(start_blocking_portal())
        yield Agent(portal, stack.enter_context(portal.wrap_async_context_manager(open_session())))


class Agent:
    """A result is the tool's object, or {"error": text}."""

    def __init__(self, portal, session):
        self._portal, self._session = portal, session

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._session.list_tools).tools}

    def start(self, tool, **arguments):
        """A future, which can be cancelled."""
        return self._portal.start_task_soon(self._call, tool, arguments)

    def call(self, tool, **arguments):
        return self.start(tool, **arguments).result(PATIENCE_SECONDS)

    def finish(self, result):
        """Follows the ticket, if there is one, as a model would."""
        while result.get("outcome") == "waiting":
            result = self.call("wait_for_answer", ticket=result["ticket"])
        return result

    async def _call(self, tool, arguments):
        result = await self._session.call_tool(tool, arguments)
        text = result.content[0].text
        assert TOKEN not in text
        return {"error": text} if result.is_error else json.loads(text)


def question(text="Which colour?", options=("red", "blue")):
    return [{"question": text, "options": [{"label": label} for label in options]}]


def floating_card(notebook, name=CARD_NAME):
    return notebook.page.locator(".ac-dock").get_by_role("group", name=name)


def evaluate(notebook, expression):
    """The repr of an expression in the notebook's kernel, which is left as it was."""
    reply = notebook.page.evaluate(
        """async (value) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const request = { code: "", silent: true, user_expressions: { value } };
            return (await kernel.requestExecute(request).done).content.user_expressions.value;
        }""",
        expression,
    )
    return reply["data"]["text/plain"]
