// Drafts in localStorage. It may be blocked, full or corrupt, so every touch of it is guarded.

import type { ControlState, Draft, Showing } from "./protocol";
import { withoutSecrets } from "./secrets";
import { asText, isBelow } from "./stored";

const VERSION = 1;
const MAX_REVISION = 2 ** 40;
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;

interface Stored {
  askcard: number;
  fingerprint: string;
  alias?: string;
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

const isFresh = ({ saved_at }: Stored) => Date.now() - saved_at < MAX_AGE_MS;

/** The key holds the notebook's name. A draft from before a rename is known by its alias. */
function followRename(storage: Storage, { storage_key, run }: Showing) {
  if (!run?.draft_alias || storage.getItem(storage_key)) return;
  const end = storage_key.slice(storage_key.lastIndexOf(":"));
  const isSame = (key: string) => key.endsWith(end) && read(key)?.alias === run.draft_alias;
  const former = Object.keys(storage).find((key) => isSame(key) && isOurs(key));
  if (!former) return;
  storage.setItem(storage_key, storage.getItem(former) as string);
  storage.removeItem(former);
}

export function loadDraft(
  showing: Showing,
  mend: (at: number, stored?: ControlState) => ControlState,
): Draft | undefined {
  const { questions } = showing.request;
  const usable = guarded((storage) => {
    followRename(storage, showing);
    const stored = read(showing.storage_key) as Stored;
    const { askcard, fingerprint, draft } = stored;
    return (
      askcard === VERSION &&
      isFresh(stored) &&
      fingerprint === showing.fingerprint &&
      draft.token !== showing.spent_token &&
      isBelow(draft.revision, MAX_REVISION) && {
        ...draft,
        index: isBelow(draft.index, questions.length) ? draft.index : 0,
        answers: questions.map((_, at) => mend(at, draft.answers[at])),
        message: asText(draft.message),
      }
    );
  });
  if (!usable) removeDraft(showing);
  return usable || undefined;
}

export function saveDraft({ storage_key, fingerprint, run, request }: Showing, typed: Draft) {
  const draft = withoutSecrets(typed, request.questions);
  const alias = run?.draft_alias;
  const stored: Stored = { askcard: VERSION, fingerprint, alias, saved_at: Date.now(), draft };
  if (isOurs(storage_key)) guarded((s) => s.setItem(storage_key, JSON.stringify(stored)));
}

export function removeDraft({ storage_key }: Showing) {
  if (isOurs(storage_key)) guarded((s) => s.removeItem(storage_key));
}

export function expireDrafts() {
  guarded((storage) => {
    for (const key of Object.keys(storage)) {
      const stored = key.startsWith("qw:") && read(key);
      if (stored && stored.askcard === VERSION && !isFresh(stored)) {
        storage.removeItem(key);
      }
    }
  });
}
