import { beforeEach, describe, expect, test, vi } from "vitest";
import { pick } from "../src/controls/picks";
import { saveDraft } from "../src/storage";
import { BLANK, choice, draft, longList, open, question, showing } from "./cards";

const COLOURS = ["Red", "Green", "Blue"];
const FORM = { isPaged: false, keepsWhiteSpace: true };
const checked = () => question(undefined, { has_rules: true });

beforeEach(() => {
  vi.useFakeTimers();
  localStorage.clear();
  return () => void vi.clearAllTimers();
});

describe("the draft", () => {
  test("reaches the kernel while someone types without a pause", () => {
    const { store, kernel } = open([question()]);
    for (const text of ["a", "ab", "abc"]) {
      store.edit(0, { text });
      vi.advanceTimersByTime(110);
    }
    expect(kernel.draft.answers).toMatchObject([{ text: "abc" }]);
  });

  test("comes back from storage, marked as restored if an earlier showing left it", () => {
    const questions = [question()];
    saveDraft(showing(questions), draft([{ text: "kept" }], { token: "before", revision: 3 }));
    const { store } = open(questions);
    expect(store.draft).toMatchObject({
      token: "now",
      restored: true,
      answers: [{ text: "kept" }],
    });
  });

  test("follows a newer one from another tab, unless something was just typed here", () => {
    const { store } = open([question()]);
    store.adopt(draft([{ text: "other card" }], { token: "other", revision: 9 }));
    expect(store.answer(0)).toEqual(BLANK);
    store.adopt(draft([{ text: "there" }], { revision: 2 }));
    expect(store.answer(0)).toMatchObject({ text: "there" });
    store.edit(0, { text: "here" });
    store.adopt(draft([{ text: "late" }], { revision: 7 }));
    expect(store.draft).toMatchObject({ revision: 8, answers: [{ text: "here" }] });
  });

  test.each([true, false])("stays in storage at the end: %s", (keepDraft) => {
    const { store } = open([question()]);
    store.edit(0, { text: "mine" });
    store.save();
    store.end(keepDraft);
    expect(localStorage.length).toBe(Number(keepDraft));
  });
});

describe("sending", () => {
  test("happens once, and freezes the answers", () => {
    const { store, sent } = open([question()]);
    store.edit(0, { text: "sent" });
    store.send("submit");
    store.edit(0, { text: "late" });
    store.send("submit");
    expect(sent).toHaveLength(1);
    expect(store.answer(0)).toMatchObject({ text: "sent" });
  });

  test("opens the first question that Python refuses", () => {
    const { store, reply } = open([question(), checked(), checked()]);
    store.send("submit");
    reply({ problems: ["", "Too big.", "Too small."] });
    expect(store).toMatchObject({ sending: false, refusals: 1, draft: { index: 1 } });
  });

  test("says so when the kernel is silent, and still takes its late verdict", () => {
    const { store, reply } = open([checked()]);
    store.send("submit");
    vi.advanceTimersByTime(5000);
    expect(store.notice).toMatch(/busy or gone/);
    reply({ problems: ["Too big."] });
    expect(store).toMatchObject({ notice: "", problems: ["Too big."] });
  });

  test("a form's overall problem lasts until the present values pass", () => {
    const { store, sent, reply } = open([checked()], FORM);
    const enter = (text: string) => {
      store.edit(0, { text });
      store.save();
      return sent.at(-1);
    };
    const earlier = enter("40");
    enter("4");
    reply({ problem: "Too few." });
    reply({}, earlier);
    expect(store.overallProblem).toBe("Too few.");
    enter("");
    reply({});
    expect(store.overallProblem).toBe("");
  });

  test("white space is an answer only in a form's text field", () => {
    const cards = [open([question()]), open([choice(COLOURS)], FORM), open([question()], FORM)];
    for (const { store } of cards) store.edit(0, { text: "\t" });
    expect(cards.map(({ store }) => store.isDone(0))).toEqual([false, false, true]);
  });
});

describe("typed text", () => {
  function submitted(asked: ReturnType<typeof choice>, text: string) {
    const { store, sent } = open([asked]);
    store.edit(0, { text });
    expect(store.answer(0)).toMatchObject({ picks: [], text });
    store.send("submit");
    return sent[0]?.draft.answers[0];
  }

  test.each([
    [COLOURS, "b", 1],
    [COLOURS, " gREEN ", 1],
    [COLOURS, "ｂ", 1],
    [["R", "C", "Go"], "c", 1],
    [["add", "replace", "ignore", "delete"], "add", 0],
    [["<code>a_b</code>", "R&amp;D"], "r&d", 1],
    [["Drop them.", "Don’t"], "don't", 1],
    [["Drop them.", "Don’t"], "drop them", 0],
    [["température", "flow"], "temperature", 0],
    [["cote", "côte"], "Côte", 1],
    [["id", "ID"], "ID", 1],
  ])("among %j, %j takes option %i", (labels, text, position) => {
    expect(submitted(choice(labels), text)).toEqual({ ...BLANK, picks: [position] });
  });

  test.each([
    [COLOURS, "gree"],
    [COLOURS, "b per region"],
    [COLOURS, "a, c"],
    [COLOURS, "2"],
    [["id", "ID"], "Id"],
    [["1", "2"], "1."],
    [["か", "き"], "が"],
  ])("among %j, %j stays text", (labels, text) => {
    expect(submitted(choice(labels), text)).toEqual({ ...BLANK, text });
  });

  test("lists names and markers with commas, where several are allowed", () => {
    const cities = choice(["Paris", "Paris, Texas", "Rome"], { multi: true });
    expect(submitted(cities, "paris, texas,c,")).toMatchObject({ picks: [1, 2], text: "" });
    expect(submitted(cities, "a, but not yet")).toMatchObject({ picks: [] });
    const switched = submitted(choice(COLOURS, { allow_several: true }), "a, c");
    expect(switched).toMatchObject({ picks: [0, 2], several: true });
  });

  test("names nothing in a default, on a skipped question, or once kept as text", () => {
    const asked = choice(COLOURS);
    const withDefault = choice(COLOURS, {}, { start: { ...BLANK, text: "b" } as typeof BLANK });
    const { store, sent } = open([withDefault, asked, asked]);
    for (const at of [1, 2]) store.edit(at, { text: "b" });
    store.edit(1, { skipped: true });
    store.keepAsText(2);
    store.send("submit");
    expect(sent[0]?.draft.answers).toMatchObject(Array(3).fill({ picks: [], text: "b" }));
  });

  test("a part of a name holds up Submit, and completes without picking", () => {
    const { store, sent } = open([question(), choice(COLOURS, { own_words: null })]);
    store.setFilter(1, "ee");
    store.send("submit");
    expect(sent).toEqual([]);
    expect(store).toMatchObject({ draft: { index: 1 }, refusals: 1 });
    expect(store.problems[1]).toContain("“Green”");
    store.complete(1);
    expect(store.filters[1]).toBe("Green");
    expect(store.answer(1)).toEqual(BLANK);
  });

  test("a pick by hand overrules a name in the filter, also after a note is typed", () => {
    const { store, sent } = open([longList(["flow_1", "flow_10"], { own_words: {} })]);
    store.setFilter(0, "flow_1");
    pick(store, 0, 1, false);
    store.edit(0, { text: "hourly" });
    store.send("submit");
    expect(sent[0]?.draft.answers).toMatchObject([{ picks: [1], text: "hourly" }]);
  });
});
