// A searchable list of verdicts for the row at the cursor. A part of a name filters, and never picks.
import { uniqueId, useLayoutEffect, useMemo, useRef, useState } from "../../shell";
import { focusGrid } from "./cells";
import type { Sheet } from "./sheet";

const MOST_LISTED = 100;

interface Props {
  sheet: Sheet;
  title: string;
  text: string;
  picked: number | null;
  pick(verdict: number): void;
  close(): void;
}

export function Picker({ sheet, title, text, picked, pick, close }: Props) {
  const { labels, descriptions } = sheet.view;
  const [filter, setFilter] = useState(text);
  const [arrowed, setArrowed] = useState<number>();
  const [box, name] = [useRef<HTMLInputElement>(null), useMemo(uniqueId, [])];
  const folded = useMemo(() => labels.map((label) => label.toLowerCase()), []);
  const typed = filter.trim().toLowerCase();
  const named = labels.includes(filter.trim())
    ? labels.indexOf(filter.trim())
    : folded.indexOf(typed);
  const words = typed.split(/\s+/);
  const others = [...folded.keys()].filter(
    (at) => at !== named && words.every((word) => folded[at]?.includes(word)),
  );
  const matches = named < 0 ? others : [named, ...others];
  const listed = matches.slice(0, MOST_LISTED);
  const active = arrowed === undefined ? named : (listed[arrowed] ?? -1);

  useLayoutEffect(() => box.current?.focus(), []);
  useLayoutEffect(() => {
    box.current?.parentElement
      ?.querySelector("[data-active=true]")
      ?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function leave(verdict?: number) {
    if (verdict !== undefined && sheet.isTaken(verdict)) return sheet.decide(verdict);
    focusGrid(box.current as Element);
    close();
    if (verdict !== undefined) pick(verdict);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) setArrowed(Math.max(0, Math.min(listed.indexOf(active) + step, listed.length - 1)));
    else if (event.key === "Escape") leave();
    else if (event.key !== "Enter") return;
    else if (active >= 0) leave(active);
    else if (matches.length === 1) setFilter(labels[matches[0] as number] as string);
    event.preventDefault();
  }

  let hint = `${matches.length.toLocaleString("en")} of ${labels.length.toLocaleString("en")} · ↓ chooses`;
  if (active >= 0) hint = `Enter takes ${labels[active]}`;
  else if (matches.length === 1) hint = "Enter completes the name";
  return (
    <div
      class="ac-picker"
      role="dialog"
      aria-label={title}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusOut={({ currentTarget, relatedTarget }) =>
        document.hasFocus() && !currentTarget.contains(relatedTarget as Node) && close()
      }
    >
      <bdi class="ac-caption">{title}</bdi>
      <input
        class="ac-input"
        type="search"
        ref={box}
        aria-label="Filter verdicts"
        value={filter}
        onInput={({ currentTarget }) => {
          setFilter(currentTarget.value);
          setArrowed(undefined);
        }}
      />
      <div class="ac-choices" role="radiogroup" aria-label="Verdicts" tabIndex={0}>
        {listed.map((at) => (
          <label key={at} data-active={at === active} title={descriptions[at]}>
            <input
              class="ac-mark"
              type="radio"
              name={name}
              tabIndex={-1}
              checked={at === picked}
              disabled={sheet.isTaken(at)}
              aria-label={labels[at]}
              onClick={() => leave(at)}
            />
            <bdi>{labels[at]}</bdi>
            {sheet.isTaken(at) && <span class="ac-caption">used</span>}
          </label>
        ))}
      </div>
      <div class="ac-caption" aria-live="polite">
        {hint}
      </div>
    </div>
  );
}
