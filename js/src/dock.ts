// A waiting card whose output is gone (a reload before saving, cleared outputs) floats over the page.
import { h, set } from "./dom";
import { hasFocus } from "./focus";

// Long enough for the notebook to draw the card's own output first.
const GRACE_MS = 2000;

export function createDock(mount: (container: HTMLElement) => () => void) {
  let timer = 0;
  let close: (() => void) | undefined;
  let element: HTMLElement | undefined;
  let hasOpened = false;

  function open() {
    const reason = h(
      "div",
      "reason",
      "A cell is waiting for this answer, but its output is not shown.",
    );
    const dock = set(h("aside", "dock", reason), { "aria-label": "Waiting question" });
    const unmount = mount(dock);
    document.body.append(dock);
    element = dock;
    hasOpened = true;
    close = () => {
      unmount();
      dock.remove();
      close = undefined;
    };
  }

  return (isWaiting: boolean, isShownInline: boolean) => {
    clearTimeout(timer);
    if (isWaiting && !isShownInline) {
      if (!close) timer = setTimeout(open, hasOpened ? 0 : GRACE_MS);
    } else if (!isWaiting || !(element && hasFocus(element))) {
      close?.();
    }
  };
}
