// The keyboard, on the card alone. No key that is pressed in it can edit or run a cell.

// Safari ends a composition just before it reports the Enter that confirmed it.
const AFTER_COMPOSITION_MS = 50;
const HARMLESS = /^([bfgjnopstw,`\d]|Tab|PageUp|PageDown|F1|F11)$/i;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const isIn = (event: Event, selector: string) => (event.target as Element).matches(selector);
export const isCommand = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;
export const isModifier = (event: KeyboardEvent) =>
  /^(Control|Meta|Alt|AltGraph|Shift|CapsLock)$/.test(event.key);
const isInField = (event: Event) =>
  isIn(event, "textarea,select,input:not([type=radio],[type=checkbox],[type=range])");
const isFree = (event: KeyboardEvent) =>
  !isCommand(event) && !event.altKey && !isInField(event) && !isIn(event, "[type=range]");

/** AltGr, and Option on a Mac, make characters too. Alt with a plain letter is a chord. */
export const makesCharacter = (event: KeyboardEvent) =>
  /^(.|Dead)$/u.test(event.key) &&
  (event.getModifierState("AltGraph") ||
    !(isCommand(event) || (event.altKey && /^[a-z0-9 ]$/i.test(event.key))));

/** A character or a paste outside a text box. A space alone is for the control in focus. */
export const isTyping = (event: KeyboardEvent) =>
  !isInField(event) &&
  (makesCharacter(event) ? event.key !== " " : isCommand(event) && event.key === "v");

export const isPlainEnter = (event: KeyboardEvent) =>
  event.key === "Enter" &&
  !isCommand(event) &&
  !event.shiftKey &&
  !event.altKey &&
  !isIn(event, "button,a");

/** 1 or -1 for an arrow outside a text box, else 0. */
export function arrowStep(event: KeyboardEvent) {
  const step = (isFree(event) && STEPS[event.key]) || 0;
  return /Left|Right/.test(event.key) && isIn(event, ":dir(rtl)") ? -step : step;
}

/** Whether the event must go on to the host, because it is one of the host's own shortcuts. */
function passOn(event: KeyboardEvent, root: HTMLElement) {
  const { key } = event;
  const isChord = (isCommand(event) || event.altKey) && !makesCharacter(event);
  if (!(isChord || /^F\d/.test(key)) || isModifier(event) || key === "Enter") return false;
  if (document.querySelector("#jupyter-config-data")) {
    // Pressed again outside the notebook, it matches no shortcut that acts on a cell.
    const outside = root.closest(".jp-MainAreaWidget") ?? document.body;
    if (!outside.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    return false;
  }
  // Other hosts cannot be asked what a chord does. VS Code even pastes by way of this event.
  return !event.altKey && (HARMLESS.test(key) || (isInField(event) && /^[acvxyz]$/i.test(key)));
}

/** `onKey` gets the keys that nothing inside `root` has used, and says whether it used them. */
export function listenForKeys(root: HTMLElement, onKey: (event: KeyboardEvent) => boolean) {
  let composedAt = -Infinity;
  // JupyterLab needs this attribute as well as the stopped propagation.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("compositionend", (event) => {
    composedAt = event.timeStamp;
  });
  // Just after a chord is passed on, JupyterLab would take a line break for a command.
  root.addEventListener("beforeinput", (event) => event.stopPropagation());
  root.onkeyup = root.onkeypress = (event) => event.stopPropagation();
  root.onkeydown = (event) => {
    const isOpen = !(event.isComposing || event.keyCode === 229 || event.defaultPrevented);
    const isEcho = event.repeat || event.timeStamp - composedAt < AFTER_COMPOSITION_MS;
    if (isOpen && ((event.key === "Enter" && isEcho) || onKey(event))) event.preventDefault();
    if (!isOpen || event.defaultPrevented || !passOn(event, root)) event.stopPropagation();
  };
}
