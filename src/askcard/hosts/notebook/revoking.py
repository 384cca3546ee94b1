"""The line that says a tool is allowed for the session, and hears its Revoke button at any time."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from askcard.hosts.notebook.kernel import Kernel
from askcard.hosts.notebook.output import Output
from askcard.hosts.notebook.tap import sparing_running_cell, tapped


class RevokeLine:
    """`name` is the tool's. `revoke` is called for a click, and should call `show_revoked`."""

    def __init__(self, kernel: Kernel, name: str, revoke: Callable[[], None]) -> None:
        from askcard.card.allowance import AllowanceWidget  # loads anywidget

        self._kernel = kernel
        self._name = name
        # A saved notebook keeps this text, so it has to stay true.
        self._saved_text = f"Here {name} was allowed to run without asking."
        self._widget = AllowanceWidget(name, revoke)
        self._outputs: dict[str, Output] = {}  # by the run of a cell
        # While a cell awaits, the kernel would read the click and queue it behind that cell.
        self._listening = ExitStack()
        self._listening.enter_context(sparing_running_cell(kernel))
        self._listening.enter_context(tapped(kernel.shells()[0], only=self._widget.model_id))

    def show(self, kernel: Kernel) -> None:
        """Put the line in the cell of `kernel`, unless it is there: the first may be long gone."""
        if kernel.cell.run_id not in self._outputs:
            output = self._outputs[kernel.cell.run_id] = Output(kernel)
            output.show(*self._widget.bundle(self._saved_text))

    def take_clicks(self) -> None:
        """Handle the widget messages that have come while the kernel was too busy to read them."""
        with tapped(self._kernel.shells()[0]) as tap:
            if tap.is_on_this_thread() or not tap.loop_responds():
                tap.read_and_serve()

    def show_revoked(self) -> None:
        # The widget stays open: a reloaded page misses the new outputs, and asks it instead.
        self._widget.is_revoked = True
        for output in self._outputs.values():
            output.show({"text/plain": f"Revoked: {self._name} needs approval again."})
        self._listening.close()

    def close_soon(self) -> None:
        """For a session that is gone. The garbage collector may call it anywhere, so it waits."""
        with suppress(RuntimeError):  # The kernel's loop is closed.
            self._kernel.loop.call_soon_threadsafe(self._close)

    def _close(self) -> None:
        if not self._widget.is_revoked:
            for output in self._outputs.values():
                output.show({"text/plain": self._saved_text})
        self._listening.close()
        self._widget.close()
