// One question: its text, its control and its problem. A layout arranges these.
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { controlFor } from "./controls";
import type { Handle } from "./controls/control";
import { Html, uniqueId, useScroller } from "./dom";
import type { QuestionView } from "./protocol";
import { Remarks } from "./remarks";
import type { LayoutRules } from "./rules";
import type { Store } from "./store";

/** `handles` is how the shell reaches each question in this view of the card. */
export type LayoutProps = { store: Store; handles: Handle[] };

export interface Layout extends LayoutRules {
  Questions(props: LayoutProps): ComponentChildren;
  styles?: string;
}

export function Question({
  store,
  handles,
  at,
  ...rest
}: LayoutProps & { at: number } & HTMLAttributes<HTMLDivElement>) {
  const {
    eyebrow,
    text_html,
    note_html,
    has_rules,
    control: view,
  } = store.questions[at] as QuestionView;
  const { Field, Accessory, read } = controlFor(view);
  const [state, problem] = [store.answer(at), store.problems[at] ?? ""];
  const ids = useMemo(() => ({ text: uniqueId(), problem: uniqueId() }), []);
  const body = useScroller(useRef<HTMLDivElement>(null));
  const handle = useRef<Handle>(null);
  const focusTarget = () => handle.current?.focusTarget?.() ?? body.current;
  handles[at] = {
    focusTarget,
    typingTarget: () => handle.current?.typingTarget?.(),
    afterTaking: () => handle.current?.afterTaking?.(),
    onKey: (event, target) => handle.current?.onKey?.(event, target) ?? false,
  };
  const edit = (changes: object) => store.edit(at, changes);
  const props = { view, state, edit, problem, ids, handle, store, at };
  const accessory = Accessory && <Accessory {...props} />;
  return (
    // The question's text is the first that counts, so a right-to-left one mirrors its options.
    <div class="ac-slot" dir="auto" data-skipped={state.skipped} {...rest}>
      {eyebrow && (
        <div class="ac-eyebrow">
          <bdi class="ac-topic">{eyebrow}</bdi>
          {accessory}
        </div>
      )}
      <div class="ac-lead">
        <div class="ac-body" tabIndex={0} ref={body}>
          <Html name="question" html={text_html} id={ids.text} dir={undefined} />
          {note_html && <Html name="note" html={note_html} />}
        </div>
        {!eyebrow && accessory}
      </div>
      <Field {...props} />
      <Remarks {...props} isReserved={has_rules || !!read} />
    </div>
  );
}

/** `draw` for each question, afresh only where something has changed: a round may have 100. */
export function useEach(store: Store, draw: (at: number) => ComponentChildren) {
  return store.questions.map((_, at) => {
    const answer = [store.answer(at), store.problems[at], store.verdictOn(at)];
    const typed = [store.filters[at], store.meaning(at)];
    return useMemo(() => draw(at), [...answer, ...typed, store.isCurrent(at), store.sending]);
  });
}
