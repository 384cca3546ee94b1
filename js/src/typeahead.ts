// What a person types between one card and the next. It was not meant for a question that they had
// not seen, so the next card shows it apart from its answer, together with the rest of the sentence.
import { focusIsFree } from "./focus";
import { isModifier, makesCharacter } from "./keys";

const PAUSE_MS = 1500;

let early = "";
let typedAt = -Infinity;
/** Set while the rest of a sentence is being kept from a card. */
let show: ((text: string) => void) | undefined;

function forget() {
  early = "";
  typedAt = -Infinity;
  show = undefined;
}

function onKey(event: KeyboardEvent) {
  const { key, timeStamp } = event;
  if (isModifier(event)) return;
  const isRunning = timeStamp - typedAt < PAUSE_MS;
  const isText = makesCharacter(event) || key === "Backspace";
  if (!(isText || key === "Enter") || (show && !isRunning)) return forget();
  if (!show && !focusIsFree()) early = "";
  else if (key === "Backspace") early = early.replace(/.$/u, "");
  else if (key === "Enter") early += " ";
  else if (key !== "Dead") early += key;
  // A space alone presses a button, and starts no sentence.
  typedAt = isText && (key !== " " || isRunning) ? timeStamp : -Infinity;
  if (!show) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  show(early.trim());
}

/** The listeners are the page's, since they work between cards. Adding them again does nothing. */
export function watchTyping() {
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", forget, true);
}

/** For a card that takes the focus. `onText` gets the early text, again each time that it grows. */
export function catchSentence(onText: (text: string) => void) {
  onText(early.trim());
  if (performance.now() - typedAt < PAUSE_MS) show = onText;
  else forget();
}
