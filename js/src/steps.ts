// The row of step indicators. Each state has its own shape or glyph, not only its own colour.
import { button, h, moveAmong, set } from "./dom";
import { type Form, isFilled } from "./form";

export function createSteps(form: Form) {
  const { questions } = form.asking.request;
  const steps = questions.map(({ header }, index) =>
    set(
      button("step", `${index + 1}`, () => form.change({ index })),
      { title: header || false },
    ),
  );
  return {
    element:
      steps.length > 1 &&
      set(h("div", "steps", ...steps), { role: "toolbar", "aria-label": "Questions" }),

    move: (from: HTMLElement, step: number) => moveAmong(steps, from, step) >= 0,

    update(at: number) {
      const answer = form.answer(at);
      const isAnswered = isFilled(answer) && !form.problems[at];
      const state = answer.skipped ? "skipped" : isAnswered ? "answered" : "unanswered";
      const isCurrent = at === form.draft.index;
      set(steps[at] as HTMLElement, {
        "data-state": state,
        "aria-label": `Question ${at + 1}, ${state}`,
        "aria-current": isCurrent && "step",
        // One tab stop, and arrows within it: 100 of them would be in the way.
        tabindex: isCurrent ? "0" : "-1",
      });
    },
  };
}
