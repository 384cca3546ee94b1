// The row of step indicators. Each state has its own shape or glyph, not only its own colour.
import { button, h, set } from "./dom";
import { type Form, isFilled } from "./form";

export function createSteps(form: Form, go: (index: number) => void) {
  const steps = form.draft.answers.map((_, at) => button("step", `${at + 1}`, () => go(at)));
  return {
    element: steps.length > 1 && h("div", "steps", ...steps),

    update(at: number) {
      const answer = form.answer(at);
      const state = answer.skipped ? "skipped" : isFilled(answer) ? "answered" : "unanswered";
      const isCurrent = at === form.draft.index;
      set(steps[at] as HTMLElement, {
        "data-state": state,
        "aria-label": `Question ${at + 1}, ${state}`,
        "aria-current": isCurrent && "step",
        // Previous and Next are the keyboard's way; 100 tab stops would be in its way.
        tabindex: "-1",
      });
    },
  };
}
