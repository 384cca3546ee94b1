// A text box with a history of its own. Chromium keeps one history for the whole page, so its
// undo would reach into a question that is out of sight.
import type { RefObject, TextareaHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isCommand } from "./keys";

const PAUSE_MS = 1000;
const HISTORY_LENGTH = 200;

/** Returns the way to put other text in the box, as a step that can be undone. */
function keepHistory(box: HTMLTextAreaElement) {
  const past: [text: string, caret: number][] = [];
  const future: typeof past = [];
  let lastEdit = "";
  let editedAt = 0;

  function remember(history: typeof past) {
    if (history.push([box.value, box.selectionEnd]) > HISTORY_LENGTH) history.shift();
    lastEdit = "";
  }

  function travel(event: Event, isRedo: boolean) {
    event.preventDefault();
    const state = box.matches(":focus:read-write") && (isRedo ? future : past).pop();
    if (!state) return;
    remember(isRedo ? past : future);
    box.value = state[0];
    box.setSelectionRange(state[1], state[1]);
    box.dispatchEvent(new Event("input"));
  }

  box.onbeforeinput = (event) => {
    const { inputType, timeStamp } = event;
    if (inputType.startsWith("history")) return travel(event, inputType === "historyRedo");
    // One step is a word, a run of deletions, or whatever replaces a selection.
    const goesOn =
      inputType === lastEdit &&
      (event.isComposing ||
        (timeStamp - editedAt < PAUSE_MS &&
          event.data !== " " &&
          box.selectionStart === box.selectionEnd));
    if (!goesOn) remember(past);
    future.length = 0;
    lastEdit = inputType;
    editedAt = timeStamp;
  };
  box.onkeydown = (event) => {
    const isShortcut = isCommand(event) && !event.altKey && !event.isComposing;
    const key = isShortcut && event.key.toLowerCase();
    if (key === "z" || key === "y") travel(event, key === "y" || event.shiftKey);
  };
  return (text: string) => {
    if (box.value) remember(past);
    box.value = text;
  };
}

export type Box = HTMLTextAreaElement | HTMLInputElement;

/** Called on a keydown, it makes the browser type that key into the box. */
export function typeInto(box?: Box | null) {
  if (!box) return;
  box.focus();
  const end = box.value.length;
  box.setSelectionRange(box.dataset.replaces === "true" ? 0 : end, end);
}

/** Puts text into the box as if it had been typed. */
export function insertInto(box: Box | null | undefined, text: string) {
  typeInto(box);
  box?.dispatchEvent(new InputEvent("beforeinput")); // makes it a step that can be undone
  box?.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  box?.dispatchEvent(new Event("input"));
}

/** A click places the caret itself, and a window that gets the focus back keeps its caret. */
function selectOnEntry({ currentTarget, relatedTarget }: FocusEvent) {
  const box = currentTarget as HTMLTextAreaElement;
  if (relatedTarget && !box.matches(":active")) box.select();
}

interface Props extends TextareaHTMLAttributes<HTMLTextAreaElement> {
  box: RefObject<HTMLTextAreaElement | null>;
  text: string;
  onText(text: string): void;
  /** The box holds one value. Someone who comes to it by keyboard and types, replaces that. */
  replaces?: boolean;
}

export function TextBox({ box, text, onText, replaces, ...rest }: Props) {
  const replace = useRef<(text: string) => void>(null);
  useLayoutEffect(() => {
    const element = box.current as HTMLTextAreaElement;
    replace.current ??= keepHistory(element);
    if (element.value !== text) replace.current(text); // another view has changed the draft
  });
  return (
    <textarea
      class="ac-input"
      ref={box}
      rows={1}
      dir="auto"
      data-replaces={replaces}
      onFocus={replaces ? selectOnEntry : undefined}
      onInput={({ currentTarget }) => onText(currentTarget.value)}
      {...rest}
    />
  );
}
