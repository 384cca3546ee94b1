// Options beside the preview of the one in focus. Python makes each when it is first looked at.
import { type ComponentChildren, Html, type Store, useEffect, useRef, useState } from "./shell";

// Arrows and the pointer pass over many options on their way to one.
const DWELL_MS = 90;

export const previewStyles = `
.ac-split { display: flex; flex-wrap: wrap; gap: var(--ac-gap) 20px }
.ac-side { display: flex; flex: 2 1 220px; flex-direction: column; gap: var(--ac-gap); min-width: 0;
  container-type: inline-size }
.ac-pane { display: flex; flex: 3 1 280px; flex-direction: column; gap: 4px; min-width: 0; height: 299px;
  padding: 6px 9px 8px; border: 1px solid var(--ac-line); border-radius: 6px }
.ac-pane .ac-caption { flex: none; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.ac-card .ac-pane .ac-shown { flex: 1; min-height: 0; overflow: auto }
.ac-pane [aria-busy="true"] { opacity: .45; transition: opacity 0s .25s }
.ac-card .ac-pane img { max-height: 260px !important }
.ac-pane .ac-hint { margin: auto; color: var(--ac-muted); font-size: var(--ac-sm); text-align: center }`;

interface Props {
  store: Store;
  at: number;
  position: number | undefined;
  name: ComponentChildren;
  children: ComponentChildren;
}

export function WithPreview({ store, at, position, name, children }: Props) {
  const made = useRef(new Map<number, Promise<string>>()).current;
  const [shown, setShown] = useState<{ position: number; html: string }>();
  useEffect(() => {
    if (position === undefined) return;
    let isWanted = true;
    async function fetch(position: number) {
      const html = made.get(position) ?? store.preview(at, position);
      made.set(position, html);
      const ready = { position, html: await html };
      if (isWanted) setShown(ready);
    }
    const timer = setTimeout(fetch, made.has(position) ? 0 : DWELL_MS, position);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [position]);
  const isBusy = shown?.position !== position;
  const hint = shown
    ? "No preview"
    : isBusy
      ? "Waiting for Python"
      : "Point at an option to see it";
  return (
    <div class="ac-split">
      <div class="ac-side">{children}</div>
      <div class="ac-pane" role="group" aria-label="Preview">
        <div class="ac-caption">{position === undefined ? "Preview" : ["Preview of ", name]}</div>
        {shown?.html ? (
          <Html
            name="shown"
            html={shown.html}
            key={shown.position}
            tabIndex={0}
            aria-busy={isBusy}
          />
        ) : (
          <div class="ac-hint">{hint}</div>
        )}
      </div>
    </div>
  );
}
