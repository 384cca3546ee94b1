// What a key does in the card. Typed text goes to the open question's box, wherever the focus is.
import type { Handle } from "./controls/control";
import { leave } from "./focus";
import { isCommand, isPlainEnter, isTyping } from "./keys";
import { onViewKey } from "./plain_speak";
import type { Store } from "./store";
import { typeInto } from "./textbox";

/** The box that takes typed text. From the list of all answers, a question is opened for it. */
export function boxForTyping(store: Store, handles: Handle[], from: Element) {
  const declining = from.closest(".ac-decline");
  if (declining) return declining.querySelector("textarea");
  if (store.showsAllAnswers)
    store.go(Number(from.closest<HTMLElement>("[data-at]")?.dataset.at ?? store.draft.index));
  return handles[store.draft.index]?.typingTarget?.();
}

/** The keys that take, complete or clear typed text. */
function onTypedKey(event: KeyboardEvent, store: Store, handle: Handle) {
  const [at, meaning] = [store.draft.index, store.meaning()];
  const box = event.target as HTMLInputElement;
  const isInFilter = box.matches("[type=search]");
  const isEnter = isPlainEnter(event) && !store.isHeld();
  const isRightAtEnd =
    event.key === "ArrowRight" &&
    box.value !== undefined &&
    box.selectionStart === box.value.length;
  if (event.key === "Escape" && isInFilter && box.value) store.setFilter(at, "");
  else if (isEnter && meaning?.named.length) {
    store.take(at);
    handle.afterTaking?.();
    if (store.layout.isPaged && !meaning.expectsMore) store.goOn();
  } else if (meaning?.completion && (isRightAtEnd || (isEnter && isInFilter))) store.complete(at);
  else return false;
  return true;
}

/** The keys that the open question has left alone. */
function onShellKey(event: KeyboardEvent, store: Store, root: HTMLElement) {
  const isDeclining = (event.target as Element).closest(".ac-decline");
  const isUntouched = store.countDone() === 0 && !store.meaning();
  if (event.key === "Escape") leave(root);
  else if (event.key === "Enter" && isCommand(event)) {
    // Pressed twice, it must not send the card that follows this one.
    if (isDeclining || !store.isHeld() || (store.motion && !isUntouched))
      store.send(isDeclining ? "decline" : "submit");
  } else if (!isPlainEnter(event)) return false;
  else if (store.isHeld()) return true;
  else if (isDeclining) store.send("decline");
  // A stray Enter does not send a card that nobody has touched.
  else if (store.isLast() && isUntouched) store.remind("No answer");
  else store.goOn();
  return true;
}

/** Returns whether the key is used up. False leaves it to the browser. */
export function onCardKey(
  event: KeyboardEvent,
  store: Store,
  handles: Handle[],
  root: HTMLElement,
) {
  const target = event.target as HTMLElement;
  if (onViewKey(event, store)) return true;
  if (isTyping(event)) {
    typeInto(boxForTyping(store, handles, target));
    return false;
  }
  const handle =
    !store.showsAllAnswers && !target.closest(".ac-decline") && handles[store.draft.index];
  if (handle && (onTypedKey(event, store, handle) || handle.onKey?.(event, target))) return true;
  return onShellKey(event, store, root);
}
