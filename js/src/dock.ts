// A waiting card whose output is gone (a reload before saving, cleared outputs) floats over the page.
import { h, set } from "./dom";
import { hasFocus } from "./focus";

// Long enough for the notebook to draw the card's own output first.
const GRACE_MS = 2000;
const REASON = "A cell is waiting for this answer, but its output is not shown.";

export function createDock(mount: (container: HTMLElement) => () => void) {
  let timer = 0;
  let dock: HTMLElement | undefined;
  let unmount: () => void;

  function open() {
    dock = set(h("aside", "dock", h("div", "reason", REASON)), {
      "aria-label": "Waiting question",
    });
    unmount = mount(dock);
    document.body.append(dock);
  }

  return (isWaiting: boolean, isShownInline: boolean) => {
    clearTimeout(timer);
    if (!dock?.isConnected) {
      if (isWaiting && !isShownInline) timer = setTimeout(open, dock ? 0 : GRACE_MS);
    } else if (!isWaiting || (isShownInline && !hasFocus(dock))) {
      unmount();
      dock.remove();
    }
  };
}
