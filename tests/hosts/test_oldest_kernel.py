"""Colab's versions. `make test-kernels` puts them through every way of waiting."""

from tests.support.kernel import Kernel
from tests.support.kernelspecs import OLDEST


def test_a_cell_waits_and_is_interrupted_on_the_oldest_versions(tmp_path):
    with Kernel(tmp_path, OLDEST) as kernel:
        cell = kernel.run(
            "import askcard, ipywidgets, traitlets\n"
            "print(askcard.ask('Which?', options=['red', 'blue']).value)\n"
            "askcard.ask('Why?')"
        )
        first = kernel.card()
        first.type("half an answer")
        first.submit(1)
        kernel.card().type("because")
        kernel.interrupt()
        assert cell.error.startswith("KeyboardInterrupt")
        assert cell.stdout == "blue\n"
        assert first.record()["text/plain"].startswith("Answered")
        assert kernel.value("ipywidgets.__version__, traitlets.__version__") == ("7.7.1", "5.7.1")
