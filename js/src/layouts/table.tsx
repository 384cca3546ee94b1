// Questions that share their options: a row for each question, and a column for each option.
import {
  arrowStep,
  Button,
  type ChoiceState,
  type ChoiceView,
  type ControlState,
  choice,
  type Handle,
  Html,
  highlight,
  isCommand,
  isPlainEnter,
  type Layout,
  type LayoutProps,
  moveAmong,
  openFilter,
  pick,
  Question,
  type QuestionView,
  Remarks,
  type Store,
  text,
  textOf,
  uniqueId,
  useEach,
  useMemo,
  useRef,
  useState,
} from "../shell";
import { frameStyles, rowStep, useWidth, withinRows } from "../tables";

// The least room for the questions, and for each column. With less, each row wraps.
const QUESTION_PX = 200;
const COLUMN_PX = 72;

// After Change the card is inside an output, where these must outweigh JupyterLab's table styles.
const styles = `${frameStyles}
.ac-table { --ac-vh: 1vh; max-height: max(320px, 60 * var(--ac-vh)); overflow: hidden auto; scroll-padding: 80px 0 8px }
.ac-card .ac-table > table { width: 100%; margin: 0; border-collapse: separate; border-spacing: 0;
  table-layout: fixed; color: inherit; font: inherit }
.ac-card .ac-table > table > * > tr { padding: 0; background: none; text-align: start }
.ac-card .ac-table > table > * > tr > * { padding: 0; font-weight: 400; text-align: center }
.ac-card .ac-table > table > thead { position: sticky; top: 0; z-index: 1; background: var(--ac-tile);
  border: 0; box-shadow: 0 1px var(--ac-line) }
.ac-card .ac-table > table > thead > tr > * { padding: 6px 4px; vertical-align: bottom; overflow-wrap: break-word }
.ac-table thead .ac-label { display: block; font-weight: 500 }
.ac-table thead .ac-description { margin: 0 0 2px; font-size: var(--ac-xs) }
.ac-card .ac-table thead .ac-quiet { color: var(--ac-accent) }
.ac-card .ac-table thead [aria-disabled="true"] { color: var(--ac-edge); text-decoration: none; cursor: default }
.ac-card .ac-table > table > tbody + tbody { box-shadow: 0 -1px var(--ac-line) }
.ac-card .ac-table .ac-row:is(:hover, :focus-within) { background: var(--ac-tile) }
.ac-card .ac-table > table > tbody > tr > :is(th, [colspan]) { padding: 5px 10px; text-align: start }
.ac-row .ac-question { font-weight: 400 }
.ac-row .ac-note { margin: 0; font-size: var(--ac-sm) }
.ac-row .ac-topic { display: block; letter-spacing: 0 }
.ac-row .ac-remarks { margin-top: 2px }
.ac-cell { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0 6px; min-height: 26px;
  margin: 2px; border-radius: 6px; cursor: pointer }
.ac-cell:is(:hover, :has(:checked)) { background: var(--ac-tint) }
.ac-cell .ac-label { display: none }
.ac-cell[data-recommended="true"] { outline: 1px dashed var(--ac-accent); outline-offset: -1px }
.ac-cell[data-named] { outline: 2px solid var(--ac-accent); outline-offset: -2px; background: var(--ac-tint) }
.ac-key { margin-top: -6px; color: var(--ac-muted); font-size: var(--ac-xs) }
.ac-key::before { content: ""; display: inline-block; width: 16px; height: 10px; margin-inline-end: 6px;
  border: 1px dashed var(--ac-accent); border-radius: 3px; vertical-align: -1px }
.ac-card .ac-more { width: 26px; height: 26px; padding: 5px; border: 0; background: none; color: var(--ac-muted);
  vertical-align: middle }
.ac-card .ac-more:is(:hover, [aria-expanded="true"]) { color: var(--ac-accent) }
.ac-more svg { display: block; fill: none; stroke: currentColor; stroke-width: 1.2; stroke-linejoin: round }
.ac-beside { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; padding-bottom: 3px }
.ac-card .ac-beside .ac-input { flex: 1 200px }
.ac-card .ac-wraps > table, .ac-card .ac-wraps > table > *, .ac-card .ac-wraps > table > * > tr > [colspan] { display: block; width: 100% }
.ac-card .ac-wraps > table > * > tr { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 4px 8px 8px }
.ac-card .ac-wraps > table > thead { position: static }
.ac-card .ac-wraps > table > * > tr[hidden] { display: none }
.ac-card .ac-wraps > table > thead > tr > td { display: none }
.ac-card .ac-wraps > table > thead > tr > th { flex: 1 auto; padding: 4px 4px 0 }
.ac-card .ac-wraps > table > tbody > tr > :is(th, [colspan]) { width: 100%; padding: 2px }
.ac-wraps .ac-row .ac-question { font-weight: 500 }
.ac-wraps .ac-cell { margin: 0; padding: 2px 10px 2px 8px; border: 1px solid var(--ac-line) }
.ac-wraps .ac-cell:has(:checked) { border-color: var(--ac-accent) }
.ac-wraps .ac-cell .ac-label { display: block }`;

const viewOf = (store: Store, at: number) =>
  (store.questions[at] as QuestionView).control as ChoiceView;

/** Up and down go along a column, and pick nothing. */
function moveInColumn(from: HTMLElement, step: number) {
  const selector = `.ac-mark[data-column="${from.dataset.column}"]`;
  const column = [...(from.closest("table")?.querySelectorAll<HTMLElement>(selector) ?? [])];
  column[withinRows(column.indexOf(from) + step, column.length)]?.focus();
}

/** A row that was skipped last time looks like any without an answer, and counts as one. */
const isBlank = (store: Store, at: number) => !store.isFilled(at) && !store.meaning(at);

/** Enter goes on to the next blank row. Only where none follows does the card submit. */
function goOnAtEnter(event: KeyboardEvent, { store, handles }: LayoutProps) {
  if (!isPlainEnter(event) || event.isComposing || event.repeat) return;
  const target = event.target as HTMLElement;
  // The row's own keys come first: they take a typed name, or say that Space picks.
  if (store.meaning()?.named.length) return;
  const mayLeave = store.isDone() || store.reminder;
  if (!target.matches(mayLeave ? "textarea, .ac-mark" : "textarea")) return;
  const next = handles.find((_, at) => at > store.draft.index && isBlank(store, at));
  if (!next) return;
  event.preventDefault();
  next.focusTarget?.()?.focus();
}

type RowProps = LayoutProps & { at: number; heads: string; names: string[] };

function Row({ store, handles, at, heads, names }: RowProps) {
  const { text_html, note_html, header, required } = store.questions[at] as QuestionView;
  const view = viewOf(store, at);
  const [state, problem] = [store.answer(at) as ChoiceState, store.problems[at] ?? ""];
  const ids = useMemo(() => ({ text: uniqueId(), problem: uniqueId() }), []);
  const row = useRef<HTMLTableSectionElement>(null);
  const handle = useRef<Handle>(null);
  const [wasOpened, setOpened] = useState(false);
  const isOpen = wasOpened || !!state.text || state.several;
  const takesSeveral = view.multi || state.several;
  const meaning = store.meaning(at);
  const edit = (changes: object) => store.edit(at, changes);
  const props = { view, state, edit, problem, ids, handle, store, at };
  const box = () => row.current?.querySelector("textarea");

  const choose = (column: number, mayClear: boolean) => pick(store, at, column, mayClear);

  function openBox() {
    row.current?.lastElementChild?.removeAttribute("hidden"); // at once, to catch this very key
    setOpened(true);
    return box();
  }

  handles[at] = {
    focusTarget: () => (state.text && problem ? box() : row.current?.querySelector("input")),
    typingTarget: () => (view.own_words ? openBox() : openFilter(store, at, row.current)),
    afterTaking() {
      const isLast = at === store.questions.length - 1;
      if (isLast) row.current?.querySelector<HTMLElement>(":checked")?.focus();
      else handles[at + 1]?.focusTarget?.()?.focus();
      setOpened(false);
    },
    onKey(event, target) {
      if (!row.current?.contains(target)) return false;
      if (!target.dataset.column) return false;
      const down = !isCommand(event) && rowStep(event, store.questions.length);
      if (down) moveInColumn(target, down);
      else if (arrowStep(event)) {
        const to = moveAmong(
          [...row.current.querySelectorAll<HTMLElement>(".ac-mark")],
          target,
          arrowStep(event),
        );
        if (!takesSeveral) choose(to, false);
      } else if (event.key === " " && target.matches("[type=radio]:checked")) target.click();
      else
        return (
          isPlainEnter(event) && !store.isDone(at) && !store.reminder && store.remind("Space picks")
        );
      return true;
    },
  };

  const topic = [header, required && "Required"].filter(Boolean).join(" · ");
  return (
    <tbody class="ac-row" ref={row} onFocusIn={() => at !== store.draft.index && store.go(at)}>
      <tr>
        <th scope="row">
          {topic && <bdi class="ac-topic">{topic}</bdi>}
          <Html name="question" html={text_html} id={ids.text} />
          {note_html && <Html name="note" html={note_html} />}
          <Remarks {...props} />
        </th>
        {view.options.map(({ label_html, recommended }, column) => (
          <td>
            <label
              class="ac-cell"
              {...highlight(meaning, column)}
              data-recommended={recommended}
              title={recommended ? "Recommended" : undefined}
            >
              <input
                class="ac-mark"
                type={takesSeveral ? "checkbox" : ("radio" as "checkbox")}
                name={ids.text}
                checked={state.picks.includes(column)}
                data-column={column}
                aria-label={names[column]}
                aria-describedby={`${ids.text} ${recommended ? `${heads}-key` : ""}`}
                onClick={({ detail }) => choose(column, takesSeveral || detail < 2)}
              />
              <Html name="label" html={label_html} aria-hidden />
            </label>
          </td>
        ))}
        <td>
          {(view.own_words || view.allow_several) && (
            <button
              type="button"
              class="ac-more"
              title="Add a note"
              aria-describedby={ids.text}
              aria-expanded={isOpen}
              onClick={() => (wasOpened && !state.text ? setOpened(false) : openBox()?.focus())}
            >
              <svg viewBox="0 0 16 16" aria-hidden="true">
                <path d="M2.5 13.5l.7-3L11 2.7 13.3 5 5.5 12.8zM9.5 4.2l2.3 2.3" />
              </svg>
            </button>
          )}
        </td>
      </tr>
      <tr hidden={!isOpen}>
        <td colSpan={view.options.length + 2}>
          <div class="ac-beside">
            {view.own_words && (
              <text.Field {...props} view={view.own_words} problem={state.text && problem} />
            )}
            {choice.Accessory && <choice.Accessory {...props} />}
          </div>
        </td>
      </tr>
    </tbody>
  );
}

/** The answers that "Set all" made. One that the person changes is a new object, and their own. */
const setAtOnce = new WeakSet<ControlState>();

/** Picks a column in the rows that the person has not decided, and then offers to undo that. */
function SetAll({ store, column, name }: { store: Store; column: number; name: string }) {
  const { rows } = store.showing.request;
  const picksAt = (at: number) => (store.answer(at) as ChoiceState).picks;
  const wasSet = (at: number) => setAtOnce.has(store.answer(at)) && !store.meaning(at);
  const undoable = rows.filter((at) => wasSet(at) && picksAt(at).includes(column));
  const open = rows.filter((at) => isBlank(store, at) || (wasSet(at) && viewOf(store, at).multi));
  const undoes = undoable.length > 0;

  function act() {
    const answers = [...store.draft.answers];
    for (const at of undoes ? undoable : open) {
      const others = picksAt(at).filter((other) => other !== column);
      const picks = undoes ? others : [...others, column];
      const answer = { ...store.answer(at), picks, skipped: false };
      setAtOnce.add(answer);
      answers[at] = answer;
      store.problems[at] = "";
    }
    store.change({ answers });
  }

  return (
    <Button
      look="quiet"
      text={undoes ? "Undo" : "Set all"}
      aria-label={undoes ? `Undo set all ${name}` : `Set all ${name}`}
      title={undoes ? undefined : `Sets the undecided rows: ${open.length} of ${rows.length}`}
      held={store.sending || !(undoes || open.length)}
      onClick={({ detail }) => detail < 2 && act()}
    />
  );
}

function Questions(props: LayoutProps) {
  const { store } = props;
  const { rows } = store.showing.request;
  const { options } = viewOf(store, rows[0] as number);
  const heads = useMemo(uniqueId, []);
  const names = useMemo(() => options.map(({ label_html }) => textOf(label_html)), []);
  const frame = useRef<HTMLDivElement>(null);
  const wraps = useWidth(frame) < QUESTION_PX + COLUMN_PX * options.length;

  const bodies = useEach(store, (at) =>
    rows.includes(at) ? (
      <Row {...props} at={at} heads={heads} names={names} />
    ) : (
      <tbody onFocusIn={() => at !== store.draft.index && store.go(at)}>
        <tr>
          <td colSpan={options.length + 2}>
            <Question {...props} at={at} />
          </td>
        </tr>
      </tbody>
    ),
  );
  const width = `${Math.min(16, 60 / options.length)}%`;
  return (
    <>
      <div class={`ac-frame ac-table ${wraps ? "ac-wraps" : ""}`} ref={frame}>
        <table onKeyDown={(event) => goOnAtEnter(event, props)}>
          <thead>
            <tr>
              <td />
              {options.map(({ label_html, description_html }, column) => (
                <th scope="col" style={wraps ? undefined : { width }}>
                  <Html name="label" html={label_html} />
                  {description_html && <Html name="description" html={description_html} />}
                  <SetAll store={store} column={column} name={names[column] as string} />
                </th>
              ))}
              <td style={{ width: "34px" }} />
            </tr>
          </thead>
          {bodies}
        </table>
      </div>
      {rows.some((at) => viewOf(store, at).options.some((option) => option.recommended)) && (
        <div class="ac-key" id={`${heads}-key`}>
          Recommended
        </div>
      )}
    </>
  );
}

const table: Layout = { Questions, isPaged: false, styles };

export default table;
