import { expect, test } from "vitest";
import review from "../src/controls/review";
import type { ReviewState, ReviewView } from "../src/protocol";
import { rowStep, withinRows } from "../src/tables";

const mend = (stored: object) =>
  review.mend(stored as Partial<ReviewState>, { labels: ["Keep", "Drop"] } as ReviewView);
const row = { hash: "a", verdict: 1, note: "odd", edits: {} };

test("a review's draft without steps opens as one step", () => {
  const step = { rows: { 3: row }, bulk: "table:codes", gained: 9 };
  expect(mend({ basis: "b", ...step })).toEqual({
    basis: "b",
    steps: [{ ...step, bulk_hashes: "" }],
    undone: 0,
  });
});

test("a damaged draft keeps the steps that can be read", () => {
  expect(mend({}).steps).toEqual([]);
  const { steps, undone } = mend({ steps: [null, { rows: { 3: row, x: row } }], undone: 7 });
  expect([steps.map((step) => step.rows), undone]).toEqual([[{ 3: row }], 0]);
});

test("a key moves along the rows, and never past an end", () => {
  const from = (at: number, key: string) =>
    withinRows(at + (rowStep({ key } as KeyboardEvent, 15) ?? 0), 15);
  const keys = ["ArrowUp", "PageDown", "PageUp", "End", "Home", "k"];
  expect(keys.map((key) => from(2, key))).toEqual([1, 12, 0, 14, 0, 2]);
});
