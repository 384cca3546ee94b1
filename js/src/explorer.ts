// Draws nothing: the explorer is made of ipywidgets' own controls.
import type { AnyWidget } from "@anywidget/types";
import { keepReadable } from "./saving";

// JupyterLab takes the keys pressed in a list or on a slider for notebook commands, and
// Shift+Enter in a text area would run the cell again.
const OWN_KEYS = '.ax-explorer :is(select, textarea, [role="slider"])';
const SAVED = "askcard's explorer was here. Run this cell to open it again.";

function keepKeys({ target }: Event) {
  if (target instanceof HTMLElement && target.matches(OWN_KEYS))
    target.dataset.lmSuppressShortcuts = "true";
}

const widget: AnyWidget<{ view_id: string }> = {
  initialize: ({ model }) => keepReadable(model, () => ({ "text/plain": SAVED })),
  render() {
    const shown = new AbortController();
    document.addEventListener("focusin", keepKeys, { capture: true, signal: shown.signal });
    return () => shown.abort();
  },
};

export default widget;
