// A round as a whole: every answer at a glance, and the recommended ones filled in at once.
import { useMemo } from "preact/hooks";
import { controlFor } from "./controls";
import { Button, Html, scroller } from "./dom";
import { Reading } from "./remarks";
import type { Store } from "./store";

const PAGES_WORTH_A_LIST = 4;

export function RoundButtons({ store }: { store: Store }) {
  const { questions, layout } = store;
  const recommended = useMemo(
    () => questions.map(({ control }, at) => store.control(at).recommend?.(control)),
    [],
  );
  const canRecommend = questions.length > 1 && recommended.some(Boolean);
  // Where a control has its own buttons, the list is the only place with Submit.
  const lacksSubmit = questions.length > 1 && questions.some((q) => controlFor(q.control).Actions);
  const isLong = questions.length >= PAGES_WORTH_A_LIST;
  const canList = layout.isPaged && (canRecommend || lacksSubmit || isLong);
  const isOpen = (at: number) => recommended[at] && !store.isDone(at) && !store.meaning(at);

  function recommend() {
    const answers = store.draft.answers.map((answer, at) => {
      if (!isOpen(at)) return answer;
      const filled = { ...answer, ...recommended[at] };
      store.problems[at] = "";
      store.recommended.add(filled);
      return filled;
    });
    store.change({ answers });
    store.showAllAnswers(layout.isPaged);
  }

  if (!canRecommend && !canList) return null;
  return (
    <div class="ac-round">
      {canRecommend && (
        <Button
          look="quiet"
          text="Use recommendations for the rest"
          held={store.sending || !questions.some((_, at) => isOpen(at))}
          onClick={recommend}
        />
      )}
      {canList && (
        <Button
          look="quiet"
          text="All answers"
          aria-expanded={store.showsAllAnswers}
          onClick={() => store.showAllAnswers(!store.showsAllAnswers)}
        />
      )}
    </div>
  );
}

function Answer({ store, at }: { store: Store; at: number }) {
  const [state, problem] = [store.answer(at), store.problems[at]];
  const { control: view } = store.question(at);
  // A typed name is listed as the option that Submit will take.
  const summary = () =>
    controlFor(view).summary?.({ ...state, ...store.meaning(at)?.changes }, view);
  return (
    <div class="ac-given" dir="auto">
      {state.skipped ? <i>Skipped</i> : !store.isDone(at) ? <i>No answer</i> : (summary() ?? "✓")}
      {store.recommended.has(state) && <span class="ac-badge">Recommended</span>}
      <Reading store={store} at={at} />
      {problem && <div class="ac-wrong">{problem}</div>}
    </div>
  );
}

export const AllAnswers = ({ store }: { store: Store }) => (
  <ol class="ac-all-answers" aria-label="All answers" ref={scroller}>
    {store.questions.map(({ header, text_html }, at) => (
      <li data-at={at}>
        <button
          type="button"
          class="ac-count"
          aria-label={`Go to question ${at + 1}`}
          onClick={() => store.go(at)}
        >
          {at + 1}
        </button>
        {header ? <bdi class="ac-asked">{header}</bdi> : <Html name="asked" html={text_html} />}
        <Answer store={store} at={at} />
      </li>
    ))}
  </ol>
);
