// Who gets the focus. A card never takes it from anything that the person chose to be in,
// since keys meant for the notebook would become an answer.
import { isCommand, isModifier } from "./keys";

const HANDED_BACK = "data-askcard-handed-back";
const NAVIGATION = /^(Escape|Tab|Arrow|Page|F\d)/;
const TYPING_PAUSE_MS = 2000;

export const hasFocus = (root: Element) =>
  root.contains((root.getRootNode() as Document | ShadowRoot).activeElement);

const openCards = () => [...document.querySelectorAll<HTMLElement>(".ac-card")];

/** Back to the notebook. Returns the card's cell, or the page's body where it has none. */
export function leave(root: HTMLElement) {
  const cell = root.closest<HTMLElement>(".jp-Cell");
  if (cell) cell.focus({ preventScroll: true });
  else (root.getRootNode() as Document).querySelector<HTMLElement>(":focus")?.blur();
  return cell ?? document.body;
}

/** Leaves a card that has ended. One that follows at once can take the focus again. */
export function handBack(root: HTMLElement) {
  const cell = leave(root);
  const over = new AbortController();
  const listening = { capture: true, signal: over.signal };
  let typedAt = performance.now();
  function stop() {
    cell.removeAttribute(HANDED_BACK);
    over.abort();
  }
  // Keys that were on their way to the card, such as a second Enter, would edit or run the cell.
  function holdBack(event: KeyboardEvent) {
    const { key, timeStamp } = event;
    const isSave = isCommand(event) && key === "s";
    if (isSave || isModifier(event)) return;
    const movesOn = NAVIGATION.test(key) || (key === "Enter" && event.shiftKey);
    if (movesOn || timeStamp - typedAt > TYPING_PAUSE_MS) return stop();
    typedAt = timeStamp;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  // A card that came while the person was in another window gets the focus on their return.
  const earlier = new Set(openCards());
  function onReturn({ target }: Event) {
    if (target !== window || !focusIsFree()) return;
    openCards()
      .find((card) => !earlier.has(card))
      ?.focus({ preventScroll: true });
  }
  addEventListener("focus", onReturn, listening);
  cell.setAttribute(HANDED_BACK, "");
  addEventListener("keydown", holdBack, listening);
  addEventListener("pointerdown", stop, listening);
  addEventListener("focusin", stop, listening);
}

/** Whether the focus is still where the last card left it. */
export function focusIsFree() {
  const focused = document.activeElement;
  // An iframe's body stays its active element when the person goes to an editor outside it.
  if (focused === document.body && !document.hasFocus()) return false;
  return focused?.hasAttribute(HANDED_BACK) === true;
}
