// One question: its text, its options and its text box.
import { h, rendered, set, setText, textBox, uniqueId } from "./dom";
import type { Form } from "./form";
import type { OptionView, QuestionView } from "./protocol";

export type Slot = ReturnType<typeof createSlot>;

function createRow(option: OptionView, group: string) {
  const id = uniqueId();
  const label = set(rendered("label", option.label_html), { id });
  const badge = option.recommended && set(h("span", "badge", "Recommended"), { id: `${id}r` });
  const description =
    !!option.description_html &&
    set(rendered("description", option.description_html), { id: `${id}d` });
  const input = set(h("input", "mark"), {
    name: group,
    "aria-labelledby": id,
    "aria-describedby":
      [badge, description].flatMap((part) => (part ? part.id : [])).join(" ") || false,
  });
  const marker = set(h("span", "marker", option.marker), { "aria-hidden": true });
  const content = h("div", "content", h("div", "line", label, badge), description);
  const preview = set(rendered("preview", option.preview_html), { tabindex: "0" });
  return { input, preview, element: h("label", "option", input, marker, content) };
}

export function createSlot(form: Form, question: QuestionView, at: number) {
  const id = uniqueId();
  const takesSeveral = () => question.multi || form.answer(at).several;
  const rows = question.options.map((option) => createRow(option, id));

  function toggle(pick: number) {
    const { picks } = form.answer(at);
    const others = takesSeveral() ? picks.filter((other) => other !== pick) : [];
    // Picking again on a skipped question revives it rather than clearing the pick.
    const clears = picks.includes(pick) && !form.answer(at).skipped;
    form.edit(at, { picks: clears ? others : [...others, pick] });
  }

  function showPreview(pick: number) {
    for (const [other, row] of rows.entries()) set(row.preview, { "data-shown": other === pick });
  }

  for (const [pick, { input }] of rows.entries()) {
    input.onclick = () => toggle(pick);
    input.onfocus = () => showPreview(pick);
  }

  const several = set(h("input", "switch"), { type: "checkbox", role: "switch" });
  several.onchange = () => {
    const { picks } = form.answer(at);
    form.edit(at, { several: several.checked, picks: several.checked ? picks : picks.slice(-1) });
  };
  const custom = textBox("Custom answer", (text) => form.edit(at, { text }));
  const invitation = rows.length ? "Or type your own answer, or add a note" : "Type your answer";
  set(custom.box, {
    placeholder: question.expected_text ? `Enter ${question.expected_text}` : invitation,
    "aria-describedby": `${id}q ${id}p`,
  });

  const eyebrow = [
    question.header,
    question.multi && rows.length > 0 && `Pick ${question.expected_picks || "any"}`,
    question.required && "Required",
  ].filter(Boolean);
  const text = set(rendered("question", question.text_html), { id: `${id}q` });
  const body = set(
    h("div", "body", text, !!question.note_html && rendered("note", question.note_html)),
    {
      tabindex: "0",
    },
  );
  const list = set(h("div", "options", ...rows.map((row) => row.element)), {
    "aria-labelledby": `${id}q`,
  });
  const hasPreviews = question.options.some((option) => option.preview_html);
  const problem = set(h("div", "problem"), { id: `${id}p`, role: "alert" });
  const element = h(
    "div",
    "slot",
    eyebrow.length > 0 && h("div", "eyebrow", eyebrow.join(" · ")),
    body,
    rows.length > 0 && list,
    hasPreviews && h("div", "previews", ...rows.map((row) => row.preview)),
    question.allow_custom && custom.box,
    h(
      "div",
      "under",
      problem,
      question.allow_several && h("label", "several", several, "Pick several"),
    ),
  );
  showPreview(form.answer(at).picks[0] ?? 0);

  return {
    element,
    text,

    update() {
      const answer = form.answer(at);
      const type = takesSeveral() ? "checkbox" : "radio";
      set(list, { role: type === "radio" ? "radiogroup" : "group" });
      for (const [pick, { input }] of rows.entries()) {
        set(input, { type }).checked = answer.picks.includes(pick);
      }
      several.checked = answer.several;
      custom.show(answer.text);
      set(custom.box, { "aria-invalid": !!form.problems[at] });
      set(element, { "data-skipped": answer.skipped });
      setText(
        problem,
        form.problems[at] || (answer.skipped ? "Skipped: no answer will be sent." : ""),
      );
    },

    /** `motion` is the slide's direction, "" for none, or false for an inactive slot. */
    activate(motion: string | false) {
      set(element, { "data-active": motion, inert: motion === false });
      if (motion) body.scrollTop = list.scrollTop = 0;
    },

    focus() {
      const row = rows[form.answer(at).picks[0] ?? 0];
      (row?.input ?? custom.box).focus({ preventScroll: true });
    },

    /** A letter or digit picks the option with that marker; failing that, a digit counts rows. */
    pickByKey(key: string) {
      const marked = question.options.findIndex((o) => o.marker.toLowerCase() === key);
      const isNumbered = question.options.some((o) => /^\d+$/.test(o.marker));
      const pick = marked >= 0 || isNumbered ? marked : Number(key) - 1;
      if (!rows[pick]) return;
      if (takesSeveral() || !rows[pick].input.checked || form.answer(at).skipped) toggle(pick);
      rows[pick].input.focus();
    },

    /** Radios move by themselves; this gives checkboxes, and the question's text, the same keys. */
    moveFocus(from: EventTarget | null, step: number): boolean {
      const row = rows.findIndex(({ input }) => input === from);
      if (row < 0 || !takesSeveral()) return false;
      rows.at((row + step) % rows.length)?.input.focus();
      return true;
    },
  };
}
