"""Looking at the main thread from another one."""

import subprocess
import sys

# The callback needs the interpreter's list of threads, as any thread that starts does.
SCRIPT = """
import gc, sys, threading
from askcard.hosts import main_thread

def look():
    gc.callbacks.append(lambda phase, info: sys._current_frames())
    gc.set_threshold(1)
    kept = [main_thread.main_thread_exception() for _ in range(5000)]
    print(len(kept), gc.isenabled())

done = threading.Event()
for _ in range(20):
    threading.Thread(target=done.wait).start()
worker = threading.Thread(target=look)
worker.start()
worker.join()
done.set()
"""


def test_a_garbage_collection_meanwhile_does_not_freeze_python():
    line = [sys.executable, "-c", SCRIPT]
    assert subprocess.check_output(line, text=True, timeout=20).strip() == "5000 True"
