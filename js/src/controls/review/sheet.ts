// One review in the browser: the rows that Python has sent, the cursor, and the steps of the draft.
import type {
  GridQuery,
  GridReply,
  Listing,
  ReviewState,
  ReviewStep,
  ReviewView,
  RowDraft,
  RowView,
  Store,
} from "../../shell";
import { withinRows } from "../../tables";

/** The columns of the grid that follow those of the table. */
export const NOTE = -1;
export const VERDICT = -2;

const ROWS_KEPT = 1000;

export const doneIn = ({ steps, undone }: ReviewState) => steps.slice(0, steps.length - undone);
export const gainedIn = (state: ReviewState) =>
  doneIn(state).reduce((sum, step) => sum + step.gained, 0);

/** The keys pressed on the grid since the last pause. They may turn out to be the start of a word. */
export interface KeyRun {
  text: string;
  isText: boolean;
  lastAt: number;
  /** Where the cursor was, and what the rows had, before these keys. */
  cursor: number;
  gained: number;
  rows: ReviewStep["rows"];
}

export class Sheet {
  listing: Listing;
  /** How many rows the listing has. */
  count: number;
  cursor = 0;
  column = VERDICT;
  /** Counts the moves of the cursor, so that the grid can follow it. */
  moves = 0;
  /** What is open at the cursor: a text box, a cell's whole text, or the list of verdicts. */
  opened?: "box" | "text" | "picker";
  /** A click has opened the box, and no key has been pressed in it yet. */
  isJustClicked = false;
  keyRun?: KeyRun;
  wholeText = "";
  pickerText = "";
  message = "";
  showsPairs: boolean;
  /** The views of this sheet. The card itself draws it again only when the draft changes. */
  readonly watchers = new Set<() => void>();
  /** Python is to send another draft, and nothing may be changed meanwhile. */
  isReplacing = false;
  /** The rows that are shown are of an earlier listing or draft, so they cannot be changed. */
  #isStale = false;
  #rows = new Map<number, RowView>();
  #pages = new Set<number>();
  /** What the cached rows were made from. */
  #source: { listing: Listing; bulk: string };
  #summed?: { state: ReviewState; rows: ReviewStep["rows"]; bulk: string; gained: number };
  #isTyping = false;
  #beforeTyping?: RowDraft;

  constructor(
    readonly store: Store,
    readonly at: number,
    readonly view: ReviewView,
  ) {
    this.listing = view.listing;
    this.count = view.first_page.count;
    this.showsPairs = view.fields.length > 0;
    this.#source = { listing: view.listing, bulk: "" };
    this.#keep(0, view.first_page);
    // The first page knows nothing of a restored draft, and another view may have made its listing.
    if (this.state.steps.length) this.listing = { ...view.listing, id: `${Math.random()}` };
  }

  get state() {
    return this.store.answer(this.at) as ReviewState;
  }
  /** What the steps that are done add up to. `bulk` is that of the latest bulk action. */
  get sum() {
    const { state } = this;
    if (this.#summed?.state === state) return this.#summed;
    const rows: ReviewStep["rows"] = {};
    for (const step of doneIn(state)) Object.assign(rows, step.rows);
    const bulk = doneIn(state).findLast((step) => step.bulk)?.bulk ?? "";
    this.#summed = { state, rows, bulk, gained: gainedIn(state) };
    return this.#summed;
  }
  get decided() {
    return this.view.settled + this.sum.gained;
  }
  get current() {
    return this.#rows.get(this.cursor);
  }
  get canUndo() {
    return this.state.undone < this.state.steps.length;
  }
  get canRedo() {
    return this.state.undone > 0;
  }
  get isBusy() {
    return this.#isStale || this.isReplacing;
  }
  get #isLocked() {
    return this.isReplacing || this.store.sending;
  }

  row = (index: number) => this.#rows.get(index);
  draftOf = (row: RowView) =>
    (this.state.basis === this.view.basis && this.sum.rows[row.position]) || row.start;

  /** Fetches whatever is missing of the rows from `first` to `last`, and of those that come next. */
  need(first: number, last: number) {
    const { page_size, basis } = this.view;
    const { listing, state, sum } = this;
    if (state.basis !== basis && state.steps.length) return void this.#replaceDraft("carry");
    if (this.#source.listing !== listing || this.#source.bulk !== sum.bulk) {
      this.#isStale = true;
      this.#redraw();
      this.#source = { listing, bulk: sum.bulk };
      this.#pages.clear();
    }
    const end = Math.min(last + page_size / 2, Math.max(this.count - 1, 0));
    for (let page = Math.floor(first / page_size); page * page_size <= end; page++)
      this.#fetch(page);
    this.#fetch(Math.floor(this.cursor / page_size));
  }

  list(changes: Partial<Listing>) {
    this.listing = { ...this.listing, ...changes, id: `${Math.random()}` };
    this.message = "";
    this.moveTo(0);
  }

  moveTo(cursor: number, column = this.column) {
    this.close();
    if (cursor !== this.cursor) this.message = "";
    this.cursor = withinRows(cursor, this.count);
    this.column = column;
    this.moves++;
    this.#redraw();
  }

  /** Gives the row at the cursor its verdict, or none. Returns whether it did. */
  decide(verdict: number | null) {
    if (verdict !== null && this.isTaken(verdict)) {
      this.say(`${this.view.labels[verdict]} can be used once. Clear it from its row first.`);
      return false;
    }
    return this.#change({ verdict });
  }

  /** Whether a row other than the one at the cursor has this unique verdict. */
  isTaken(verdict: number) {
    if (!this.view.unique) return false;
    const [{ rows }, own] = [this.sum, this.current?.position];
    const settled = this.view.taken[verdict];
    if (settled !== undefined && settled !== own && !rows[settled]) return true;
    return Object.entries(rows).some(
      ([at, row]) => row.verdict === verdict && +at >= 0 && +at !== own,
    );
  }

  /** The edits and the note of the row's earlier decision that taking its badge would add. */
  lacking(row: RowView) {
    const { note, edits } = this.draftOf(row);
    return {
      edits: Object.entries(row.offer?.edits ?? {}).filter(([name]) => !Object.hasOwn(edits, name)),
      note: note ? "" : (row.offer?.note ?? ""),
    };
  }

  /** Takes the badge of the row at the cursor: its earlier decision, or else its suggestion. */
  takeBadge() {
    const row = this.current;
    const verdict = row?.offer?.verdict ?? row?.suggestion ?? null;
    if (!row || verdict === null || this.isTaken(verdict))
      return verdict !== null && this.decide(verdict);
    const { note, edits } = this.draftOf(row);
    const earlier = {
      note: note || (row.offer?.note ?? ""),
      edits: { ...row.offer?.edits, ...edits },
    };
    return this.#change({ verdict, ...earlier });
  }

  /** Opens the cell at the cursor: to edit it, to pick a verdict, or to read all of its text. */
  async open(typed = "") {
    const row = this.current;
    if (!row || this.#isStale || this.#isLocked) return;
    if (this.column === VERDICT) [this.opened, this.pickerText] = ["picker", typed];
    else if (this.column === NOTE || this.view.columns[this.column]?.is_editable) {
      [this.opened, this.#beforeTyping] = ["box", this.draftOf(row)];
    } else {
      const { moves } = this;
      [this.opened, this.wholeText] = ["text", row.cells[this.column] ?? ""];
      this.#redraw();
      const { text } = await this.#ask("cell", { start: row.position, target: this.column });
      if (moves === this.moves) this.wholeText = text;
    }
    this.#redraw();
  }

  /** The text of the open box goes into the draft as it is typed, as one step to undo. */
  type(text: string) {
    this.isJustClicked = false;
    const [row, name] = [this.current as RowView, this.view.columns[this.column]?.name];
    if (name === undefined) this.#change({ note: text });
    else {
      const { [name]: _, ...others } = this.draftOf(row).edits;
      this.#change({ edits: text === row.originals[name] ? others : { ...others, [name]: text } });
    }
    this.#isTyping = true;
  }

  /** Takes back the verdicts that the keys of `run` gave, and types their text into the note. */
  turnIntoNote(run: KeyRun) {
    if (this.#isStale || this.#isLocked) return;
    const gained = run.gained - this.sum.gained;
    const hasDecided = Object.entries(run.rows).some(
      ([at, row]) => (this.sum.rows[at] ?? row) !== row,
    );
    if (hasDecided) this.#addStep(run.rows, gained);
    this.moveTo(run.cursor, NOTE);
    this.open();
    if (!this.current) return;
    this.keyRun = undefined;
    this.type(`${this.draftOf(this.current).note} ${run.text}`.trimStart());
    const takenBack = hasDecided ? " Its first keys gave verdicts, which are taken back." : "";
    this.say(`That is text, so it is this row's note.${takenBack}`);
  }

  /** Puts back what the open box held. What was typed is one undo away. */
  cancel() {
    const wasTyping = this.#isTyping;
    this.#isTyping = false;
    if (wasTyping && this.#beforeTyping) this.#change(this.#beforeTyping);
    this.close();
  }

  close() {
    if (this.opened === "box" && this.column !== NOTE) this.#recheck();
    this.#isTyping = this.isJustClicked = false;
    this.opened = undefined;
    this.#redraw();
  }

  bulk(want: "set" | "suggested" | "offered", target = 0) {
    if (!this.#isLocked) this.#replaceDraft(want, target);
  }

  undo = () => this.canUndo && this.#setUndone(this.state.undone + 1);
  redo = () => this.canRedo && this.#setUndone(this.state.undone - 1);

  say(message: string) {
    this.message = message;
    this.#redraw();
  }

  #redraw() {
    for (const watcher of this.watchers) watcher();
  }

  #setUndone(undone: number) {
    if (this.#isLocked) return;
    const { steps } = this.state;
    const step = steps[steps.length - Math.max(undone, this.state.undone)] as ReviewStep;
    const positions = Object.keys(step.rows).map(Number);
    this.close();
    this.message = "";
    if (step.bulk || positions.length > 1) this.#relist();
    else this.#reveal(positions[0] as number);
    this.#pages.clear(); // so that Python checks the edits again
    this.#save({ steps, undone });
  }

  /** Moves the cursor to the row at `position` of the table, so that an undo is seen. */
  #reveal(position: number) {
    const { search, sort, only_undecided } = this.listing;
    const isWholeTable = !search && sort === null && !only_undecided && position >= 0;
    const loaded = [...this.#rows].find(([, row]) => row.position === position);
    if (loaded || isWholeTable) this.moveTo(loaded?.[0] ?? position);
    else this.message = "Changed a row that is not in view.";
  }

  /** After many rows have changed, "Only undecided" looks afresh. */
  #relist() {
    if (this.listing.only_undecided) this.listing = { ...this.listing, id: `${Math.random()}` };
  }

  #change(changes: Partial<RowDraft>) {
    const row = this.current;
    if (!row || this.#isStale || this.#isLocked) return false;
    if (!this.#isTyping) this.message = "";
    const before = this.draftOf(row);
    const after = { ...before, ...changes };
    const gained = Number(after.verdict !== null) - Number(before.verdict !== null);
    if (!this.opened && after.edits !== before.edits) this.#recheck();
    this.#addStep({ [row.position]: after }, gained);
    return true;
  }

  /** While the person types in a box, each step replaces the one before. */
  #addStep(rows: ReviewStep["rows"], gained: number) {
    const steps = doneIn(this.state);
    if (this.#isTyping) steps.pop();
    this.#save({ steps: [...steps, { rows, gained, bulk: "", bulk_hashes: "" }], undone: 0 });
  }

  #save({ steps, undone }: Pick<ReviewState, "steps" | "undone">) {
    this.store.edit(this.at, { steps, undone, basis: this.view.basis });
    this.#redraw();
  }

  async #replaceDraft(want: GridQuery["want"], target = 0) {
    if (this.isReplacing) return;
    this.isReplacing = true;
    this.close();
    const { state, text } = await this.#ask(want, { target });
    // A draft that cannot be carried over is not asked about again and again.
    this.isReplacing = want === "carry" && !state;
    if (state && want === "carry") this.#save(state);
    else if (state?.steps.at(-1)?.gained) {
      this.#relist();
      this.#save(state);
    }
    this.say(text);
  }

  /** Python checks the edits of a page as it makes it. */
  #recheck() {
    this.#pages.delete(Math.floor(this.cursor / this.view.page_size));
  }

  async #fetch(page: number) {
    if (this.#pages.has(page)) return;
    this.#pages.add(page);
    const source = this.#source;
    const reply = await this.#ask("page", { start: page * this.view.page_size });
    if (source !== this.#source) return;
    if (this.#isStale) this.#rows.clear();
    this.#isStale = false;
    this.count = reply.count;
    this.cursor = withinRows(this.cursor, this.count);
    this.#keep(page, reply);
    this.#redraw();
  }

  #keep(page: number, { rows, text }: GridReply) {
    if (this.#rows.size > ROWS_KEPT) this.#forgetFarFrom(page);
    this.#pages.add(page);
    this.message = text || this.message;
    for (const [at, row] of rows.entries()) this.#rows.set(page * this.view.page_size + at, row);
  }

  #forgetFarFrom(page: number) {
    const pageOf = (index: number) => Math.floor(index / this.view.page_size);
    for (const index of this.#rows.keys()) {
      if (Math.abs(pageOf(index) - page) <= 2 || pageOf(index) === pageOf(this.cursor)) continue;
      this.#rows.delete(index);
      this.#pages.delete(pageOf(index));
    }
  }

  #ask(want: GridQuery["want"], rest: Partial<GridQuery>) {
    const query = { want, state: this.state, listing: this.listing, ...rest };
    return this.store.exchange(this.at, query) as Promise<GridReply>;
  }
}

const sheets = new WeakMap<Store, Sheet>();

/** Every view of a card shares one sheet. */
export function sheetOf(store: Store, at: number, view: ReviewView) {
  if (!sheets.has(store)) sheets.set(store, new Sheet(store, at, view));
  return sheets.get(store) as Sheet;
}
