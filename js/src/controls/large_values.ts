// localStorage holds about 5 MB for all drafts together. So a large value goes to IndexedDB, and
// the draft holds its name. Either may be blocked, and then the value is only on the widget.

const PREFIX = "large:";
const LONGEST_IN_DRAFT = 64 * 1024;
// A draft is stored a moment after it has changed.
const TIDY_DELAY_MS = 1000;

function resultOf<T>(request: IDBRequest<T>) {
  return new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function withValues<T>(use: (values: IDBObjectStore) => Promise<T>) {
  try {
    const opening = indexedDB.open("askcard");
    opening.onupgradeneeded = () => opening.result.createObjectStore("values");
    const database = await resultOf(opening);
    const values = database.transaction("values", "readwrite").objectStore("values");
    database.close(); // once the transaction has ended
    return await use(values);
  } catch {
    return undefined;
  }
}

/** What the draft of the card `token` is to hold for `value`. */
export function forDraft(value: string | null, token: string) {
  if (value === null || value.length <= LONGEST_IN_DRAFT) return value;
  withValues((values) => resultOf(values.put(value, PREFIX + token)));
  return PREFIX + token;
}

/** The inverse of `forDraft`; null if the value is gone. */
export async function fromDraft(held: string | null): Promise<string | null> {
  if (!held?.startsWith(PREFIX)) return held;
  return (await withValues((values) => resultOf(values.get(held)))) ?? null;
}

/** Removes the values that no stored draft names any more. */
export function tidySoon() {
  async function tidy(values: IDBObjectStore) {
    const drafts: string[] = Object.values(localStorage);
    for (const name of await resultOf(values.getAllKeys()))
      if (!drafts.some((draft) => draft.includes(`"${name}"`))) values.delete(name);
  }
  setTimeout(withValues, TIDY_DELAY_MS, tidy);
}
