// A pane beside the answer, with what Python draws for the option in focus or for the value so far.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Evidence } from "./evidence";
import type { Preview } from "./protocol";
import type { Store } from "./store";

// Arrows and the pointer pass over many options on their way to one.
const DWELL_MS = 90;

interface PaneProps {
  store: Store;
  caption: ComponentChildren;
  shown?: Preview;
  isBusy: boolean;
  /** What the pane says while it has no preview to show. */
  hint: string;
  children: ComponentChildren;
}

function Pane({ store, caption, shown, isBusy, hint, children }: PaneProps) {
  return (
    <div class="ac-split">
      <div class="ac-side">{children}</div>
      <div class="ac-pane" role="group" aria-label="Preview">
        <div class="ac-caption">{caption}</div>
        {shown?.html ? (
          <Evidence
            name="shown"
            html={shown.html}
            charts={shown.charts}
            renderers={store.renderers}
            tabIndex={0}
            aria-busy={isBusy}
          />
        ) : (
          <div class="ac-hint">
            {isBusy ? "Waiting for Python" : shown?.html === "" ? "No preview" : hint}
          </div>
        )}
      </div>
    </div>
  );
}

interface Props {
  store: Store;
  at: number;
  position: number | undefined;
  name: ComponentChildren;
  children: ComponentChildren;
}

export function WithPreview({ store, at, position, name, children }: Props) {
  const made = useRef(new Map<number, Preview>()).current;
  const [shown, setShown] = useState<{ position: number; preview: Preview }>();
  useEffect(() => {
    if (position === undefined) return;
    let isWanted = true;
    async function fetch(position: number) {
      const preview = made.get(position) ?? (await store.preview({ at, position }));
      made.set(position, preview);
      if (isWanted) setShown({ position, preview });
    }
    const timer = setTimeout(fetch, made.has(position) ? 0 : DWELL_MS, position);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [position]);
  return (
    <Pane
      store={store}
      caption={position === undefined ? "Preview" : ["Preview of ", name]}
      shown={shown?.preview}
      isBusy={shown?.position !== position}
      hint="Point at an option to see it"
    >
      {children}
    </Pane>
  );
}

export function WithLivePreview({ store, children }: Pick<Props, "store" | "children">) {
  const { answers } = store.draft;
  const [shown, setShown] = useState<{ answers: object; preview: Preview }>();
  const requests = useRef({ timer: 0, sent: 0, shown: 0 }).current;
  useEffect(() => {
    // The timer is not restarted, so the picture follows a slider while it is being dragged.
    requests.timer ||= setTimeout(async () => {
      requests.timer = 0;
      const [{ draft }, number] = [store, ++requests.sent];
      const preview = await store.preview({ draft });
      if (number < requests.shown) return;
      requests.shown = number;
      setShown({ answers: draft.answers, preview });
    }, DWELL_MS);
  }, [answers]);
  return (
    <Pane
      store={store}
      caption="Preview"
      shown={shown?.preview}
      isBusy={shown?.answers !== answers}
      hint={store.layout.isPaged ? "Give a valid value to see it" : "Complete the form to see it"}
    >
      {children}
    </Pane>
  );
}
