// A verdict for each row of a table: the bars above and below the grid, and the draft's rules.
import {
  asText,
  Button,
  type Control,
  type ControlProps,
  isBelow,
  type ReviewState,
  type ReviewStep,
  type ReviewView,
  type RowDraft,
  uniqueId,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  WithPreview,
} from "../shell";
import { frameStyles } from "../tables";
import { focusGrid } from "./review/cells";
import { Grid, Pair } from "./review/grid";
import { decideAndGoOn, lastTime, onUndoKey } from "./review/keys";
import { Picker } from "./review/picker";
import styles from "./review/review.css";
import { gainedIn, type Sheet, sheetOf, VERDICT } from "./review/sheet";

const SEARCH_DELAY_MS = 150;

const figure = (count: number) => count.toLocaleString("en");

function Toolbar({ sheet }: { sheet: Sheet }) {
  const { view, listing, decided } = sheet;
  const [search, setSearch] = useState(listing.search);
  const apply = () => search !== sheet.listing.search && sheet.list({ search });
  useEffect(() => {
    const timer = setTimeout(apply, SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [search]);
  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" && search) setSearch("");
    else if (event.key === "Enter" || event.key === "ArrowDown") {
      apply();
      focusGrid(event.target as Element);
    } else return;
    event.preventDefault();
  }
  function switchView() {
    sheet.showsPairs = !sheet.showsPairs;
    sheet.moveTo(sheet.cursor, VERDICT);
  }
  return (
    <div class="ac-rows-bar">
      <input
        class="ac-input"
        type="search"
        placeholder="Search rows"
        aria-label="Search rows"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={apply}
      />
      <label class="ac-only">
        <input
          class="ac-switch"
          type="checkbox"
          checked={listing.only_undecided}
          onChange={({ currentTarget }) => sheet.list({ only_undecided: currentTarget.checked })}
        />
        Only undecided
      </label>
      {view.fields.length > 0 && (
        <Button text={sheet.showsPairs ? "Show as table" : "Show as pairs"} onClick={switchView} />
      )}
      <div class="ac-tally" role="status">
        {sheet.count < view.count && <span>{`${figure(sheet.count)} shown ·`}</span>}
        <span>
          <b>{figure(decided)}</b>
          {` of ${figure(view.count)} decided`}
        </span>
        <i aria-hidden style={{ "--ac-share": `${(100 * decided) / view.count}%` }} />
      </div>
    </div>
  );
}

function BulkBar({ sheet }: { sheet: Sheet }) {
  const { labels, keys, unique, has_suggestions, offered } = sheet.view;
  const [isPicking, setPicking] = useState(false);
  const lead = "Set the undecided rows shown to";
  const held = sheet.isReplacing || sheet.decided === sheet.view.count;
  const button = (text: string, action: () => void, name?: string) => (
    <Button text={text} aria-label={name} held={held} onClick={action} />
  );
  return (
    <div class="ac-rows-bar ac-bulk">
      {!unique && keys.length > 0 && <span aria-hidden>{lead}</span>}
      {!unique &&
        keys.map((_, at) =>
          button(`${labels[at]}`, () => sheet.bulk("set", at), `${lead} ${labels[at]}`),
        )}
      {!unique && !keys.length && button(`${lead}…`, () => setPicking(true))}
      {has_suggestions && button("Take the suggestions", () => sheet.bulk("suggested"))}
      {offered > 0 && button("Use last time's verdicts", () => sheet.bulk("offered"))}
      <span class="ac-history">
        <Button text="Undo" held={!sheet.canUndo} onClick={sheet.undo} />
        <Button text="Redo" held={!sheet.canRedo} onClick={sheet.redo} />
      </span>
      {isPicking && (
        <Picker
          sheet={sheet}
          title={lead}
          text=""
          picked={null}
          pick={(at) => sheet.bulk("set", at)}
          close={() => setPicking(false)}
        />
      )}
    </div>
  );
}

function Keys({ sheet, id }: { sheet: Sheet; id: string }) {
  const { keys, labels, descriptions, has_suggestions, offered } = sheet.view;
  const opens = sheet.column === VERDICT ? (keys.length ? "Note" : "Pick") : "Open";
  const hints = [
    ...keys.map((key, at) => [key, [labels[at], descriptions[at]].filter(Boolean).join(": ")]),
    !keys.length && ["A–Z", "Find a verdict"],
    (has_suggestions || offered > 0) && ["Space", "Take the badge"],
    ["Enter", opens],
    ["⌫", "Clear"],
    ["↑↓", "Move"],
  ];
  return (
    <div class="ac-keys" id={id}>
      {hints.map(
        (hint, at) =>
          hint && (
            <span data-verdict={at < keys.length}>
              <kbd>{hint[0]}</kbd> <bdi>{hint[1]}</bdi>
            </span>
          ),
      )}
    </div>
  );
}

/** The line under the grid. It keeps its height, so that the buttons below it do not move. */
function Message({ sheet }: { sheet: Sheet }) {
  const row = sheet.current;
  const edited = row && sheet.opened !== "box" ? Object.keys(sheet.draftOf(row).edits) : [];
  const wrong = edited.find((name) => row?.problems[name]);
  const problem = wrong !== undefined && `${wrong}: ${row?.problems[wrong]}`;
  const note = row && !sheet.showsPairs && sheet.opened !== "box" && sheet.draftOf(row).note;
  const about = (row && lastTime(sheet, row)) || (note && `Note: ${note}`);
  const isEmpty = !sheet.count && !sheet.isBusy;
  return (
    <div class="ac-rows-message" role="status" data-error={!!problem}>
      {problem || sheet.message || (isEmpty ? "No rows to show." : about)}
    </div>
  );
}

function Field({ view, store, at, ids, handle }: ControlProps<ReviewView, ReviewState>) {
  const sheet = sheetOf(store, at, view);
  const [ref, home] = [useRef<HTMLDivElement>(null), useMemo(uniqueId, [])];
  const row = sheet.current;
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const watcher = () => redraw({});
    sheet.watchers.add(watcher);
    return () => void sheet.watchers.delete(watcher);
  }, []);
  useImperativeHandle(handle, () => ({
    focusTarget: () => ref.current?.querySelector<HTMLElement>("[role=grid]"),
    typingTarget: () => ref.current?.querySelector<HTMLInputElement>("[type=search]"),
    onKey: (event, target) => !target.matches("textarea,[type=search]") && onUndoKey(event, sheet),
  }));
  function endKeyRun() {
    sheet.keyRun = undefined;
  }
  const Rows = sheet.showsPairs ? Pair : Grid;
  const rows = <Rows sheet={sheet} home={home} labelledBy={ids.text} />;
  return (
    <div class="ac-sheet" ref={ref} dir="ltr" onPointerDown={endKeyRun}>
      {view.remark && <bdi class="ac-rows-remark">{view.remark}</bdi>}
      <Toolbar sheet={sheet} />
      <div class="ac-stage">
        {view.has_preview ? (
          <WithPreview store={store} at={at} position={row?.position} name={`row ${row?.name}`}>
            {rows}
          </WithPreview>
        ) : (
          rows
        )}
        {row && sheet.opened === "picker" && (
          <Picker
            sheet={sheet}
            title={`Verdict for row ${row.name}`}
            text={sheet.pickerText}
            picked={sheet.draftOf(row).verdict}
            pick={(verdict) => decideAndGoOn(sheet, verdict)}
            close={() => sheet.close()}
          />
        )}
      </div>
      {row && sheet.opened === "text" && (
        <div class="ac-whole" role="group" aria-label="Whole text" tabIndex={0}>
          <bdi class="ac-caption">{`${view.columns[sheet.column]?.name}, row ${row.name}`}</bdi>
          <div dir="auto">{sheet.wholeText}</div>
        </div>
      )}
      <div class="ac-under">
        <Keys sheet={sheet} id={`${home}-keys`} />
        <Message sheet={sheet} />
      </div>
      <BulkBar sheet={sheet} />
    </div>
  );
}

function mendRow(stored: RowDraft, { labels }: ReviewView): RowDraft {
  const edits = Object.entries(stored?.edits ?? {}).map(([name, text]) => [name, asText(text)]);
  return {
    hash: asText(stored?.hash),
    verdict: isBelow(stored?.verdict as number, labels.length) ? stored.verdict : null,
    note: asText(stored?.note),
    edits: Object.fromEntries(edits),
  };
}

function mendStep(stored: Partial<ReviewStep> | null, view: ReviewView): ReviewStep {
  const entries = Object.entries(stored?.rows ?? {}).filter(([at]) => /^-?\d+$/.test(at));
  return {
    rows: Object.fromEntries(entries.map(([at, row]) => [at, mendRow(row, view)])),
    bulk: asText(stored?.bulk),
    bulk_hashes: asText(stored?.bulk_hashes),
    gained: Number.isInteger(stored?.gained) ? (stored?.gained as number) : 0,
  };
}

const hasChanges = ({ steps, undone }: ReviewState) => steps.length > undone;

const review: Control<ReviewView, ReviewState> = {
  styles: frameStyles + styles,
  Field,
  mend(stored, view) {
    // A draft without steps holds the fields of a single one.
    const steps = (Array.isArray(stored.steps) ? stored.steps : [stored as Partial<ReviewStep>])
      .map((step) => mendStep(step, view))
      .filter(({ rows, bulk }) => bulk || Object.keys(rows).length);
    const undone = isBelow(stored.undone as number, steps.length + 1) ? stored.undone : 0;
    return { basis: asText(stored.basis), steps, undone: undone ?? 0 };
  },
  isFilled: hasChanges,
  hasText: hasChanges,
  warning(state, view) {
    const left = view.count - view.settled - gainedIn(state);
    if (left <= 0) return "";
    const which = left === 1 ? "1 row is" : `${figure(left)} rows are`;
    return `${which} undecided. Submit again to go on without a verdict for ${left === 1 ? "it" : "them"}.`;
  },
  Actions({ view, state, store }) {
    return (
      <Button
        look="button ac-primary"
        text="Submit"
        held={store.isHeld()}
        data-ready={view.settled + gainedIn(state) === view.count}
        onClick={({ detail }) => detail < 2 && store.send("submit")}
      />
    );
  },
};

export default review;
