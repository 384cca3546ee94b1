// Drafts in localStorage. It may be blocked, full or corrupt, so every touch of it is guarded.
import type { Asking, Draft } from "./protocol";

const VERSION = 1;
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;

interface Stored {
  askcard: number;
  fingerprint: string;
  saved_at: number;
  draft: Draft;
}

function guarded<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

const read = (key: string) => guarded((s): Stored | null => JSON.parse(s.getItem(key) ?? "null"));

/** A draft that a newer release stored is neither read nor overwritten. */
const isOurs = (key: string) => key !== "" && !((read(key)?.askcard ?? 0) > VERSION);

function fits(draft: Draft, { request: { questions } }: Asking): boolean {
  const below = (value: number, limit: number) =>
    Number.isSafeInteger(value) && value >= 0 && value < limit;
  return (
    below(draft.revision, Infinity) &&
    below(draft.index, questions.length) &&
    typeof draft.message === "string" &&
    draft.answers.length === questions.length &&
    draft.answers.every(
      (answer, at) =>
        [answer.text, answer.skipped, answer.several].map((value) => typeof value).join() ===
          "string,boolean,boolean" &&
        answer.picks.every((pick) => below(pick, questions[at]?.options.length ?? 0)),
    )
  );
}

export function loadDraft(asking: Asking): Draft | undefined {
  const stored = read(asking.storage_key);
  const isUsable =
    stored?.askcard === VERSION &&
    stored.fingerprint === asking.fingerprint &&
    guarded(() => fits(stored.draft, asking));
  if (isUsable) return stored.draft;
  removeDraft(asking);
  return undefined;
}

export function saveDraft({ storage_key, fingerprint }: Asking, draft: Draft) {
  const stored: Stored = { askcard: VERSION, fingerprint, saved_at: Date.now(), draft };
  if (isOurs(storage_key)) guarded((s) => s.setItem(storage_key, JSON.stringify(stored)));
}

export function removeDraft({ storage_key }: Asking) {
  if (isOurs(storage_key)) guarded((s) => s.removeItem(storage_key));
}

export function expireDrafts() {
  guarded((storage) => {
    for (const key of Object.keys(storage)) {
      const stored = key.startsWith("qw:") && read(key);
      if (stored && stored.askcard === VERSION && Date.now() - stored.saved_at > MAX_AGE_MS) {
        storage.removeItem(key);
      }
    }
  });
}
