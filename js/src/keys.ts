// The keyboard, on the card alone. No key that is pressed in it reaches the notebook.

// Safari ends a composition just before it reports the Enter that confirmed it.
const AFTER_COMPOSITION_MS = 50;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const isIn = (event: Event, selector: string) => (event.target as Element).matches(selector);
export const isCommand = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;
const isFree = (event: KeyboardEvent) =>
  !isCommand(event) && !event.altKey && !isIn(event, "textarea,input:not(.ac-mark,.ac-switch)");

export const isPlainEnter = (event: KeyboardEvent) =>
  event.key === "Enter" &&
  !isCommand(event) &&
  !event.shiftKey &&
  !event.altKey &&
  !isIn(event, "button,a");

/** A letter or digit outside a text box. On a Cyrillic keyboard, the Latin one in its place. */
export function markerKey(event: KeyboardEvent) {
  const key = /^[a-z0-9]$/i.test(event.key)
    ? event.key
    : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return isFree(event) && key?.toLowerCase();
}

/** 1 or -1 for an arrow outside a text box, else 0. */
export function arrowStep(event: KeyboardEvent) {
  const step = (isFree(event) && STEPS[event.key]) || 0;
  return /Left|Right/.test(event.key) && isIn(event, ":dir(rtl)") ? -step : step;
}

/** `onKey` gets the keys that nothing inside `root` has used, and says whether it used them. */
export function listenForKeys(root: HTMLElement, onKey: (event: KeyboardEvent) => boolean) {
  let composedAt = -Infinity;
  // JupyterLab needs this attribute as well as the stopped propagation.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("compositionend", (event) => {
    composedAt = event.timeStamp;
  });
  root.onkeyup = root.onkeypress = (event) => event.stopPropagation();
  root.onkeydown = (event) => {
    event.stopPropagation();
    if (event.isComposing || event.keyCode === 229 || event.defaultPrevented) return;
    const isEcho = event.repeat || event.timeStamp - composedAt < AFTER_COMPOSITION_MS;
    if ((event.key === "Enter" && isEcho) || onKey(event)) event.preventDefault();
  };
}
