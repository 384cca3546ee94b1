// The caller's own widget inside the card, above a line that says what Python would read from it.
import {
  asText,
  attach,
  type Control,
  type ControlProps,
  dispose,
  isCommand,
  isModifier,
  type Lumino,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type WidgetState,
  type WidgetView,
} from "../shell";
import { forDraft, fromDraft, tidySoon } from "./large_values";

const READ_DELAY_MS = 80;
// Many widgets report a gesture only after a pause. Altair says how long its own is.
const USUAL_DEBOUNCE_MS = 300;
// No widget says that a report is on its way, and a gesture may have changed nothing.
const LONGEST_SILENCE_MS = 3000;
const POLL_MS = 25;
const GESTURES = ["pointerup", "click", "wheel", "keyup", "input", "change", "drop"];

const styles = `
.ac-widget { min-height: 28px; padding: 2px; overflow: auto; overflow-wrap: normal }
.ac-card:has(.ac-widget :focus-visible) .ac-status:empty::after { content: "Ctrl+Enter submits" }
.ac-would-send { padding: 5px 9px; border-radius: 6px; background: var(--ac-tile) }
.ac-would-send > span { margin-inline-end: 8px; color: var(--ac-muted) }`;

/** What is used of ipywidgets' WidgetModel. While one update is on its way, it buffers the next. */
interface WidgetModel {
  attributes: Record<string, unknown>;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
  _msgBuffer?: object | null;
  _msgBufferCallbacks?: object | null;
  send_sync_message(state: object, callbacks?: object | null): void;
}

interface Manager {
  get_model(id: string): Promise<WidgetModel>;
  create_view(model: WidgetModel): Promise<{ luminoWidget?: Lumino; pWidget?: Lumino }>;
}

/** The model and all that it holds, such as the children of a box. */
function familyOf(model: WidgetModel, family = new Set<WidgetModel>()) {
  family.add(model);
  const isModel = (value: unknown) => !!(value as WidgetModel | null)?.send_sync_message;
  for (const value of Object.values(model.attributes)) {
    const members = Array.isArray(value) && isModel(value[0]) ? value : [value];
    for (const member of members.filter(isModel)) if (!family.has(member)) familyOf(member, family);
  }
  return family;
}

/** The person's last gesture in the widget, and how the widget has reported its gestures. */
interface Gestures {
  lastAt: number;
  /** The widget's state has not changed since the last gesture began. */
  isUnreported: boolean;
  longestDelay: number;
}

/** Resolves once every gesture so far is on its way to Python, ahead of whatever is sent next. */
async function flush(model: WidgetModel, holder: HTMLElement, gestures: Gestures) {
  let since = gestures.lastAt;
  // A text box may report its value only when it is left.
  if (holder.matches(":focus-within")) {
    holder.closest<HTMLElement>(".ac-card")?.focus({ preventScroll: true });
    since = performance.now();
  }
  const own = [...familyOf(model)].map((each) => Number(each.attributes.debounce_wait) || 0);
  const usual =
    USUAL_DEBOUNCE_MS + Math.max(since + Math.max(...own), gestures.lastAt + gestures.longestDelay);
  const silentUntil = () => (gestures.isUnreported ? gestures.lastAt + LONGEST_SILENCE_MS : 0);
  while (performance.now() < Math.max(usual, silentUntil()))
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  for (const each of familyOf(model)) {
    if (!each._msgBuffer) continue;
    each.send_sync_message(each._msgBuffer, each._msgBufferCallbacks);
    each._msgBuffer = each._msgBufferCallbacks = null;
  }
}

function Field({ store, at, view, state, ids }: ControlProps<WidgetView, WidgetState>) {
  const box = useRef<HTMLDivElement>(null);
  const [reading, setReading] = useState(view.reading);
  const { token } = store.showing;

  /** Reads the widget, after setting it to a draft's value if that is given. */
  async function read(held: string | null = null) {
    const now = (await store.exchange(at, await fromDraft(held))) as WidgetView["reading"];
    const value = forDraft(now.value, token);
    setReading(now);
    if (value !== (store.answer(at) as WidgetState).value)
      store.edit(at, { value, read_in: token });
  }

  // A stored draft, an earlier answer and "Clear draft" bring values that the widget lacks.
  useEffect(() => {
    if (state.read_in !== token && !state.skipped) read(state.value);
  }, [state.value, state.read_in]);
  // After a reload, the view's reading is from before the widget was used.
  useEffect(() => {
    if (state.read_in === token && !state.skipped) read();
  }, []);

  useLayoutEffect(() => {
    const holder = box.current as HTMLElement;
    let timer = 0;
    const gestures: Gestures = { lastAt: -Infinity, isUnreported: false, longestDelay: 0 };
    const ends: (() => void)[] = [() => clearTimeout(timer), tidySoon];
    let isGone = false;
    function readSoon() {
      timer ||= setTimeout(() => {
        timer = 0;
        read();
      }, READ_DELAY_MS);
    }
    function onChange() {
      const delay = performance.now() - gestures.lastAt;
      if (gestures.isUnreported && delay < LONGEST_SILENCE_MS)
        gestures.longestDelay = Math.max(gestures.longestDelay, delay);
      gestures.isUnreported = false;
      readSoon();
    }
    function onGestureStart(event: Event) {
      if (event instanceof KeyboardEvent && (isModifier(event) || event.key === "Tab")) return;
      gestures.lastAt = performance.now();
      gestures.isUnreported = true;
    }
    function onGesture() {
      gestures.lastAt = performance.now();
      const { skipped, read_in } = store.answer(at) as WidgetState;
      // The card counts as touched at once, although the value comes later.
      if (!skipped && (read_in !== token || store.isHeld())) store.edit(at, { read_in: token });
      readSoon();
    }
    for (const type of GESTURES) holder.addEventListener(type, onGesture, { capture: true });
    for (const type of ["pointerdown", "wheel"])
      holder.addEventListener(type, onGestureStart, { capture: true });
    // A drag may end outside the widget.
    holder.addEventListener(
      "pointerdown",
      () => addEventListener("pointerup", onGesture, { capture: true, once: true }),
      { capture: true },
    );
    // Every key is the widget's own, but for Escape and the host's chords.
    holder.onkeydown = (event) => {
      if (event.key !== "Escape" && !isCommand(event)) event.stopPropagation();
    };
    // Ctrl+Enter is taken on the way in, because a text widget lets no key out.
    function onKeyIn(event: KeyboardEvent) {
      if (event.key !== "Enter" || !isCommand(event)) return onGestureStart(event);
      event.stopPropagation();
      event.preventDefault();
      if (!store.isHeld()) store.send("submit");
    }
    holder.addEventListener("keydown", onKeyIn, { capture: true });
    async function show(manager: Manager) {
      const model = await manager.get_model(view.model_id);
      const { luminoWidget, pWidget } = await manager.create_view(model);
      const drawn = (luminoWidget ?? pWidget) as Lumino;
      if (isGone) return dispose(drawn);
      attach(drawn, holder);
      const family = familyOf(model);
      const beforeSubmit = () => flush(model, holder, gestures);
      for (const each of family) each.on("change", onChange);
      store.beforeSubmit.add(beforeSubmit);
      ends.push(() => {
        for (const each of family) each.off("change", onChange);
        store.beforeSubmit.delete(beforeSubmit);
        dispose(drawn);
      });
    }
    show(store.widgetManager as Manager).catch((error) => {
      holder.textContent = `This page cannot draw the widget: ${error}`;
    });
    return () => {
      isGone = true;
      for (const end of ends) end();
    };
  }, []);

  return (
    <>
      <div class="ac-widget" ref={box} role="group" aria-labelledby={ids.text} dir="ltr" />
      <div class={reading.is_problem ? "ac-failed" : "ac-would-send"} aria-live="polite">
        {!reading.is_problem && <span>Will send</span>}
        <bdi>{reading.line}</bdi>
      </div>
    </>
  );
}

const widget: Control<WidgetView, WidgetState> = {
  // A selection means nothing once the widget shows other data.
  mend: (stored, { shows }) =>
    stored.shows === shows
      ? {
          value: stored.value === null ? null : asText(stored.value),
          shows,
          read_in: asText(stored.read_in),
        }
      : { value: "", shows, read_in: "" },
  isFilled: () => true,
  hasText: () => false,
  Field,
  styles,
};

export default widget;
