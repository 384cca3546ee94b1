import asyncio
import os

import pytest

from askcard import CannotAsk
from askcard.server.notebooks import find_notebook


def found(wanted=""):
    return asyncio.run(find_notebook(wanted)).name


def refusal(wanted=""):
    with pytest.raises(CannotAsk) as raised:
        found(wanted)
    return str(raised.value)


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        ("/home/ada/old/Sales.ipynb", "old/Sales.ipynb"),
        ("Sales.ipynb", "Sales.ipynb"),
        ("./old/sales", "old/Sales.ipynb"),
        (" Q3 SALES ", "q3 sales.ipynb"),
    ],
)
def test_a_notebook_is_named_as_people_name_it(jupyter, wanted, name):
    for path in ("Sales.ipynb", "old/Sales.ipynb", "q3 sales.ipynb"):
        jupyter.run(path)
    assert found(wanted) == name


def test_without_a_name_it_takes_the_one_that_is_open_or_in_front_and_else_lists_them(jupyter):
    jupyter.run("closed.ipynb", connections=0)
    assert "No browser page has /home/ada/closed.ipynb open" in refusal()
    jupyter.run("a.ipynb")
    assert found() == "a.ipynb"
    assert "No browser page" in refusal("closed")
    jupyter.run("b.ipynb")
    assert refusal().endswith("one of:\n- /home/ada/a.ipynb\n- /home/ada/b.ipynb")
    jupyter.bring_to_front("closed.ipynb", "b.ipynb")
    assert found() == "b.ipynb"
    jupyter.bring_to_front("a.ipynb", "b.ipynb")
    assert refusal().startswith("Several notebooks")
    assert refusal("c.ipynb").startswith("No running notebook is named 'c.ipynb'")


def test_what_is_no_live_notebook_server_is_sent_nothing(jupyter):
    jupyter.announce(pid=2**22 + 1)
    jupyter.announce("mcp-1", pid=os.getpid())
    (jupyter.folder / "jpserver-2.json").write_text('{"url": ')
    assert refusal().startswith("No Jupyter server is running")
    assert not jupyter.requested


@pytest.mark.parametrize(("status", "cause"), [(403, "password"), (302, "password"), (500, "500")])
def test_a_refusal_is_named_without_the_token_and_no_redirect_is_followed(jupyter, status, cause):
    jupyter.refusal = status
    message = refusal()
    assert cause in message
    assert jupyter.token not in message
    assert jupyter.requested == ["/api/sessions"]
