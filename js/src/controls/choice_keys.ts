// Picking by marker. The pick stands only while all that has been typed is markers: one more
// character takes it back and makes text of the whole, so no word can lose its first letter.
import { useRef } from "preact/hooks";
import { isTyping, markerKey } from "../keys";
import type { ChoiceState, ChoiceView } from "../protocol";
import type { ControlProps } from "./control";

const PAUSE_MS = 1000;

/** Characters typed one after another, and the answer before and after them. */
interface Run {
  text: string;
  markers: string;
  before: ChoiceState;
  after: ChoiceState;
  typedAt: number;
}

/** The row that a marker names; -1 if none, or if it could as well be a value like the labels. */
function rowOf(marker: string, { options, own_words }: ChoiceView) {
  const labels = options.map(({ label_html }) => label_html.replace(/<.*?>/g, "").toLowerCase());
  const markers = options.map((option) => option.marker.toLowerCase());
  const row = marker ? markers.indexOf(marker) : -1;
  if (labels.includes(marker)) return labels[row] === marker ? row : -1;
  if (!/^\d/.test(marker)) return row;
  const takesNumbers = own_words && own_words.kind !== "text";
  if (takesNumbers || labels.some((label) => /^\W*\d/.test(label))) return -1;
  const countsRows = !own_words && !markers.some((other) => /\d/.test(other));
  return countsRows && Number(marker) <= options.length ? Number(marker) - 1 : row;
}

/** Returns a handler that gives the row it picked, -1 for other typing, and nothing for the rest. */
export function useMarkerKeys({ view, edit, store, at }: ControlProps<ChoiceView, ChoiceState>) {
  const last = useRef<Run>(undefined);
  return (event: KeyboardEvent) => {
    const { key, timeStamp } = event;
    const answer = () => store.answer(at) as ChoiceState;
    const takesSeveral = view.multi || answer().several;
    if (/^(Shift|CapsLock|Alt|AltGraph|Control|Meta)$/.test(key)) return;
    let run = last.current;
    last.current = undefined;
    // Without a text box no word can be cut, so a pause may start afresh.
    const hasPaused = !view.own_words && timeStamp - (run?.typedAt ?? 0) > PAUSE_MS;
    if (run?.after !== answer() || hasPaused) run = undefined;
    if (run && key === "Backspace") edit(run.before);
    if (!isTyping(event) && !(run && key === " ")) return;

    const { before, text, markers: earlier } = run ?? { before: answer(), text: "", markers: "" };
    const markers = earlier + (markerKey(event) || (key === "," ? key : "?"));
    const list = view.own_words ? markers.replace(/,$/, "").split(",") : [...markers];
    const rows = list.map((marker) => rowOf(marker, view));
    const isPick = !rows.includes(-1) && (takesSeveral || !markers.includes(","));
    if (isPick) {
      const held = takesSeveral ? before.picks : [];
      const toggled = (picks: number[], row: number) =>
        picks.includes(row) && !before.skipped ? picks.filter((p) => p !== row) : [...picks, row];
      edit({ picks: takesSeveral ? [...new Set(rows.reduce(toggled, held))] : rows.slice(-1) });
    } else if (run) {
      edit(view.own_words ? { picks: before.picks, text: before.text + text } : before);
    }
    if (isPick || !view.own_words)
      last.current = { text: text + key, markers, before, after: answer(), typedAt: timeStamp };
    return isPick ? rows.at(-1) : -1;
  };
}
