// A question's options, and the preview of the one in focus.
import { h, moveAmong, rendered, set, setText, uniqueId } from "./dom";
import type { Form } from "./form";
import type { OptionView, QuestionView } from "./protocol";

function createRow(option: OptionView, group: string) {
  const id = uniqueId();
  const label = set(rendered("label", option.label_html), { id });
  const badge = option.recommended && set(h("span", "badge", "Recommended"), { id: `${id}r` });
  const description =
    !!option.description_html &&
    set(rendered("description", option.description_html), { id: `${id}d` });
  const marker = set(h("span", "marker", option.marker), { id: `${id}m`, "aria-hidden": true });
  const input = set(h("input", "mark"), {
    name: group,
    "aria-labelledby": id,
    "aria-describedby": [marker, badge, description].flatMap((p) => (p ? p.id : [])).join(" "),
  });
  const content = h("div", "content", label, badge, description);
  return { input, element: h("label", "option", input, marker, content) };
}

export function createOptions(form: Form, question: QuestionView, at: number, id: string) {
  const { options } = question;
  const takesSeveral = () => question.multi || form.answer(at).several;
  const rows = options.map((option) => createRow(option, id));
  const inputs = rows.map((row) => row.input);
  const list = set(h("div", "options", ...rows.map((row) => row.element)), {
    "aria-labelledby": id,
  });
  const firstPreview = options.findIndex((option) => option.preview_html);
  const previews = (firstPreview < 0 ? [] : options).map(({ preview_html }) =>
    set(rendered("preview", preview_html), { tabindex: !!preview_html && "0" }),
  );
  const caption = h("div", "caption");
  let focused = form.answer(at).picks[0] ?? firstPreview;

  function showPreview(pick: number) {
    const option = options[pick];
    setText(caption, `${option?.preview_html ? "Preview" : "No preview"} of ${option?.marker}`);
    for (const [other, preview] of previews.entries()) {
      set(preview, { "data-shown": other === pick });
    }
  }

  function choose(pick: number, mayClear: boolean) {
    const { picks, skipped } = form.answer(at);
    const others = takesSeveral() ? picks.filter((other) => other !== pick) : [];
    // Picking again on a skipped question revives it rather than clearing the pick.
    const clears = mayClear && picks.includes(pick) && !skipped;
    form.edit(at, { picks: clears ? others : [...others, pick] });
    inputs[pick]?.focus();
  }

  for (const [pick, { input, element }] of rows.entries()) {
    // A double click on a radio means "this one", not "this one, and then not".
    input.onclick = ({ detail }) => choose(pick, takesSeveral() || detail < 2);
    input.onfocus = () => {
      focused = pick;
      showPreview(pick);
      if (input.matches(":focus-visible")) element.scrollIntoView({ block: "nearest" });
    };
    element.onpointermove = () => showPreview(pick);
  }
  list.onpointerleave = () => showPreview(focused);
  showPreview(focused);

  return {
    list,
    previews: previews.length > 0 && h("div", "previews", caption, ...previews),

    update() {
      const type = takesSeveral() ? "checkbox" : "radio";
      set(list, { role: takesSeveral() ? "group" : "radiogroup" });
      for (const [pick, input] of inputs.entries()) {
        set(input, { type }).checked = form.answer(at).picks.includes(pick);
      }
    },

    /** A letter or digit picks the option with that marker; failing that, a digit counts rows. */
    pickByKey(key: string) {
      const marked = options.findIndex((option) => option.marker.toLowerCase() === key);
      const isNumbered = options.some((option) => /^\d+$/.test(option.marker));
      const pick = marked >= 0 || isNumbered ? marked : Number(key) - 1;
      if (rows[pick]) choose(pick, takesSeveral());
      return pick in rows;
    },

    /** Arrows pick as they move among radios, as is usual, and only move among checkboxes. */
    move(from: HTMLElement, step: number, mayEnter: boolean) {
      let to = moveAmong(inputs, from, step);
      if (to < 0 && mayEnter) to = form.answer(at).picks[0] ?? (step > 0 ? 0 : rows.length - 1);
      if (!rows[to]) return false;
      if (takesSeveral()) inputs[to]?.focus();
      else choose(to, false);
      return true;
    },
  };
}
