// One asking's draft and its exchange with Python. Every view of the card draws from this.
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import type { Action, Asking, CardState, Draft, DraftAnswer, Verdict } from "./protocol";
import { expireDrafts, loadDraft, removeDraft, saveDraft } from "./storage";

const SAVE_DELAY_MS = 300;
const CHECK_PATIENCE_MS = 1000;
const SEND_PATIENCE_MS = 5000;
const SILENT =
  "No reply yet: the kernel is busy or gone. Your draft is kept. If it is only busy, it will take what you submitted.";
const GONE = "The kernel is gone. Your draft is kept: run the cell again.";

export type Model = AnyModel<CardState>;
/** `only` is the one question that changed, where nothing else did. */
type Listener = (only?: number) => void;

export const blankAnswer = (): DraftAnswer => ({
  picks: [],
  text: "",
  skipped: false,
  several: false,
});
export const isFilled = (answer: DraftAnswer) => answer.picks.length > 0 || /\S/.test(answer.text);
export const isDone = (answer: DraftAnswer) => answer.skipped || isFilled(answer);

export class Form {
  readonly asking: Asking;
  readonly listeners = new Set<Listener>();
  draft: Draft;
  problems: string[] = [];
  notice = "";
  sending = false;
  hasSent = false;
  gone = false;
  ended = false;
  #model: Model;
  #saveTimer = 0;
  #awaited = new Map<string, (verdict: Verdict) => void>();

  constructor(model: Model) {
    this.#model = model;
    this.asking = model.get("asking");
    this.draft = structuredClone(model.get("draft"));
    expireDrafts();
    const stored = loadDraft(this.asking);
    if (stored && stored.revision > this.draft.revision) {
      const { token } = this.asking;
      const hasContent = stored.message !== "" || stored.answers.some(isDone);
      const restored = hasContent && (stored.restored === true || stored.token !== token);
      this.change({ ...stored, token, restored });
    }
  }

  answer(at = this.draft.index): DraftAnswer {
    return this.draft.answers[at] ?? blankAnswer();
  }

  edit(at: number, changes: Partial<DraftAnswer>) {
    // What is on its way cannot be changed, so the card must not seem to change it.
    if (!this.sending) Object.assign(this.answer(at), { skipped: false }, changes);
    this.problems[at] = "";
    this.#changed(at);
  }

  change(changes: Partial<Draft>) {
    Object.assign(this.draft, changes);
    this.#changed();
  }

  /** Takes a newer draft from Python, which another browser tab may have sent. */
  adopt(draft: Draft) {
    if (draft.token !== this.asking.token || draft.revision <= this.draft.revision) return;
    this.draft = structuredClone(draft);
    this.notify();
  }

  save() {
    if (!this.#saveTimer) return;
    this.#stopSaving();
    saveDraft(this.asking, this.draft);
    if (this.gone || this.ended) return;
    this.#model.set("draft", structuredClone(this.draft));
    this.#model.save_changes();
  }

  /** Whether Python accepts this question's answer. Silence does not hold the person up. */
  async check(at: number): Promise<boolean> {
    const verdict = await new Promise<Verdict | undefined>((resolve) =>
      this.#request("check", CHECK_PATIENCE_MS, resolve),
    );
    this.problems[at] = verdict?.problems[at] ?? "";
    this.notify();
    return !this.problems[at];
  }

  /** A verdict comes only if the asking goes on. From a busy kernel it may come late. */
  send(type: "submit" | "decline") {
    if (this.sending) return;
    this.sending = this.hasSent = true;
    this.notice = "";
    this.notify();
    let isAwaited = true;
    this.#request(type, SEND_PATIENCE_MS, (verdict) => {
      if (!verdict && !isAwaited) return;
      isAwaited = this.sending = false;
      this.hasSent = !verdict;
      this.notice = verdict?.problem ?? (this.gone ? GONE : SILENT);
      this.problems = verdict?.problems ?? [];
      const index = this.problems.findIndex(Boolean);
      this.change(index < 0 ? {} : { index });
    });
  }

  receive(verdict: Verdict) {
    this.#awaited.get(verdict.id)?.(verdict);
    this.#awaited.delete(verdict.id);
  }

  loseKernel() {
    this.gone = true;
    this.notice = GONE;
    this.notify();
  }

  end(keepDraft: boolean) {
    this.ended = true;
    if (keepDraft) this.save();
    else removeDraft(this.asking);
    this.#stopSaving();
  }

  notify(only?: number) {
    if (!this.ended) for (const listener of this.listeners) listener(only);
  }

  #changed(only?: number) {
    if (this.ended) return;
    this.draft.revision += 1;
    // The timer is not restarted, or someone who types without a pause would never be saved.
    this.#saveTimer ||= setTimeout(() => this.save(), SAVE_DELAY_MS);
    this.notify(only);
  }

  #stopSaving() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
  }

  /** Calls `reply` with the verdict when it comes, and with nothing when patience runs out. */
  #request(type: Action["type"], patience: number, reply: (verdict?: Verdict) => void) {
    if (this.gone) return reply();
    const id = uniqueId();
    this.#awaited.set(id, reply);
    setTimeout(reply, patience);
    try {
      this.#model.send({ type, id, draft: structuredClone(this.draft) } satisfies Action);
    } catch {
      reply(); // JupyterLab throws on sending to a dead kernel.
    }
  }
}
