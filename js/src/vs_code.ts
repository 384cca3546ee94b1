// All that the card knows of VS Code. Every output of a notebook is in one iframe, which is many
// screens tall and lies under the cells' editors, so nothing can float there.

export const isVsCode = () => document.body.hasAttribute("data-vscode-theme-kind");

const FIRST_PAUSE_MS = 15_000;

/**
 * VS Code draws a far-off output only once it is scrolled to, and tells nobody if it is cleared
 * before that. So such a card is displayed again from time to time. The pauses double, since each
 * time leaves an empty output behind.
 */
export function repeatEverMoreSlowly(until: AbortSignal, act: () => void, pause = FIRST_PAUSE_MS) {
  setTimeout(() => {
    if (until.aborted) return;
    act();
    repeatEverMoreSlowly(until, act, 2 * pause);
  }, pause);
}

/**
 * VS Code removes a cleared output's nodes without telling the view. `onRemoved` is told whether
 * the focus went with them.
 */
export function watchForRemoval(
  view: Element,
  signal: AbortSignal,
  onRemoved: (hadFocus: boolean) => void,
) {
  let wasConnected = view.isConnected;
  let hadFocus = false;
  const observer = new MutationObserver(() => {
    const isRemoved = wasConnected && !view.isConnected;
    wasConnected = view.isConnected;
    if (isRemoved) onRemoved(hadFocus);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  function noteFocus({ target }: Event) {
    hadFocus = view.contains(target as Node);
  }
  for (const type of ["focusin", "pointerdown"])
    addEventListener(type, noteFocus, { capture: true, signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
