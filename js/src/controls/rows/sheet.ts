// One review in the browser: the rows that Python has sent, the cursor, and each change with its undo.
import type {
  GridQuery,
  GridReply,
  Listing,
  ReviewState,
  ReviewView,
  RowDraft,
  RowView,
  Store,
} from "../../shell";

/** The columns of the grid that follow those of the table. */
export const NOTE = -1;
export const VERDICT = -2;

const ROWS_KEPT = 1000;

/** Makes a change, and returns the step that takes it back. */
type Step = () => Step;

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
  /** When the last key of some text that was typed outside a box was pressed. */
  strayAt = -Infinity;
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
  #undo: Step[] = [];
  #redo: Step[] = [];
  /** The draft that the steps apply to. "Clear draft", or another tab, may replace it. */
  #stepsFor?: ReviewState["rows"];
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
    if (hasChanges(this.state)) this.listing = { ...view.listing, id: `${Math.random()}` };
  }

  get state() {
    return this.store.answer(this.at) as ReviewState;
  }
  get decided() {
    return this.view.settled + this.state.gained;
  }
  get current() {
    return this.#rows.get(this.cursor);
  }
  get canUndo() {
    return this.#stepsFor === this.state.rows && this.#undo.length > 0;
  }
  get canRedo() {
    return this.#stepsFor === this.state.rows && this.#redo.length > 0;
  }
  get isBusy() {
    return this.#isStale || this.isReplacing;
  }
  get #isLocked() {
    return this.isReplacing || this.store.sending;
  }

  row = (index: number) => this.#rows.get(index);
  draftOf = (row: RowView) =>
    (this.state.basis === this.view.basis && this.state.rows[row.position]) || row.start;

  /** Fetches whatever is missing of the rows from `first` to `last`, and of those that come next. */
  need(first: number, last: number) {
    const { page_size, basis } = this.view;
    const { listing, state } = this;
    if (state.basis !== basis && hasChanges(state)) return void this.#replaceDraft("carry");
    if (this.#source.listing !== listing || this.#source.bulk !== state.bulk) {
      this.#isStale = true;
      this.#redraw();
      this.#source = { listing, bulk: state.bulk };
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
    this.cursor = Math.max(0, Math.min(cursor, this.count - 1));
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
    const [{ rows }, own] = [this.state, this.current?.position];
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

  /** Puts back what the open box held. What was typed is one undo away. */
  cancel() {
    const wasTyping = this.#isTyping;
    this.#isTyping = false;
    if (wasTyping && this.#beforeTyping) this.#change(this.#beforeTyping);
    this.close();
  }

  close() {
    this.strayAt = -Infinity;
    if (this.opened === "box" && this.column !== NOTE) this.#recheck();
    this.#isTyping = this.isJustClicked = false;
    this.opened = undefined;
    this.#redraw();
  }

  bulk(want: "set" | "suggested" | "offered", target = 0) {
    if (!this.#isLocked) this.#replaceDraft(want, target);
  }

  undo = () => this.canUndo && this.#take(this.#undo, this.#redo);
  redo = () => this.canRedo && this.#take(this.#redo, this.#undo);

  say(message: string) {
    this.message = message;
    this.#redraw();
  }

  #redraw() {
    for (const watcher of this.watchers) watcher();
  }

  #take(from: Step[], to: Step[]) {
    if (this.#isLocked) return;
    this.close();
    this.message = "";
    to.push((from.pop() as Step)());
    this.#redraw();
  }

  #record(step: Step, isSameStep = false) {
    if (this.#stepsFor !== this.state.rows) this.#undo = [];
    const back = step();
    if (!isSameStep) this.#undo.push(back);
    this.#redo = [];
    this.#redraw();
  }

  #change(changes: Partial<RowDraft>) {
    const row = this.current;
    if (!row || this.#isStale || this.#isLocked) return false;
    this.message = "";
    const draft = { ...this.draftOf(row), ...changes };
    this.#record(this.#rowStep(row, draft, this.cursor, this.listing), this.#isTyping);
    return true;
  }

  /** `draft` is undefined where the row goes back to having no entry of its own. */
  #rowStep(row: RowView, draft: RowDraft | undefined, index: number, listing: Listing): Step {
    return () => {
      const { [row.position]: before, ...rows } = this.state.rows;
      const isDecided = (each?: RowDraft) => Number((each ?? row.start).verdict !== null);
      if (draft) rows[row.position] = draft;
      // So that an undo is seen, the cursor goes back to its row.
      if (listing !== this.listing) this.message = `Changed row ${row.name}.`;
      else if (index !== this.cursor) [this.cursor, this.moves] = [index, this.moves + 1];
      this.#save({ rows, gained: this.state.gained + isDecided(draft) - isDecided(before) });
      if (!this.opened && (draft ?? row.start).edits !== (before ?? row.start).edits)
        this.#recheck();
      return this.#rowStep(row, before, index, listing);
    };
  }

  #draftStep({ rows, bulk, gained }: ReviewState): Step {
    return () => {
      const before = this.state;
      if (this.listing.only_undecided) this.listing = { ...this.listing, id: `${Math.random()}` };
      this.#save({ rows, bulk, gained });
      return this.#draftStep(before);
    };
  }

  #save(changes: Partial<ReviewState>) {
    this.#stepsFor = changes.rows;
    this.store.edit(this.at, { ...changes, basis: this.view.basis });
  }

  async #replaceDraft(want: GridQuery["want"], target = 0) {
    if (this.isReplacing) return;
    this.isReplacing = true;
    this.close();
    const { state, text } = await this.#ask(want, { target });
    // A draft that cannot be carried over is not asked about again and again.
    this.isReplacing = want === "carry" && !state;
    if (state && want === "carry") this.#save(state);
    else if (state && state.gained !== this.state.gained) this.#record(this.#draftStep(state));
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
    this.cursor = Math.max(0, Math.min(this.cursor, this.count - 1));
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

export const hasChanges = (state: ReviewState) => {
  for (const _ in state.rows) return true;
  return state.bulk !== "";
};

const sheets = new WeakMap<Store, Sheet>();

/** Every view of a card shares one sheet. */
export function sheetOf(store: Store, at: number, view: ReviewView) {
  if (!sheets.has(store)) sheets.set(store, new Sheet(store, at, view));
  return sheets.get(store) as Sheet;
}
