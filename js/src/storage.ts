// Drafts in localStorage. It may be blocked, full or corrupt, so every touch of it is guarded.
import type { Asking, Draft, DraftAnswer, QuestionView } from "./protocol";

const VERSION = 1;
const MAX_REVISION = 2 ** 40;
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

const asText = (value: unknown) => (typeof value === "string" ? value : "");
const isBelow = (value: number, limit: number) =>
  Number.isInteger(value) && value >= 0 && value < limit;

/** Only what the card itself could have made. A pick in doubt goes; typed text stays. */
function mend(answer: DraftAnswer, question: QuestionView): DraftAnswer {
  const several = answer.several === true && question.allow_several;
  const picks = Array.isArray(answer.picks) ? [...new Set(answer.picks)] : [];
  const arePossible =
    picks.every((pick) => isBelow(pick, question.options.length)) &&
    (picks.length < 2 || several || question.multi);
  return {
    picks: arePossible ? picks : [],
    text: question.allow_custom ? asText(answer.text) : "",
    skipped: answer.skipped === true && !question.required,
    several,
  };
}

export function loadDraft(asking: Asking): Draft | undefined {
  const { questions } = asking.request;
  const usable = guarded(() => {
    const { askcard, fingerprint, draft } = read(asking.storage_key) as Stored;
    return (
      askcard === VERSION &&
      fingerprint === asking.fingerprint &&
      draft.token !== asking.spent_token &&
      isBelow(draft.revision, MAX_REVISION) && {
        ...draft,
        index: isBelow(draft.index, questions.length) ? draft.index : 0,
        answers: questions.map((question, at) => mend(draft.answers[at] as DraftAnswer, question)),
        message: asText(draft.message),
      }
    );
  });
  if (!usable) removeDraft(asking);
  return usable || undefined;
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
      if (stored && stored.askcard === VERSION && !(Date.now() - stored.saved_at < MAX_AGE_MS)) {
        storage.removeItem(key);
      }
    }
  });
}
