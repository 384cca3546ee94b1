"""Revoke, in a kernel that is busy with an agent's loop."""

import pytest

from tests.support.kernel import WIDGET_VIEW

SETUP = """
import pathlib
replies = iter(["always", "n"])
session = askcard.Session(answerer=lambda request: next(replies))
flag = pathlib.Path("clicked")
flag.unlink(missing_ok=True)

def call():
    print(session.approve("read").source, flush=True)

def work():
    call()
    while not flag.exists():
        time.sleep(0.01)
call()
"""
LOOPS = {
    "blocking": "work(); call()",
    "awaiting": "await asyncio.to_thread(work); call()",
    "in a thread": "with ThreadPoolExecutor() as pool: pool.submit(lambda: [work(), call()])",
}


@pytest.mark.parametrize("loop", LOOPS.values(), ids=LOOPS)
def test_the_next_call_is_asked_about(shared_kernel, loop):
    kernel = shared_kernel
    kernel.run(f"before = internals()[:3]\n{SETUP}").ok()
    cell = kernel.run(loop)
    kernel.wait_until(lambda: "policy" in cell.stdout)
    (line,) = [each[WIDGET_VIEW]["model_id"] for each in cell.displays if WIDGET_VIEW in each]
    kernel.send("comm_msg", {"comm_id": line, "data": {"method": "custom", "content": {}}})
    # The kernel answers on its control channel at once, and by then it has the click.
    kernel.client.control_channel.send(kernel.client.session.msg("kernel_info_request"))
    kernel.client.get_control_msg(timeout=30)
    (kernel.folder / "clicked").touch()
    assert cell.ok().stdout.split() == ["policy", "code"]
    assert {"text/plain": "Revoked: read needs approval again."} in cell.displays
    kernel.run("assert internals()[:3] == before").ok()


def test_the_line_goes_when_its_session_does(shared_kernel):
    cell = shared_kernel.run(f"before = internals()[:3]\n{SETUP}").ok()
    shared_kernel.run("del session; gc.collect()").ok()
    saved = {"text/plain": "Here read was allowed to run without asking."}
    shared_kernel.wait_until(lambda: saved in cell.displays)
    shared_kernel.run("assert internals()[:3] == before").ok()
