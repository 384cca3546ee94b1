// The card of one asking: header, steps, slots and actions, and the way between the questions.
import { createDecline } from "./decline";
import { button, h, rendered, set, setText } from "./dom";
import { focusIsFree, hasFocus, leave } from "./focus";
import { blankAnswer, type Form, isFilled } from "./form";
import { listenForKeys } from "./keys";
import { createSlot, type Slot } from "./slot";
import { createSteps } from "./steps";

const COOLDOWN_MS = 300;
// Screen readers announce a change to a live region, not the text that it was born with.
const ANNOUNCE_DELAY_MS = 100;

export function createPlate(form: Form) {
  const { request, look } = form.asking;
  const { questions } = request;
  const last = questions.length - 1;
  const slots = questions.map((question, at) => createSlot(form, question, at));
  const current = () => slots[shown] as Slot;
  let shown = form.draft.index;
  let cooldown = 0;

  /** Briefly deafens the buttons, so that the second half of a double click does nothing. */
  function cool(on: boolean) {
    clearTimeout(cooldown);
    cooldown = on ? setTimeout(() => cool(false), COOLDOWN_MS) : 0;
    updateActions();
  }

  const go = (index: number) => form.change({ index });
  const isHeld = () => cooldown !== 0 || form.sending;

  async function goOn() {
    const from = shown;
    const question = questions[from];
    if (isHeld() || !question) return;
    if (from === last) return form.send("submit");
    const hasRules = question.required || question.expected_text || question.expected_picks;
    if (hasRules && !(await form.check(from))) return;
    if (shown === from) go(from + 1);
  }

  const steps = createSteps(form, go);
  const decline = createDecline(form);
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
  const progress = h("span", "progress");
  const notice = set(h("div", "notice"), { role: "status" });
  const announcer = set(h("div", "announcer"), { role: "status" });
  const startOver = button("quiet", "Clear draft", () => {
    form.change({ answers: questions.map(blankAnswer), message: "", index: 0, restored: false });
    current().focus();
  });
  const restored = h("div", "restored", "Restored from your unsent draft.", startOver);
  const title = h("span", "title", request.title || "Agent question");
  const plate = h(
    "div",
    "plate",
    h("div", "header", title, last > 0 && progress, decline.triggers),
    steps.element,
    restored,
    h("div", "slots", ...slots.map((slot) => slot.element)),
    h("div", "actions", last > 0 && previous, notice, skip, next),
    decline.panel,
    !!request.after_html && rendered("after", request.after_html),
  );
  const before = !!request.before_html && rendered("before", request.before_html);
  const element = set(h("div", "card", before, plate, announcer), {
    role: "group",
    "aria-label": "Agent question",
    "data-raised": look.raised,
    "data-stable": look.stable_position,
  });

  function updateActions() {
    const { answers } = form.draft;
    const isReady = shown === last ? answers.every((a) => a.skipped || isFilled(a)) : false;
    setText(next, shown === last ? "Submit" : "Next");
    set(next, { "aria-disabled": isHeld(), "data-ready": isReady });
    set(skip, { "aria-disabled": isHeld(), "data-absent": !!questions[shown]?.required });
    set(previous, { "aria-disabled": isHeld() || shown === 0, "data-first": shown === 0 });
  }

  function announce(lead: string) {
    setText(
      announcer,
      `${lead}Question ${shown + 1} of ${last + 1}: ${current().text.textContent}`,
    );
  }

  function slideTo(index: number) {
    const hadFocus = hasFocus(element);
    const motion = index > shown ? "forward" : "back";
    current().activate(false);
    shown = index;
    current().activate(motion);
    if (hadFocus) current().focus();
    announce("");
    cool(true);
  }

  function update(only?: number) {
    if (form.draft.index !== shown) slideTo(form.draft.index);
    for (const at of only === undefined ? slots.keys() : [only]) {
      slots[at]?.update();
      steps.update(at);
    }
    // Someone who has picked or typed since the last step is not in a double click.
    if (only !== undefined) return cool(false);
    updateActions();
    decline.update();
    setText(progress, `${shown + 1} of ${last + 1}`);
    setText(notice, form.notice);
    restored.hidden = !form.draft.restored;
  }

  listenForKeys(element, {
    goOn(target) {
      // A stray Enter must not send a card that nobody has touched.
      const isTouched = form.draft.answers.some((a) => a.skipped || isFilled(a));
      if (decline.panel.contains(target)) decline.confirm();
      else if (shown < last || isTouched) goOn();
    },
    submit: (target) => form.send(decline.panel.contains(target) ? "decline" : "submit"),
    leave: () => leave(element),
    pick: (key) => current().pickByKey(key),
    move: (target, step) => current().moveFocus(target, step),
  });
  for (const [at, slot] of slots.entries()) slot.activate(at === shown && "");
  update();
  cool(true);
  form.listeners.add(update);
  setTimeout(() => {
    announce("The agent is asking. ");
    if (focusIsFree()) current().focus();
  }, ANNOUNCE_DELAY_MS);

  return {
    element,
    dispose() {
      form.listeners.delete(update);
      if (form.ended && hasFocus(element)) leave(element, true);
      element.remove();
    },
  };
}
