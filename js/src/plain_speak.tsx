// Plain Speak: the pill that switches between a model's rewording and the agent's own words.
import { useLayoutEffect, useRef } from "preact/hooks";
import { isCommand } from "./keys";
import type { Store } from "./store";

/** Where the focus belongs once Python has sent the other view, which is a new card. */
let focusNext: "pill" | "question" | undefined;

function switchView(store: Store, focus: typeof focusNext) {
  focusNext = focus;
  store.switchView();
}

/** Elsewhere a V is the start of a word, so it takes Alt. */
export function onViewKey(event: KeyboardEvent, store: Store) {
  const isOnPill = (event.target as Element).matches(".ac-view");
  const isV = /^v$/i.test(event.key) && !isCommand(event);
  if (!(isV && (isOnPill || event.altKey) && store.showing.plain_speak?.other_view)) return false;
  if (!event.repeat) switchView(store, isOnPill ? "pill" : "question");
  return true;
}

export function ViewPill({ store, focusQuestion }: { store: Store; focusQuestion(): void }) {
  const pill = useRef<HTMLButtonElement>(null);
  const other = store.showing.plain_speak?.other_view;
  useLayoutEffect(() => {
    const focus = focusNext;
    focusNext = undefined;
    // The questions are drawn after the header.
    if (other && focus)
      queueMicrotask(() => (focus === "pill" ? pill.current?.focus() : focusQuestion()));
  }, []);
  return other ? (
    <button
      type="button"
      class="ac-view"
      ref={pill}
      title="Alt+V"
      aria-keyshortcuts="Alt+V"
      onClick={() => switchView(store, "question")}
    >
      {`View ${other}`}
    </button>
  ) : null;
}

export function ViewNotice({ store }: { store: Store }) {
  const notice = store.showing.plain_speak?.notice;
  return notice ? (
    <div class="ac-caption" role="note">
      {notice}
    </div>
  ) : null;
}
