// One showing's draft and its exchange with Python. Every view of the card draws from this.
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import { renderersOf } from "./lab";
import type {
  Action,
  CardState,
  ControlState,
  Draft,
  DraftUpdate,
  Exchange,
  Preview,
  PreviewWanted,
  QuestionView,
  Showing,
  Verdict,
} from "./protocol";
import type { LayoutRules, Meaning, Rules } from "./rules";
import { expireDrafts, loadDraft, removeDraft, saveDraft } from "./storage";

const COOLDOWN_MS = 300;
const SAVE_DELAY_MS = 300;
const CHECK_PATIENCE_MS = 1000;
const SEND_PATIENCE_MS = 5000;
const SILENT =
  "No reply yet: the kernel is busy or gone. Your draft is kept. If it is only busy, it will take what you submitted.";
const GONE = "The kernel is gone. Your draft is kept: run the cell again.";

const textIn = (state: ControlState) => (state as { text?: string }).text ?? "";

export type Model = AnyModel<CardState>;

export class Store {
  readonly showing: Showing;
  readonly questions: QuestionView[];
  readonly layout: LayoutRules;
  draft: Draft;
  problems: string[] = [];
  /** Why the answers cannot be sent together, such as the message of a form's model validator. */
  overallProblem = "";
  /** Counts the times that the card has refused to go on, so that a view can show the reason. */
  refusals = 0;
  /** The text in each question's filter, if it has one open. It is no part of the answer. */
  filters: (string | undefined)[] = [];
  notice = "";
  reminder = "";
  motion?: "forward" | "back";
  /** The list of all answers is shown in place of the open question. */
  showsAllAnswers = false;
  /** The answers that "Use recommendations" made, for as long as they are unchanged. */
  readonly recommended = new WeakSet<ControlState>();
  /** What "Clear draft" took away. */
  cleared?: Draft;
  /** Each sends Python what it must know before it reads the answer. */
  readonly beforeSubmit = new Set<() => Promise<void>>();
  sending = false;
  hasSent = false;
  gone = false;
  ended = false;
  #model: Model;
  #redraw: () => void;
  #rules: Rules;
  #saveTimer = 0;
  #cooldown = 0;
  #warned?: { answers: ControlState[]; warning: string };
  #verdicts = new WeakMap<ControlState, Verdict>();
  /** The questions whose box, or filter, names no option until it is typed in again. */
  #overruled = { box: new Set<number>(), filter: new Set<number>() };
  #meanings = new WeakMap<ControlState, { filter: string; meaning?: Meaning }>();
  #awaited = new Map<string, (reply: never) => void>();

  constructor(model: Model, draft: Draft, redraw: () => void, rules: Rules) {
    this.#rules = rules;
    this.#model = model;
    this.#redraw = redraw;
    this.showing = model.get("showing");
    this.questions = this.showing.request.questions;
    this.layout = rules.layoutNamed(this.showing.request.layout);
    this.draft = draft;
    // From an earlier showing, a control takes only what it would take from storage.
    if (this.draft.restored) {
      const answers = this.questions.map((_, at) => this.mend(at, this.answer(at)));
      this.draft = { ...this.draft, answers };
    }
    setTimeout(expireDrafts, SAVE_DELAY_MS);
    const stored = loadDraft(this.showing, this.mend);
    if (stored && stored.revision > this.draft.revision) {
      const { token } = this.showing;
      this.draft = stored;
      const hasContent = stored.message !== "" || this.countDone() > 0;
      const restored = hasContent && (stored.restored === true || stored.token !== token);
      this.change({ token, restored });
    } else if (this.#hasUnchecked()) this.#saveSoon();
  }

  control = (at = this.draft.index) => this.#rules.controlFor(this.question(at).control);
  question = (at = this.draft.index) => this.questions[at] as QuestionView;
  /** Only what the card itself could have made of `stored`. With nothing stored, the blank state. */
  mend = (at: number, stored: Partial<ControlState> = {}): ControlState => ({
    ...this.control(at).mend(stored, this.question(at).control),
    skipped: stored.skipped === true && !this.question(at).required,
  });
  answer = (at = this.draft.index) => this.draft.answers[at] as ControlState;
  isFilled = (at: number, state = this.answer(at)) =>
    this.control(at).isFilled(state) ||
    (!!this.layout.keepsWhiteSpace && this.question(at).control.kind === "text" && !!textIn(state));
  isDone = (at = this.draft.index) =>
    this.answer(at).skipped || this.isFilled(at) || !!this.meaning(at)?.named.length;
  holdsDefaultText = (at: number) =>
    !!textIn(this.answer(at)) && textIn(this.answer(at)) === textIn(this.question(at).start);
  countDone = () => this.questions.filter((_, at) => this.isDone(at)).length;
  isCurrent = (at: number) => at === this.draft.index && !this.showsAllAnswers;
  isLast = () =>
    !this.layout.isPaged || this.showsAllAnswers || this.draft.index === this.questions.length - 1;
  /** Python's check of this very answer. It is void after an edit, or while a name is to be taken. */
  verdictOn = (at: number) =>
    this.meaning(at)?.named.length || this.meaning(at)?.refusal
      ? undefined
      : this.#verdicts.get(this.answer(at));
  isAccepted = (at: number) =>
    this.isDone(at) &&
    !this.problems[at] &&
    (!this.questions[at]?.has_rules || this.verdictOn(at)?.problems[at] === "");
  /** Why Submit did not send at first. It lasts until an answer changes. */
  get warning() {
    return this.#warned?.answers === this.draft.answers ? this.#warned.warning : "";
  }
  isHeld = () => this.#cooldown !== 0 || this.sending;

  /** What the text that is typed into this question means for its options, if anything. */
  meaning(at = this.draft.index): Meaning | undefined {
    const state = this.answer(at);
    const filter = this.#overruled.filter.has(at) ? "" : (this.filters[at] ?? "");
    const isBoxRead = !this.#overruled.box.has(at) && !this.holdsDefaultText(at);
    if (state.skipped || !(filter.trim() || (isBoxRead && textIn(state).trim()))) return;
    if (this.#meanings.get(state)?.filter !== filter) {
      const meaning = this.control(at).read?.(this.question(at).control, state, filter);
      this.#meanings.set(state, { filter, meaning });
    }
    return this.#meanings.get(state)?.meaning;
  }

  edit(at: number, changes: object) {
    // What is on its way cannot be changed, so the card must not seem to change it.
    if (this.sending) return this.notify();
    // A pick by hand comes later than a typed name, and so overrules it.
    if (Object.keys(changes).join() === "text") this.#overruled.box.delete(at);
    else {
      this.#overruled.box.add(at);
      this.#overruled.filter.add(at);
      if (!this.control(at).hasOwnFilter) this.filters[at] = undefined;
    }
    this.#touch(at);
    const answer = { ...this.answer(at), skipped: false, ...changes };
    this.change({ answers: this.draft.answers.with(at, answer) });
  }

  /** Sets the text of a question's filter. With `undefined`, closes it. */
  setFilter(at: number, filter: string | undefined) {
    if (this.sending) return this.notify();
    this.filters[at] = filter;
    if (filter === undefined) return this.notify();
    this.#overruled.filter.delete(at);
    this.#touch(at);
    if (filter && this.answer(at).skipped) this.edit(at, { text: textIn(this.answer(at)) });
    else this.notify();
  }

  /** Turns the typed text into the picks that it names. */
  take(at: number) {
    const { changes, isInFilter } = this.meaning(at) ?? {};
    if (!changes) return;
    if (isInFilter) this.filters[at] = undefined;
    this.edit(at, changes);
  }

  /** Makes a whole name of the typed part. That picks nothing. */
  complete(at: number) {
    const { completion, isInFilter } = this.meaning(at) ?? {};
    if (isInFilter) this.setFilter(at, completion);
    else this.edit(at, { text: completion });
  }

  keepAsText(at: number) {
    this.#overruled.box.add(at);
    this.notify();
  }

  change(changes: Partial<Draft>) {
    if (this.ended) return;
    this.#saveSoon();
    this.#show({ ...this.draft, ...changes, revision: this.draft.revision + 1 });
  }

  go(index: number) {
    if (this.showsAllAnswers) this.cool();
    this.showsAllAnswers = false;
    this.change({ index });
  }

  showAllAnswers(isOn: boolean) {
    if (isOn !== this.showsAllAnswers) this.motion = isOn ? "forward" : "back";
    this.showsAllAnswers = isOn;
    this.cool();
    this.notify();
  }

  /** To the next question if Python accepts this one's answer; from the last, submits. */
  async goOn() {
    const from = this.draft.index;
    if (this.isLast()) return this.send("submit");
    if (!this.#takeTyped([from])) return;
    if (this.questions[from]?.has_rules && !(await this.check(from))) return;
    if (this.draft.index === from) this.go(from + 1);
  }

  /** Briefly deafens the buttons, so that the second half of a double click does nothing. */
  cool(duration = COOLDOWN_MS) {
    const timer = setTimeout(() => {
      if (this.#cooldown === timer) this.#cooldown = 0;
      this.notify();
    }, duration);
    this.#cooldown = timer;
  }

  /** Says a few words beside the buttons, until the next change. */
  remind(words: string) {
    this.reminder = words;
    this.refusals++;
    this.notify();
    return true;
  }

  /** Takes a newer draft from Python, which another browser tab may have sent. */
  adopt(draft: Draft) {
    if (draft.token !== this.showing.token || draft.revision <= this.draft.revision) return;
    // What was done here a moment ago is newer than anything that was already on its way.
    if (this.#saveTimer) this.draft = { ...this.draft, revision: draft.revision + 1 };
    else this.#show(draft);
    this.#checkQuietly();
  }

  save() {
    if (!this.#saveTimer) return;
    this.#stopSaving();
    saveDraft(this.showing, this.draft);
    if (this.gone || this.ended) return;
    this.#send({ type: "draft", draft: this.draft });
    this.#checkQuietly();
  }

  /** Whether Python accepts this question's answer. Silence does not hold the person up. */
  async check(at: number): Promise<boolean> {
    const verdict = await new Promise<Verdict | undefined>((resolve) =>
      this.#request("check", CHECK_PATIENCE_MS, resolve),
    );
    this.problems[at] = verdict?.problems[at] ?? "";
    if (this.problems[at]) this.refusals++;
    this.notify();
    return !this.problems[at];
  }

  /** A verdict comes only if the showing goes on. From a busy kernel it may come late. */
  async send(type: "submit" | "decline") {
    if (this.sending) return;
    if (type === "submit" && (!this.#takeTyped([...this.questions.keys()]) || this.#warn())) return;
    this.sending = this.hasSent = true;
    this.notice = "";
    this.notify();
    if (type === "submit") for (const finish of this.beforeSubmit) await finish();
    let isAwaited = true;
    this.#request(type, SEND_PATIENCE_MS, (verdict) => {
      if (!verdict && !isAwaited) return;
      isAwaited = this.sending = false;
      this.hasSent = !verdict;
      if (verdict) this.notice = "";
      else this.notice = this.gone ? GONE : SILENT;
      this.overallProblem = verdict?.problem ?? "";
      this.refusals++;
      this.problems = verdict?.problems ?? [];
      const index = this.problems.findIndex(Boolean);
      if (index < 0) this.change({});
      else this.go(index);
    });
  }

  /** What Python draws for an option or a draft. It never comes if a newer request overtakes it. */
  async preview(of: Partial<PreviewWanted>): Promise<Preview> {
    const [id, { token }, type] = [uniqueId(), this.showing, "preview" as const];
    if (this.gone || this.ended)
      return { type, id, html: "The kernel is gone.", charts: [], ask_again: false };
    const reply = await new Promise<Preview>((resolve) => {
      this.#awaited.set(id, resolve);
      this.#model.send({ type, id, token, mime_types: this.renderers?.mimeTypes, ...of });
    });
    return reply.ask_again ? this.preview(of) : reply;
  }

  get widgetManager(): unknown {
    return this.#model.widget_manager;
  }

  get renderers() {
    return renderersOf(this.#model);
  }

  /** The reply of a control's Python side to `data`. It never comes if the kernel is gone. */
  exchange(at: number, data: unknown) {
    return new Promise<unknown>((resolve) => {
      const [id, { token }] = [uniqueId(), this.showing];
      this.#awaited.set(id, (reply: Exchange) => resolve(reply.data));
      if (!this.gone) this.#model.send({ type: "exchange", id, token, at, data });
    });
  }

  /** Python answers with the other view of a reworded message. */
  switchView() {
    if (!this.sending)
      this.#request("switch", SEND_PATIENCE_MS, () => this.remind("The kernel is busy or gone"));
  }

  receive(reply: Verdict | Preview) {
    this.#awaited.get(reply.id)?.(reply as never);
    this.#awaited.delete(reply.id);
  }

  loseKernel() {
    this.gone = true;
    this.save();
    this.notice = GONE;
    this.notify();
  }

  end(keepDraft: boolean) {
    this.ended = true;
    if (keepDraft) this.save();
    else {
      removeDraft(this.showing);
      removeDraft({ ...this.showing, storage_key: this.showing.plain_speak?.other_key ?? "" });
    }
    this.#stopSaving();
  }

  notify() {
    if (this.ended) return;
    // An answer is not called wrong while it is being typed, but it is once the person has left it.
    this.questions.forEach(({ has_rules }, at) => {
      if (has_rules && this.layout.isPaged && !this.isCurrent(at) && this.isDone(at))
        this.problems[at] ||= this.verdictOn(at)?.problems[at] ?? "";
    });
    this.#redraw();
  }

  #touch(at: number) {
    this.problems[at] = "";
    this.reminder = "";
    // Someone who has picked or typed since the last step is not in a double click.
    this.#cooldown = 0;
  }

  /** Takes the names typed into these questions. Returns false if a filter holds only a part of one. */
  #takeTyped(questions: number[]) {
    const refused = questions.find((at) => this.meaning(at)?.refusal);
    if (refused === undefined) {
      for (const at of questions) this.take(at);
      return true;
    }
    this.problems[refused] = this.meaning(refused)?.refusal as string;
    this.refusals++;
    this.go(refused);
    return false;
  }

  #show(draft: Draft) {
    if (draft.index !== this.draft.index && this.layout.isPaged) {
      this.motion = draft.index > this.draft.index ? "forward" : "back";
      this.cool();
    }
    this.draft = draft;
    this.reminder = "";
    this.notify();
  }

  /** Shows the controls' warning, once for the same answers. Returns whether it did. */
  #warn() {
    const warning = this.questions
      .map(({ control }, at) => this.control(at).warning?.(this.answer(at), control))
      .find(Boolean);
    if (!warning || this.warning) return false;
    this.#warned = { answers: this.draft.answers, warning };
    this.refusals++;
    this.notify();
    return true;
  }

  #hasUnchecked() {
    // Clearing a field may be what mends an overall problem.
    const matters = (at: number) => this.isDone(at) || this.overallProblem;
    return this.questions.some(
      ({ has_rules }, at) => has_rules && matters(at) && !this.#verdicts.has(this.answer(at)),
    );
  }

  #checkQuietly() {
    if (this.#hasUnchecked()) this.#request("check", CHECK_PATIENCE_MS, () => this.notify());
  }

  #saveSoon() {
    // The timer is not restarted, or someone who types without a pause would never be saved.
    this.#saveTimer ||= setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  #stopSaving() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
  }

  /** Calls `reply` with the verdict when it comes, and with nothing when patience runs out. */
  #request(type: Action["type"], patience: number, reply: (verdict?: Verdict) => void) {
    if (this.gone) return reply();
    const id = uniqueId();
    const { answers } = this.draft;
    this.#awaited.set(id, (verdict: Verdict) => {
      answers.forEach((answer, at) => {
        if (this.questions[at]?.has_rules && at < verdict.problems.length)
          this.#verdicts.set(answer, verdict);
      });
      if (type === "check" && answers === this.draft.answers) this.overallProblem = verdict.problem;
      reply(verdict);
    });
    setTimeout(reply, patience);
    if (!this.#send({ type, id, draft: this.draft, sent_at: Date.now() })) reply();
  }

  /** Returns whether it went out. */
  #send(message: Action | DraftUpdate) {
    try {
      this.#model.send(message);
      return true;
    } catch {
      return false; // JupyterLab throws on sending to a dead kernel.
    }
  }
}
