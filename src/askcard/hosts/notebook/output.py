"""One output of the cell that asked, which can be replaced in place."""

import uuid
from collections.abc import Mapping
from typing import Any

from askcard.hosts.notebook.kernel import Kernel
from askcard.model import Response
from askcard.model.prompt import Prompt
from askcard.render.previews import chosen_previews

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_NOTHING = {"text/plain": ""}


class Output:
    def __init__(self, kernel: Kernel, display_id: str = "") -> None:
        self._kernel = kernel
        self.id = display_id or uuid.uuid4().hex
        self._is_shown = False
        self._holds_widget = False
        self.is_empty = True

    def show(self, data: Mapping[str, Any], metadata: Mapping[str, Any] | None = None) -> None:
        content = {
            "data": dict(data),
            "metadata": dict(metadata or {}),
            "transient": {"display_id": self.id},
        }
        # jupyter-server-documents adds an update as a new output. The page replaces the widget.
        if not (self._holds_widget and self._kernel.cell.is_run_by_server):
            msg_type = "update_display_data" if self._is_shown else "display_data"
            self._kernel.publish(msg_type, content)
        self._is_shown, self._holds_widget = True, _WIDGET_VIEW in data
        self.is_empty = data == _NOTHING

    def clear(self) -> None:
        """Make the output empty, since the protocol cannot remove one."""
        if not self.is_empty:
            self.show(_NOTHING)


def show_chosen_charts(kernel: Kernel, prompt: Prompt[object], response: Response) -> None:
    """A record runs no scripts, so each chart of the chosen preview gets an output under it."""
    for _, drawing in chosen_previews(prompt, response):
        for chart in drawing.charts if drawing else ():
            Output(kernel).show(chart)
