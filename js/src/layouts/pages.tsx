// One question at a time, under a row of steps. Each state of a step has its own shape or glyph.
import { useLayoutEffect, useRef } from "preact/hooks";
import { AllAnswers, RoundButtons } from "../all_answers";
import { moveAmong } from "../dom";
import { arrowStep } from "../keys";
import { type Layout, type LayoutProps, Question, useEach } from "../question";

function Steps({ store }: LayoutProps) {
  const steps = useEach(store, (at) => {
    const given = store.control(at).isRefusal?.(store.answer(at)) ? "rejected" : "answered";
    const filled = store.isAccepted(at) ? given : "unanswered";
    const state = store.answer(at).skipped ? "skipped" : filled;
    const [isCurrent, problem] = [store.isCurrent(at), store.problems[at]];
    return (
      <button
        type="button"
        class="ac-step"
        title={problem || store.questions[at]?.header || undefined}
        data-state={problem ? "invalid" : state}
        aria-label={`Question ${at + 1}, ${state}`}
        aria-current={isCurrent ? "step" : undefined}
        // One tab stop, and arrows within it: 100 of them would be in the way.
        tabIndex={at === store.draft.index ? 0 : -1}
        onClick={() => store.go(at)}
      >
        {at + 1}
      </button>
    );
  });
  function move(event: KeyboardEvent) {
    if (!arrowStep(event)) return;
    const buttons = (event.currentTarget as Element).querySelectorAll("button");
    moveAmong([...buttons], event.target as HTMLElement, arrowStep(event));
    event.preventDefault();
  }
  return (
    <div class="ac-steps" role="toolbar" aria-label="Questions" onKeyDown={move}>
      {steps}
    </div>
  );
}

function Questions(props: LayoutProps) {
  const { index } = props.store.draft;
  const slots = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scrolled = slots.current?.children[index]?.querySelectorAll("[data-scrolls]");
    for (const scroller of scrolled ?? []) scroller.scrollTop = 0;
  }, [index]);
  const questions = useEach(props.store, (at) => (
    <Question {...props} at={at} inert={!props.store.isCurrent(at)} />
  ));
  return (
    <>
      {questions.length > 1 && (
        <div class="ac-trail">
          <Steps {...props} />
          <RoundButtons store={props.store} />
        </div>
      )}
      <div class="ac-slots" ref={slots} data-motion={props.store.motion}>
        {questions}
        {props.store.showsAllAnswers && <AllAnswers store={props.store} />}
      </div>
    </>
  );
}

export const pages: Layout = { Questions, isPaged: true };
