// One question: its text, its options and its text box.
import { h, rendered, set, setText, uniqueId } from "./dom";
import type { Form } from "./form";
import { createOptions } from "./options";
import type { QuestionView } from "./protocol";
import { textBox } from "./textbox";

export type Slot = ReturnType<typeof createSlot>;

export function createSlot(form: Form, question: QuestionView, at: number) {
  const id = uniqueId();
  const { eyebrow, has_rules, allow_several } = question;
  const hasOptions = question.options.length > 0;
  const options = createOptions(form, question, at, id);

  const several = set(h("input", "switch"), { type: "checkbox", role: "switch" });
  several.onchange = () => {
    const { picks } = form.answer(at);
    form.edit(at, { several: several.checked, picks: several.checked ? picks : picks.slice(-1) });
  };
  const custom = textBox("Custom answer", question.placeholder, (text) => form.edit(at, { text }));
  set(custom.box, { "aria-describedby": `${id} ${id}p`, "data-roomy": !hasOptions && !has_rules });
  const isTextAtFault = () => !!form.problems[at] && (!hasOptions || !!form.answer(at).text);

  const toggle = allow_several && h("label", "several", h("bdi", "name", "Pick several"), several);
  const text = set(rendered("question", question.text_html), { id, dir: false });
  const note = !!question.note_html && rendered("note", question.note_html);
  const body = set(h("div", "body", text, note), { tabindex: "0" });
  const problem = set(h("div", "problem"), {
    id: `${id}p`,
    role: "alert",
    "data-reserved": has_rules,
  });
  const element = h(
    "div",
    "slot",
    eyebrow && h("div", "eyebrow", h("bdi", "topic", eyebrow), toggle),
    h("div", "lead", body, !eyebrow && toggle),
    hasOptions && options.list,
    options.previews,
    question.allow_custom && custom.box,
    problem,
  );
  // The question's text is the first that counts, so a right-to-left one mirrors its options.
  element.dir = "auto";

  return {
    element,
    text,

    /** A key that is no marker starts a note, or the rest of the sentence would go on picking. */
    pickByKey(key: string) {
      if (options.pickByKey(key) || !question.allow_custom) return true;
      custom.box.focus();
      return false;
    },

    update() {
      const answer = form.answer(at);
      options.update();
      several.checked = answer.several;
      custom.show(answer.text, form.sending);
      set(custom.box, { "aria-invalid": isTextAtFault() });
      set(element, { "data-skipped": answer.skipped });
      setText(problem, form.problems[at] ?? "");
    },

    /** `motion` is the slide's direction, "" for none, or false for an inactive slot. */
    activate(motion: string | false) {
      set(element, { "data-active": motion, inert: motion === false });
      if (motion) body.scrollTop = options.list.scrollTop = 0;
    },

    /** Never an option: a ring around the first would pass for a pick. */
    focus() {
      (!hasOptions || isTextAtFault() ? custom.box : body).focus({ preventScroll: true });
    },

    /** Arrows enter the options from anywhere, but from prose and text that they can scroll. */
    move: (from: HTMLElement, step: number) =>
      options.move(from, step, !from.matches("[data-scrolls],.ac-card:has(>.ac-text)")),
  };
}
