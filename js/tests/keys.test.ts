import { beforeEach, describe, expect, test, vi } from "vitest";
import { onCardKey } from "../src/card_keys";
import { isTyping, listenForKeys } from "../src/keys";
import { catchSentence, watchTyping } from "../src/typeahead";
import { choice, open } from "./cards";

vi.mock("../src/focus", () => ({ focusIsFree: () => true, leave() {} }));

const find = (selector: string) => document.querySelector(selector) as HTMLTextAreaElement;

function press(selector: string, key: string, more: KeyboardEventInit = {}) {
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...more });
  // happy-dom takes Alt for AltGr.
  event.getModifierState = (name) => name === "AltGraph" && !!more.modifierAltGraph;
  find(selector).dispatchEvent(event);
  return event;
}

beforeEach(() => {
  localStorage.clear();
  document.body.innerHTML = "<main><p></p><button></button><textarea></textarea></main>";
});

test.each([
  ["p", "b", {}, true],
  ["p", "😀", {}, true],
  ["p", "Dead", {}, true],
  ["p", "v", { ctrlKey: true }, true],
  ["p", "@", { ctrlKey: true, altKey: true, modifierAltGraph: true }, true],
  ["p", "å", { altKey: true }, true],
  ["p", "a", { altKey: true }, false],
  ["p", "s", { metaKey: true }, false],
  ["button", " ", {}, false],
  ["textarea", "b", {}, false],
])("on a %s, %j with %j is typing to send to a box: %s", (selector, key, more, expected) => {
  expect(isTyping(press(selector, key, more))).toBe(expected);
});

test("only harmless chords reach the host", () => {
  const reached: string[] = [];
  document.body.onkeydown = ({ key }) => void reached.push(key);
  listenForKeys(find("main"), () => false);
  for (const key of ["x", "Enter", "ArrowDown"]) press("p", key);
  for (const key of ["Enter", "z", "s"]) press("p", key, { ctrlKey: true });
  press("textarea", "c", { ctrlKey: true });
  expect(reached).toEqual(["s", "c"]);
});

test("an Enter that is held down, or that confirms a composition, is not a key of the card's", () => {
  const onKey = vi.fn(() => true);
  listenForKeys(find("main"), onKey);
  press("textarea", "Enter", { repeat: true });
  press("textarea", "Enter", { isComposing: true });
  expect(onKey).not.toHaveBeenCalled();
  press("textarea", "Enter");
  expect(onKey).toHaveBeenCalledOnce();
});

describe("in a card", () => {
  function card(isPaged = true) {
    const opened = open([choice(["Red", "Green"])], { isPaged });
    const handles = [{ typingTarget: () => find("textarea") }];
    listenForKeys(find("main"), (event) => onCardKey(event, opened.store, handles, find("main")));
    return opened;
  }

  test.each([
    ["false", 2],
    ["true", 0],
  ])("a character goes to the box; with replaces=%s, from place %i", (replaces, start) => {
    card();
    const box = Object.assign(find("textarea"), { value: "19" });
    box.dataset.replaces = replaces;
    expect(press("button", "8").defaultPrevented).toBe(false);
    expect(document.activeElement).toBe(box);
    expect([box.selectionStart, box.selectionEnd]).toEqual([start, 2]);
  });

  test("Enter does not send an untouched card, and sends a typed marker as its option", () => {
    const { store, sent } = card();
    press("p", "Enter");
    expect(store.reminder).toBe("No answer");
    store.edit(0, { text: "b" });
    press("textarea", "Enter");
    expect(sent).toMatchObject([
      { type: "submit", draft: { answers: [{ picks: [1], text: "" }] } },
    ]);
  });

  test("on a page of many questions, the Enter that takes a name sends nothing", () => {
    const { store, sent } = card(false);
    store.edit(0, { text: "green" });
    press("textarea", "Enter");
    expect(store.answer(0)).toMatchObject({ picks: [1] });
    expect(sent).toEqual([]);
  });
});

describe("a card that takes the focus", () => {
  const isKeptOut = (key: string) => press("p", key).defaultPrevented;

  function arriveAfter(keys: string[]) {
    const shown = vi.fn();
    watchTyping();
    dispatchEvent(new Event("pointerdown"));
    for (const key of keys) press("p", key);
    catchSentence(shown);
    return shown;
  }

  test("in mid-sentence shows the whole sentence, and gets neither its end nor its Enter", () => {
    const shown = arriveAfter([..."by rw"]);
    expect(["Backspace", "o", "w", "Enter"].every(isKeptOut)).toBe(true);
    expect(shown).toHaveBeenLastCalledWith("by row");
    expect(isKeptOut("b")).toBe(false);
  });

  test("after a finished sentence gets the next key", () => {
    expect(arriveAfter(["b", "Enter"])).toHaveBeenLastCalledWith("b");
    expect(isKeptOut("a")).toBe(false);
  });

  test("in mid-sentence gets the keys again after a pause", () => {
    arriveAfter(["b"]);
    const late = new KeyboardEvent("keydown", { key: "a", cancelable: true });
    Object.defineProperty(late, "timeStamp", { value: performance.now() + 2000 });
    expect(dispatchEvent(late)).toBe(true);
  });
});
