// Drafts in localStorage. It may be blocked, full or corrupt, so every touch of it is guarded.

import type { ControlState, Draft, Showing } from "./protocol";
import { withoutSecrets } from "./secrets";

const VERSION = 1;
const MAX_REVISION = 2 ** 40;
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;

interface Stored {
  askcard: number;
  fingerprint: string;
  alias?: string;
  inode?: string;
  saved_at: number;
  draft: Draft;
}

// Checks for values read from a stored draft, which may hold anything.
export const asText = (stored: unknown) => (typeof stored === "string" ? stored : "");

export const isBelow = (value: number, limit: number) =>
  Number.isInteger(value) && value >= 0 && value < limit;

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

/** The key under which each `page_alias` last had its draft. */
const keysOnThisPage = new Map<string, string>();

const notebookIn = (key: string) => key.slice(0, key.lastIndexOf(":"));

/**
 * A key holds the notebook's name and, in VS Code, the hash of the cell's code. So a draft from
 * before a rename, a copy or an edit is found by its alias, and put under the new key.
 */
function followAlias(storage: Storage, { storage_key, run }: Showing) {
  if (!run || storage.getItem(storage_key)) return;
  const hasAlias = (key: string) => key.startsWith("qw:") && read(key)?.alias === run.draft_alias;
  const candidates = run.draft_alias ? Object.keys(storage).filter(hasAlias) : [];
  const former = [keysOnThisPage.get(run.page_alias) ?? "", ...candidates].find(
    (key) => isOurs(key) && read(key),
  );
  if (!former) return;
  const stored = read(former);
  storage.setItem(storage_key, JSON.stringify(stored));
  const isRenamed = !!run.inode && stored?.inode === run.inode;
  if (isRenamed || notebookIn(former) === notebookIn(storage_key)) storage.removeItem(former);
  // The original of a copy keeps its draft, which only its own key finds from now on.
  else storage.setItem(former, JSON.stringify({ ...stored, alias: undefined }));
}

export function loadDraft(
  showing: Showing,
  mend: (at: number, stored?: ControlState) => ControlState,
): Draft | undefined {
  const { questions } = showing.request;
  const usable = guarded((storage) => {
    followAlias(storage, showing);
    if (showing.run?.page_alias) keysOnThisPage.set(showing.run.page_alias, showing.storage_key);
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
  const names = { fingerprint, alias: run?.draft_alias, inode: run?.inode };
  const stored: Stored = { askcard: VERSION, ...names, saved_at: Date.now(), draft };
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
