// A filter box over a long list, with the picks as chips. Typing filters, and never picks.
import { LongList, SIGHT_PX } from "../long_list";
import {
  arrowStep,
  Button,
  type ChoiceState,
  type Control,
  type ControlProps,
  choice,
  type Handle,
  Html,
  hasText,
  insertInto,
  isPlainEnter,
  type ManyView,
  type Meaning,
  Names,
  namesBy,
  Place,
  pick,
  quoted,
  Ranking,
  readBox,
  readFilter,
  text,
  textOf,
  typeInto,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  WithPreview,
} from "../shell";

type Props = ControlProps<ManyView, ChoiceState>;

const MOST_CHIPS = 24;
const JUMPS: Record<string, number> = { PageDown: 8, PageUp: -8, End: Infinity, Home: -Infinity };

const styles = `
.ac-many { display: flex; flex-direction: column; gap: 8px }
.ac-list { overflow: hidden; border: 1px solid var(--ac-line); border-radius: 6px }
.ac-filter { display: flex; align-items: center; gap: 8px; padding: 0 9px; border-radius: 5px 5px 0 0;
  border-bottom: 1px solid var(--ac-line); background: var(--ac-tile) }
.ac-filter:focus-within { outline: 2px solid var(--ac-accent); outline-offset: -2px }
.ac-filter svg { flex: none; fill: none; stroke: var(--ac-muted); stroke-width: 1.5; stroke-linecap: round }
.ac-card .ac-filter input { flex: 1; min-width: 0; height: 30px; padding: 0; border: 0; outline: 0;
  background: none; color: inherit; font: inherit; appearance: none }
.ac-filter input::placeholder { color: var(--ac-muted) }
.ac-amount { flex: none; color: var(--ac-muted); font-size: var(--ac-xs); font-variant-numeric: tabular-nums }
.ac-found { position: relative }
.ac-rows { height: min(${SIGHT_PX}px, 40vh); overflow: hidden auto; overflow-anchor: none; contain: strict;
  overscroll-behavior: contain; scrollbar-width: thin; scrollbar-color: #8888 transparent }
.ac-rows > div { position: relative }
.ac-rows > div > div { position: absolute; inset-inline: 0 }
.ac-card .ac-rows .ac-option { min-height: 28px; padding: 4px 9px; border: 0; border-radius: 0; box-shadow: none;
  background: none; outline-offset: -2px }
.ac-card .ac-rows .ac-option:hover { background: var(--ac-tile) }
.ac-card .ac-rows .ac-option:has(:checked) { background: var(--ac-tint) }
.ac-card .ac-rows .ac-option[data-named] { outline-offset: -3px }
.ac-taken { flex: none; padding-top: 2px; color: var(--ac-accent); font-size: var(--ac-xs) }
.ac-literal { white-space: pre-wrap }
.ac-literal mark { background: none; color: var(--ac-accent); font-weight: 600 }
.ac-none { position: absolute; inset: 24px 12px auto; color: var(--ac-muted); text-align: center }
.ac-picking, .ac-chips { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px }
.ac-picking .ac-amount { margin-inline-end: auto }
.ac-card .ac-picking [aria-disabled="true"] { opacity: .5; text-decoration: none; cursor: default }
.ac-chips { flex: none; align-content: start; gap: 4px; height: 24px; overflow: hidden auto; scrollbar-width: thin }
.ac-chips[data-several="true"] { height: 66px; margin-bottom: -8px; padding-bottom: 12px; scroll-padding: 12px;
  mask: linear-gradient(#000 54px, #0000) }
.ac-card .ac-chip { display: flex; align-items: center; gap: 6px; max-width: 100%; height: 24px; padding: 0 9px;
  border-color: var(--ac-rim); border-radius: 12px; outline-offset: -2px; background: var(--ac-tint);
  color: var(--ac-accent); font-size: var(--ac-sm) }
.ac-card .ac-chip:hover { border-color: var(--ac-accent) }
.ac-chip span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.ac-chip::after { content: ""; flex: none; width: 8px; height: 8px; background: currentColor;
  clip-path: polygon(12% 0,50% 38%,88% 0,100% 12%,62% 50%,100% 88%,88% 100%,50% 62%,12% 100%,0 88%,38% 50%,0 12%) }
[data-skipped="true"] .ac-chip { text-decoration: line-through }`;

const counted = (count: number) => count.toLocaleString("en");

function nameOf({ labels, rich }: ManyView, position: number) {
  const html = rich[position]?.label_html;
  return html ? textOf(html) : (labels[position] as string);
}

const namesOf = namesBy((view: ManyView) => {
  const [markers, descriptions]: [string[], string[]] = [[], []];
  for (const [position, { marker, description_html }] of Object.entries(view.rich)) {
    markers[Number(position)] = marker;
    descriptions[Number(position)] = textOf(description_html);
  }
  const names = view.labels.map((_, position) => nameOf(view, position));
  return new Names(names, markers, descriptions);
});

/** The options that the filter leaves. Those that it names in full come first. */
function matchesOf(view: ManyView, state: ChoiceState, query: string, known?: Meaning) {
  if (!query.trim()) return view.labels.map((_, position) => position);
  const { named, matches } = known?.isInFilter
    ? known
    : readFilter(namesOf(view), view, state, query);
  return matches ?? [...new Set([...named, ...namesOf(view).holding(query)])];
}

function read(view: ManyView, state: ChoiceState, filter: string) {
  if (!filter.trim()) return readBox(namesOf(view), view, state);
  const meaning = readFilter(namesOf(view), view, state, filter);
  const { named, matches } = meaning;
  // Names are added to several picks one at a time. Only a list of them is a whole answer.
  const isWhole = !(view.multi || state.several) || (named.length > 1 && !state.picks.length);
  if (named.length) return { ...meaning, expectsMore: !isWhole };
  // This filter also serves for looking around, so it holds up only an answer that is blank.
  const refusal = choice.isFilled(state) ? undefined : meaning.refusal;
  // The list shows the matches itself.
  if (matches?.length) return { ...meaning, refusal, hint: meaning.completion ? meaning.hint : "" };
  return { ...meaning, refusal, hint: view.own_words ? "Enter moves this to your own answer" : "" };
}

function Marked({ label, query }: { label: string; query: string }) {
  const words = query
    .replaceAll(",", " ")
    .trim()
    .replace(/[^\w\s]/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign));
  const parts = words ? label.split(new RegExp(`(${words.replace(/\s+/g, "|")})`, "i")) : [label];
  return <>{parts.map((part, at) => (at % 2 ? <mark>{part}</mark> : part))}</>;
}

function Chips({ view, state, remove }: Props & { remove(position: number): void }) {
  const { picks } = state;
  const names = useMemo(
    () =>
      picks
        .slice(-MOST_CHIPS)
        .map((pick) => [pick, nameOf(view, pick)] as const)
        .reverse(),
    [picks],
  );
  return (
    <div class="ac-chips" data-several={view.multi || state.several}>
      {names.map(([pick, name]) => (
        <button
          type="button"
          class="ac-chip"
          key={pick}
          title={name}
          aria-label={`Remove ${name}`}
          onClick={() => remove(pick)}
        >
          <span dir="auto">{name}</span>
        </button>
      ))}
      {picks.length > MOST_CHIPS && (
        <span class="ac-amount">{`and ${counted(picks.length - MOST_CHIPS)} more`}</span>
      )}
      {!picks.length && <span class="ac-amount">Nothing picked yet</span>}
    </div>
  );
}

function Field(props: Props) {
  const { view, state, edit, ids, store, at } = props;
  const { labels, rich, own_words } = view;
  const takesSeveral = view.multi || state.several;
  const root = useRef<HTMLDivElement>(null);
  const filter = useRef<HTMLInputElement>(null);
  const ownWords = useRef<Handle>(null);
  const wantsFocus = useRef(false);
  const query = store.filters[at] ?? "";
  const meaning = store.meaning(at);
  const [active, setActive] = useState(0);
  const [looked, setLooked] = useState<number>();
  const matches = useMemo(() => matchesOf(view, state, query, meaning), [query]);
  const picked = useMemo(() => new Set(state.picks), [state.picks]);
  const named = new Set(meaning?.named);
  const textProblem = state.text && props.problem;
  const without = (position: number) => state.picks.filter((pick) => pick !== position);

  const choose = (position: number, mayClear: boolean) => pick(store, at, position, mayClear);
  useLayoutEffect(() => setActive(0), [query]);

  function focusActive() {
    const input = root.current?.querySelector<HTMLElement>('.ac-mark[tabindex="0"]');
    input?.focus({ preventScroll: true });
    input?.parentElement?.scrollIntoView({ block: "nearest" });
  }
  useLayoutEffect(() => {
    if (wantsFocus.current) focusActive();
    wantsFocus.current = false;
  });

  function moveTo(wanted: number, picks: boolean) {
    const place = Math.max(0, Math.min(wanted, matches.length - 1));
    if (!matches.length) return;
    if (picks) choose(matches[place] as number, false);
    if (place === active) return focusActive();
    wantsFocus.current = true;
    setActive(place);
  }

  function onFilterKey(event: KeyboardEvent) {
    if (event.key === "ArrowDown") moveTo(0, false);
    else if (!isPlainEnter(event) || !query.trim()) return false;
    else if (matches.length) moveTo(0, false);
    else if (!own_words) store.remind("No option matches");
    else {
      store.setFilter(at, "");
      insertInto(ownWords.current?.typingTarget?.(), hasText(state) ? ` ${query}` : query);
    }
    return true;
  }

  function onKey(event: KeyboardEvent, target: HTMLElement) {
    if (target === filter.current) return onFilterKey(event);
    const isOnRow = target.matches(".ac-mark");
    if (isOnRow && event.key === "Backspace") {
      typeInto(filter.current);
      return false;
    }
    const step = arrowStep(event) || (isOnRow && JUMPS[event.key]);
    if (step && !target.matches("[data-scrolls],.ac-shown")) {
      if (isOnRow && step === -1 && !active) filter.current?.focus();
      else moveTo(isOnRow ? active + step : active, isOnRow && !takesSeveral);
    } else if (event.key === " " && target.matches("[type=radio]:checked")) {
      target.click(); // Browsers offer no key that clears a radio.
    } else if (isOnRow && isPlainEnter(event)) {
      // Someone on an option that is not picked may think that Enter picks it: they are told once.
      const seemsToPick = !picked.has(matches[active] as number) && !store.reminder;
      return seemsToPick && store.remind("Space picks");
    } else return false;
    return true;
  }

  useImperativeHandle(props.handle, () => ({
    focusTarget: () => (textProblem ? ownWords.current?.focusTarget?.() : filter.current),
    typingTarget: () => filter.current,
    // The row that had the focus may have left the page with the filter's text.
    afterTaking: () => filter.current?.focus({ preventScroll: true }),
    onKey,
  }));

  function drawRow(position: number, place: number) {
    const [id, more] = [`${ids.text}-${position}`, rich[position]];
    const described = [more?.recommended && `${id}r`, more?.description_html && `${id}d`];
    return (
      <label
        class="ac-option"
        data-named={named.has(position) || undefined}
        onPointerMove={() => view.has_previews && setLooked(position)}
      >
        <input
          class="ac-mark"
          type={takesSeveral ? "checkbox" : ("radio" as "checkbox")}
          checked={picked.has(position)}
          tabIndex={place === active ? 0 : -1}
          aria-labelledby={id}
          aria-describedby={described.filter(Boolean).join(" ") || undefined}
          {...(!takesSeveral && { "aria-posinset": place + 1, "aria-setsize": matches.length })}
          onClick={({ detail }) => choose(position, takesSeveral || detail < 2)}
          onFocus={() => {
            setActive(place);
            setLooked(position);
          }}
        />
        {more?.marker && <span class="ac-marker">{more.marker}</span>}
        <div class="ac-content">
          {more ? (
            <Html name="label" html={more.label_html} id={id} />
          ) : (
            <span class="ac-literal" id={id} dir="auto">
              <Marked label={labels[position] as string} query={query} />
            </span>
          )}
          {more?.recommended && (
            <span class="ac-badge" id={`${id}r`}>
              Recommended
            </span>
          )}
          {more?.description_html && (
            <Html name="description" html={more.description_html} id={`${id}d`} />
          )}
        </div>
        {named.has(position) && (
          <span class="ac-taken" aria-hidden>
            Enter takes it
          </span>
        )}
        <Place view={view} state={state} position={position} />
      </label>
    );
  }

  function remove(position: number) {
    edit({ picks: without(position) });
    filter.current?.focus({ preventScroll: true });
  }

  const total = counted(labels.length);
  const list = (
    <div class="ac-list">
      <div class="ac-filter">
        <svg width="13" height="13" aria-hidden="true">
          <path d="M9 9l3 3M10 5.5a4.5 4.5 0 1 1-9 0a4.5 4.5 0 1 1 9 0" />
        </svg>
        <input
          type="search"
          ref={filter}
          value={query}
          placeholder="Type to filter"
          aria-label="Filter options"
          aria-describedby={`${ids.text} ${ids.problem}`}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => store.setFilter(at, currentTarget.value)}
        />
        <span class="ac-amount" aria-live="polite">
          {query.trim() ? `${counted(matches.length)} of ${total}` : `${total} options`}
        </span>
      </div>
      <div class="ac-found" role={takesSeveral ? "group" : "radiogroup"} aria-labelledby={ids.text}>
        <LongList listed={matches} count={labels.length} kept={active} draw={drawRow} />
        {!matches.length && <div class="ac-none">{`No option matches “${query.trim()}”`}</div>}
      </div>
    </div>
  );
  const position = meaning?.named.at(-1) ?? looked ?? state.picks[0];
  return (
    <div class="ac-many" ref={root}>
      {view.has_previews ? (
        <WithPreview store={store} at={at} position={position} name={nameOf(view, position ?? 0)}>
          {list}
        </WithPreview>
      ) : (
        list
      )}
      {takesSeveral && (
        <div class="ac-picking">
          <span class="ac-amount">{`${counted(picked.size)} picked`}</span>
          <Button
            look="quiet"
            text="Select all matching"
            held={!matches.length}
            onClick={() => edit({ picks: [...new Set([...state.picks, ...matches])] })}
          />
          <Button
            look="quiet"
            text="Clear"
            held={!picked.size}
            onClick={() => edit({ picks: [] })}
          />
        </div>
      )}
      {view.ordered ? (
        <Ranking {...props} count={labels.length} nameOf={(position) => nameOf(view, position)} />
      ) : (
        <Chips {...props} remove={remove} />
      )}
      {own_words && (
        <text.Field {...props} view={own_words} problem={textProblem} handle={ownWords} />
      )}
    </div>
  );
}

const many: Control<ManyView, ChoiceState> = {
  ...choice,
  styles,
  Field,
  read,
  hasOwnFilter: true,
  mend: (stored, view) => choice.mend(stored, { ...view, options: Array(view.labels.length) }),
  summary(state, view) {
    const { picks } = state;
    const names =
      picks.length > 5
        ? [`${counted(picks.length)} picked`]
        : picks.map((pick) => nameOf(view, pick));
    return [...names, ...(hasText(state) ? [quoted(state)] : [])].map((part) => (
      <span class="ac-part">{part}</span>
    ));
  },
  recommend({ rich, multi }) {
    const picks = Object.keys(rich)
      .map(Number)
      .filter((position) => rich[position]?.recommended);
    return picks.length === 1 || (multi && picks.length) ? { picks } : undefined;
  },
};

export default many;
