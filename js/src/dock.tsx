// A waiting card whose output is gone (a reload before saving, cleared outputs) floats over the page.
import { render } from "preact";
import { hasFocus } from "./focus";

// Long enough for the notebook to draw the card's own output first.
const GRACE_MS = 2000;
const REASON = "A cell is waiting for this answer, but its output is not shown.";

export function createDock(mount: (container: HTMLElement) => () => void) {
  let timer = 0;
  let dock: HTMLElement | undefined;
  let unmount: () => void;

  function open() {
    dock = document.createElement("aside");
    Object.assign(dock, { className: "ac-dock", ariaLabel: "Waiting question" });
    render(<div class="ac-reason">{REASON}</div>, dock);
    document.body.append(dock);
    unmount = mount(dock);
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
