// A text box that grows with its text and has a history of its own. Chromium keeps one history
// for the whole page, so its undo would reach into a question that is out of sight.
import { h, set } from "./dom";

const PAUSE_MS = 1000;
const HISTORY_LENGTH = 200;

export function textBox(label: string, placeholder: string, onText: (text: string) => void) {
  const box = set(h("textarea", "input"), {
    "aria-label": label,
    placeholder,
    rows: "1",
    dir: "auto",
  });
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
    onText(box.value);
  }

  function grow() {
    if (CSS.supports("field-sizing", "content")) return;
    box.style.height = "auto";
    if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`;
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
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey && !event.isComposing;
    const key = isCommand && event.key.toLowerCase();
    if (key === "z" || key === "y") travel(event, key === "y" || event.shiftKey);
  };
  box.oninput = () => onText(box.value);
  box.onfocus = grow;

  /** Shows the draft's text, which another view may have changed. */
  function show(text: string, readOnly: boolean) {
    if (box.value !== text) {
      if (box.value) remember(past);
      box.value = text;
    }
    set(box, { readonly: readOnly });
    if (text || box.style.height) requestAnimationFrame(grow);
  }
  return { box, show };
}
