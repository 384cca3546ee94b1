// The card of one asking: header, steps, slots and actions, and the way between the questions.
import { createDecline } from "./decline";
import { ANNOUNCE_DELAY_MS, button, h, liveRegion, rendered, set, setText } from "./dom";
import { focusIsFree, hasFocus, leave } from "./focus";
import { blankAnswer, type Form, isDone } from "./form";
import { listenForKeys } from "./keys";
import { watchScrollers } from "./scrollers";
import { createSlot, type Slot } from "./slot";
import { createSteps } from "./steps";

const COOLDOWN_MS = 300;

export function createPlate(form: Form) {
  const { request, look } = form.asking;
  const { questions } = request;
  const last = questions.length - 1;
  const slots = questions.map((question, at) => createSlot(form, question, at));
  const current = () => slots[shown] as Slot;
  let shown = form.draft.index;
  let cooldown = 0;
  let reminder = "";

  /** Briefly deafens the buttons, so that the second half of a double click does nothing. */
  function cool(on: boolean) {
    clearTimeout(cooldown);
    cooldown = on ? setTimeout(cool, COOLDOWN_MS, false) : 0;
    updateActions();
  }

  const go = (index: number) => form.change({ index });
  const isHeld = () => cooldown !== 0 || form.sending;
  const isUntouched = () => !form.draft.answers.some(isDone);

  async function goOn() {
    const from = shown;
    if (isHeld()) return;
    if (from === last) return form.send("submit");
    if (questions[from]?.has_rules && !(await form.check(from))) return;
    if (shown === from) go(from + 1);
  }

  function enter(target: HTMLElement) {
    if (isHeld()) return;
    if (decline.panel.contains(target)) return form.send("decline");
    // Enter never picks, but someone on an option may think that it does: they are told once.
    const seemsToPick = target.matches(".ac-mark") && !isDone(form.answer()) && !reminder;
    // Nor does a stray Enter send a card that nobody has touched.
    const isStray = shown === last && isUntouched();
    if (!seemsToPick && !isStray) return goOn();
    reminder = seemsToPick ? "Space picks" : "No answer";
    updateActions();
  }

  const steps = createSteps(form);
  const decline = createDecline(
    form,
    () => cool(true),
    () => current().focus(),
  );
  const previous = button("button", "Previous", () => !isHeld() && shown > 0 && go(shown - 1));
  const skip = button("button", "Skip", () => {
    if (isHeld()) return;
    form.edit(shown, { skipped: true });
    if (shown < last) go(shown + 1);
    else next.focus();
  });
  // A slow double click outlasts the cooldown, but the browser still counts it.
  const next = button(
    "button ac-primary",
    "",
    ({ detail }) => (detail < 2 || shown < last) && goOn(),
  );
  const progress = h("bdi", "progress");
  const status = set(h("div", "status"), { "aria-live": "polite" });
  const notice = set(h("div", "notice"), { role: "alert" });
  const announcer = liveRegion();
  const startOver = button("quiet", "Clear draft", () => {
    form.problems = [];
    form.change({ answers: questions.map(blankAnswer), message: "", index: 0, restored: false });
    current().focus();
  });
  const restored = h("div", "restored", "Restored from your earlier draft", startOver);
  const title = h("bdi", "title", request.title || "Agent question");
  const plate = h(
    "div",
    "plate",
    h("div", "header", title, last > 0 && progress, decline.triggers),
    decline.panel,
    restored,
    steps.element,
    h("div", "slots", ...slots.map((slot) => slot.element)),
    h("div", "actions", last > 0 && previous, status, skip, next),
    notice,
  );
  const before = !!request.before_html && rendered("before", request.before_html);
  const after = !!request.after_html && rendered("after", request.after_html);
  // MathJax would read `$5 or $10` as a formula.
  const element = h("div", "card tex2jax_ignore mathjax_ignore", before, plate, after, announcer);
  set(element, {
    role: "group",
    "aria-label": "Agent question",
    // After a click on any part of it, keys go to the card and not to the notebook.
    tabindex: "-1",
    "data-raised": look.raised,
    "data-stable": look.stable_position,
  });

  function updateActions() {
    const answer = form.answer();
    const isLast = shown === last;
    const open = isLast ? form.draft.answers.filter((other) => !isDone(other)).length : 0;
    const state = answer.skipped ? "Skipped" : open && isDone(answer) ? `${open} unanswered` : "";
    setText(status, form.sending ? "Sending" : reminder || state);
    set(status, { "data-keys": `Enter ${isLast ? "submits" : "goes on"} · Esc leaves` });
    setText(next, isLast ? "Submit" : "Next");
    set(next, { "aria-disabled": isHeld(), "data-ready": isDone(answer) && !open });
    set(skip, { "aria-disabled": isHeld(), "data-absent": !!questions[shown]?.required });
    set(previous, { "aria-disabled": isHeld() || shown === 0, "data-first": shown === 0 });
  }

  function announce(lead: string) {
    setText(
      announcer,
      `${lead}Question ${shown + 1} of ${last + 1}: ${current().text.textContent}`,
    );
  }

  function update(only?: number) {
    const { index } = form.draft;
    const hadFocus = hasFocus(element);
    reminder = "";
    for (const at of only === undefined ? slots.keys() : [only]) {
      slots[at]?.update();
      steps.update(at);
    }
    decline.update();
    // Someone who has picked or typed since the last step is not in a double click.
    if (only !== undefined) return cool(false);
    if (index !== shown) {
      const motion = index > shown ? "forward" : "back";
      current().activate(false);
      shown = index;
      current().activate(motion);
      if (hadFocus) current().focus();
      announce("");
      cool(true);
    } else if (hadFocus && form.problems[shown] && next.matches(":focus")) {
      current().focus();
    }
    updateActions();
    // Padded with figure spaces, or a narrow header would wrap anew at the tenth question.
    const total = `${last + 1}`;
    setText(progress, `${`${shown + 1}`.padStart(total.length, "\u2007")} of ${total}`);
    setText(notice, form.notice);
    restored.hidden = !form.draft.restored;
  }

  listenForKeys(element, {
    goOn: enter,
    submit(target) {
      // Pressed twice, it must not send the card that follows this one.
      if (decline.panel.contains(target)) form.send("decline");
      else if (!cooldown || !isUntouched()) form.send("submit");
    },
    leave: () => leave(element),
    pick: (key) => current().pickByKey(key),
    move: (target, step) => steps.move(target, step) || current().move(target, step),
  });
  for (const [at, slot] of slots.entries()) slot.activate(at === shown && "");
  update();
  cool(true);
  form.listeners.add(update);
  const stopWatching = watchScrollers(element);
  setTimeout(() => {
    announce("The agent is asking. ");
    if (!focusIsFree()) return;
    current().focus();
    // A long card has just collapsed, and the page may be scrolled far past this one.
    element.scrollIntoView({ block: "nearest" });
  }, ANNOUNCE_DELAY_MS);

  return {
    element,
    dispose() {
      form.listeners.delete(update);
      stopWatching();
      if (form.ended && hasFocus(element)) leave(element, true);
      element.remove();
    },
  };
}
