import { beforeEach, expect, test, vi } from "vitest";
import type { CellRun } from "../src/protocol";
import { expireDrafts, loadDraft, removeDraft, saveDraft } from "../src/storage";
import { BLANK, choice, draft, open, showing } from "./cards";

const DAY_MS = 24 * 3600 * 1000;
const questions = [choice(["Red", "Green"], {}, { required: true })];
const shown = showing(questions);
const typed = draft([{ picks: [1], text: "darker" }], { revision: 4 });
const { mend } = open(questions).store;

beforeEach(() => {
  vi.useFakeTimers();
  localStorage.clear();
  return () => void vi.unstubAllGlobals();
});

test("a draft comes back as it was saved", () => {
  saveDraft(shown, typed);
  expect(loadDraft(shown, mend)).toEqual(typed);
});

test.each([{ fingerprint: "changed" }, { spent_token: "now" }])("%j discards it", (change) => {
  saveDraft(shown, typed);
  expect(loadDraft({ ...shown, ...change }, mend)).toBeUndefined();
  expect(localStorage.length).toBe(0);
});

test("what the card could not have made is dropped, and the text beside it is kept", () => {
  saveDraft(shown, draft([{ picks: [7], text: "mine", skipped: true }], { index: 3 }));
  expect(loadDraft(shown, mend)).toMatchObject({ index: 0, answers: [{ ...BLANK, text: "mine" }] });
});

test.each(["{", "null", "[]", '{"askcard": 1}'])("the stored value %s is no draft", (value) => {
  localStorage.setItem(shown.storage_key, value);
  expect(loadDraft(shown, mend)).toBeUndefined();
});

test("a newer release's draft is not read, overwritten, removed or expired", () => {
  const newer = JSON.stringify({ askcard: 2, fingerprint: "same", saved_at: 0, draft: typed });
  localStorage.setItem(shown.storage_key, newer);
  expect(loadDraft(shown, mend)).toBeUndefined();
  saveDraft(shown, typed);
  removeDraft(shown);
  expireDrafts();
  expect(localStorage.getItem(shown.storage_key)).toBe(newer);
});

test("a draft follows its notebook through a rename", () => {
  const run = { draft_alias: "cell:ask", inode: "1" } as CellRun;
  saveDraft({ ...shown, run }, typed);
  expect(loadDraft({ ...shown, run, storage_key: "qw:new.ipynb:ask" }, mend)).toEqual(typed);
  expect(Object.keys(localStorage)).toEqual(["qw:new.ipynb:ask"]);
});

test("a copy of a notebook gets the draft once, and the original keeps its own", () => {
  const original = { ...shown, run: { draft_alias: "cell:ask", inode: "1" } as CellRun };
  const copy = { ...shown, run: { ...original.run, inode: "2" }, storage_key: "qw:new.ipynb:ask" };
  saveDraft(original, typed);
  expect(loadDraft(copy, mend)).toEqual(typed);
  removeDraft(copy);
  expect(loadDraft(copy, mend)).toBeUndefined();
  expect(loadDraft(original, mend)).toEqual(typed);
});

test.each(["draft_alias", "page_alias"])("a draft follows an edited cell by its %s", (name) => {
  const ask = (code: string, alias: string) => ({
    ...shown,
    storage_key: `qw:book.ipynb:${code}`,
    run: { [name]: alias } as unknown as CellRun,
  });
  loadDraft(ask("old", "mine"), mend);
  saveDraft(ask("old", "mine"), typed);
  expect(loadDraft(ask("another", "theirs"), mend)).toBeUndefined();
  expect(loadDraft(ask("edited", "mine"), mend)).toEqual(typed);
  expect(Object.keys(localStorage)).toEqual(["qw:book.ipynb:edited"]);
});

test("drafts expire after 30 days, and other keys are left alone", () => {
  localStorage.setItem("theirs", '{"askcard": 1, "saved_at": 0}');
  saveDraft(shown, typed);
  vi.setSystemTime(Date.now() + 29 * DAY_MS);
  expireDrafts();
  expect(localStorage.length).toBe(2);
  vi.setSystemTime(Date.now() + 2 * DAY_MS);
  expireDrafts();
  expect(Object.keys(localStorage)).toEqual(["theirs"]);
});

test("blocked storage gives no draft and no error", () => {
  const refuse = () => {
    throw new DOMException("Blocked", "SecurityError");
  };
  vi.stubGlobal("localStorage", { getItem: refuse, setItem: refuse, removeItem: refuse });
  saveDraft(shown, typed);
  expect(loadDraft(shown, mend)).toBeUndefined();
});
