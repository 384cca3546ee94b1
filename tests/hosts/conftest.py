import pytest

from tests.support.kernel import Kernel
from tests.support.kernelspecs import PROTOCOL_KERNELS

SETUP = """
import asyncio, gc, signal, threading, time
from concurrent.futures import ThreadPoolExecutor
import askcard, ipywidgets
Q = askcard.Question("Which?", options=["red", "blue"])

def internals():
    'All that a wait changes, and must put back.'
    from askcard.hosts.notebook.kernel import find_kernel
    stream = find_kernel().shells()[0].stream
    return (
        stream._recv_callback,
        [name for name in ("flush", "_handle_recv") if name in vars(stream)],
        [name for name in ("get", "send_multipart") if name in vars(stream.socket)],
        {name: list(hooks) for name, hooks in get_ipython().events.callbacks.items()},
        get_ipython().kernel.saved_sigint_handler,
        len(getattr(ipywidgets.widgets.widget, '_instances', None) or ipywidgets.Widget.widgets),
    )
"""


@pytest.fixture(scope="module", params=PROTOCOL_KERNELS)
def shared_kernel(request, tmp_path_factory):
    with Kernel(tmp_path_factory.mktemp("kernel"), request.param) as kernel:
        kernel.run(SETUP).ok()
        yield kernel


@pytest.fixture
def any_kernel(shared_kernel):
    """Each supported ipykernel in turn. Every test must leave it as it was found."""
    shared_kernel.run("before = internals()").ok()
    yield shared_kernel
    shared_kernel.run("assert internals() == before, (internals(), before)").ok()
