// The line under an answer: its filter, what the typed text means, and what is wrong with it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./dom";
import type { Store } from "./store";

type Props = { store: Store; at: number };
type Ids = { text: string; problem: string };

/** How Python read a value that was typed in another spelling, such as "0,5". */
export function Reading({ store, at }: Props) {
  const reading = !store.problems[at] && store.verdictOn(at)?.readings[at];
  return (
    <div class="ac-reading" aria-live="polite">
      {reading ? `Read as ${reading}` : null}
    </div>
  );
}

const questionOf = (within: Element | null) => within?.closest(".ac-slot,.ac-field,.ac-row");

export const filterLineOf = (within: Element | null) =>
  questionOf(within)?.querySelector<HTMLInputElement>(".ac-typed");

/** Opens the filter line of a question that has no text box, and returns its input. */
export function openFilter(store: Store, at: number, within: Element | null) {
  store.setFilter(at, store.filters[at] ?? "");
  return filterLineOf(within);
}

function FilterLine({ store, at, ids }: Props & { ids: Ids }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const element = input.current as HTMLInputElement;
    // If the focus fell to the page with it, the next keys would be the notebook's shortcuts.
    return () => {
      if (!element.matches(":focus")) return;
      element.closest<HTMLElement>(".ac-card")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <input
      class="ac-typed"
      type="search"
      ref={input}
      dir="auto"
      value={store.filters[at]}
      readOnly={store.sending}
      placeholder="Type a name"
      aria-label="Filter options"
      aria-describedby={`${ids.text} ${ids.problem}`}
      autocomplete="off"
      spellcheck={false}
      onInput={({ currentTarget }) => store.setFilter(at, currentTarget.value)}
      onBlur={() => store.filters[at] === "" && store.setFilter(at, undefined)}
    />
  );
}

/** With `isReserved` the line keeps its height while it is empty, so that nothing below it moves. */
export function Remarks(props: Props & { ids: Ids; problem: string; isReserved?: boolean }) {
  const { store, at, ids, problem, isReserved } = props;
  const meaning = store.meaning(at);
  const hasFilterLine = store.filters[at] !== undefined && !store.control(at).hasOwnFilter;
  const isNamed = !!meaning?.named.length;
  function keepAsText({ currentTarget }: MouseEvent) {
    questionOf(currentTarget as Element)
      ?.querySelector("textarea")
      ?.focus();
    store.keepAsText(at);
  }
  return (
    <div class="ac-remarks" data-reserved={isReserved}>
      {hasFilterLine && <FilterLine store={store} at={at} ids={ids} />}
      <div class="ac-meaning" aria-live="polite" data-named={isNamed}>
        {(!problem && meaning?.hint) || null}
      </div>
      {isNamed && !meaning.isInFilter && (
        <Button look="quiet" text="Keep as text" onClick={keepAsText} />
      )}
      <Reading store={store} at={at} />
      <div class="ac-problem" id={ids.problem} role="alert">
        {problem || null}
      </div>
    </div>
  );
}
