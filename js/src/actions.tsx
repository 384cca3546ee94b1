// The row of buttons under the questions.
import { useRef } from "preact/hooks";
import { RoundButtons } from "./all_answers";
import { controlFor } from "./controls";
import { Button } from "./dom";
import type { Store } from "./store";

export function Actions({ store }: { store: Store }) {
  const {
    questions,
    draft: { index: at },
    layout: { isPaged, allowsBlanks },
  } = store;
  const next = useRef<HTMLButtonElement>(null);
  const isOnAPage = isPaged && !store.showsAllAnswers;
  const Own = isOnAPage && controlFor(store.question().control).Actions;
  const [isLast, isDone, held] = [store.isLast(), !isOnAPage || store.isDone(), store.isHeld()];
  const unanswered = questions.filter((q, n) => !store.isDone(n) && (q.required || !allowsBlanks));
  const open = isLast ? unanswered.length : 0;
  const isSkipped = isOnAPage && store.answer().skipped;
  const state = isSkipped ? "Skipped" : open && isDone ? `${open} unanswered` : "";
  const previous = store.showsAllAnswers ? at : at - 1;
  const keys = Own ? "" : `Enter ${isLast ? "submits" : "goes on"} · `;

  function skip() {
    store.edit(at, { skipped: true });
    if (isLast) next.current?.focus();
    else store.go(at + 1);
  }
  // A slow double click outlasts the cooldown, but the browser still counts it.
  const goOn = ({ detail }: MouseEvent) => (detail < 2 || !isLast) && store.goOn();

  return (
    <div class="ac-actions">
      {isPaged && questions.length > 1 && (
        <Button
          text="Previous"
          held={held || previous < 0}
          data-first={previous < 0}
          onClick={() => store.go(previous)}
        />
      )}
      {!isPaged && <RoundButtons store={store} />}
      <div class="ac-status" aria-live="polite" data-keys={`${keys}Esc leaves`}>
        {store.sending ? "Sending" : store.reminder || state || null}
      </div>
      {Own && <Own view={questions[at]?.control} state={store.answer()} store={store} at={at} />}
      {!Own && isPaged && (
        <Button
          text="Skip"
          held={held}
          data-absent={!isOnAPage || questions[at]?.required}
          onClick={skip}
        />
      )}
      {!Own && (
        <Button
          look="button ac-primary"
          text={isLast ? "Submit" : "Next"}
          ref={next}
          held={held}
          data-ready={isDone && !open}
          onClick={goOn}
        />
      )}
    </div>
  );
}
