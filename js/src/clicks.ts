// A browser makes no click if the page moves between the press and the release, as JupyterLab's
// does when it scrolls back to the last cell after Run All. A mouse that has not moved did click.

const STILL_PX = 4;

export function keepClicks(root: HTMLElement) {
  root.addEventListener("mousedown", (press) => {
    const control = (press.target as Element).closest(".ac-mark,label,button");
    if (!control || press.button || press.ctrlKey) return;
    const clicked = new AbortController();
    const until = { capture: true, signal: clicked.signal };
    // A label passes a click on to its input, so one that lands anywhere in it is enough.
    (control.closest("label") ?? control).addEventListener("click", () => clicked.abort(), until);
    function onRelease({ screenX, screenY, detail }: MouseEvent) {
      const isStill = Math.hypot(screenX - press.screenX, screenY - press.screenY) <= STILL_PX;
      // The browser's own click, if there is one, comes first.
      setTimeout(() => {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail });
        if (isStill && !clicked.signal.aborted) control?.dispatchEvent(click);
        clicked.abort();
      });
    }
    addEventListener("mouseup", onRelease, until);
  });
}
