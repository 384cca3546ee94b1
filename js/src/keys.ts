// The keyboard, on the card alone. No key that is pressed in it reaches the notebook.

// Safari ends a composition just before it reports the Enter that confirmed it.
const AFTER_COMPOSITION_MS = 50;

export interface KeyActions {
  goOn(target: HTMLElement): void;
  submit(target: HTMLElement): void;
  leave(): void;
  /** False leaves the key to be typed. */
  pick(key: string): boolean;
  move(target: HTMLElement, step: number): boolean;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** Does what the key asks for. False leaves the key to the browser. */
function dispatch(event: KeyboardEvent, actions: KeyActions): boolean {
  const target = event.target as HTMLElement;
  const { key } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  if (key === "Escape") {
    actions.leave();
    return true;
  }
  if (key === "Enter") {
    if (event.repeat) return true;
    if (isCommand) actions.submit(target);
    else if (event.shiftKey || event.altKey || target.matches("button, a")) return false;
    else actions.goOn(target);
    return true;
  }
  if (isCommand || event.altKey || target.matches("textarea")) return false;
  if (key === " " && target.matches("[type=radio]:checked")) {
    target.click(); // Browsers offer no key that clears a radio.
    return true;
  }
  // On a Cyrillic or an Arabic keyboard, a key stands for the Latin letter in its place.
  const letter = /^[a-z0-9]$/i.test(key) ? key : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  if (letter) return event.repeat || actions.pick(letter.toLowerCase());
  const step = STEPS[key];
  const isMirrored = /Left|Right/.test(key) && target.matches(":dir(rtl)");
  return !!step && actions.move(target, isMirrored ? -step : step);
}

export function listenForKeys(root: HTMLElement, actions: KeyActions) {
  let composedAt = -Infinity;
  // JupyterLab needs this attribute as well as the stopped propagation.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("compositionend", (event) => {
    composedAt = event.timeStamp;
  });
  root.onkeyup = root.onkeypress = (event) => event.stopPropagation();
  root.onkeydown = (event) => {
    event.stopPropagation();
    if (event.isComposing || event.keyCode === 229) return;
    const endsComposition =
      event.key === "Enter" && event.timeStamp - composedAt < AFTER_COMPOSITION_MS;
    if (endsComposition || dispatch(event, actions)) event.preventDefault();
  };
}
