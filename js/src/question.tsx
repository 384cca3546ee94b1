// One question: its text, its control and its problem. A layout arranges these.
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { controlFor } from "./controls";
import type { Handle } from "./controls/control";
import { Html, uniqueId, useScroller } from "./dom";
import type { QuestionView } from "./protocol";
import type { LayoutRules } from "./rules";
import type { Store } from "./store";

/** `handles` is how the shell reaches each question in this view of the card. */
export type LayoutProps = { store: Store; handles: Handle[] };

export interface Layout extends LayoutRules {
  Questions(props: LayoutProps): ComponentChildren;
  styles?: string;
}

/** How Python read a value that was typed in another spelling, such as "0,5". */
export function Reading({ store, at }: { store: Store; at: number }) {
  const reading = !store.problems[at] && store.verdictOn(at)?.readings[at];
  return (
    <div class="ac-reading" aria-live="polite">
      {reading ? `Read as ${reading}` : null}
    </div>
  );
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
  const { Field, Accessory } = controlFor(view);
  const [state, problem] = [store.answer(at), store.problems[at] ?? ""];
  const ids = useMemo(() => ({ text: uniqueId(), problem: uniqueId() }), []);
  const body = useScroller(useRef<HTMLDivElement>(null));
  const handle = useRef<Handle>(null);
  handles[at] = {
    focusTarget: () => handle.current?.focusTarget?.() ?? body.current,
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
      {has_rules && <Reading store={store} at={at} />}
      <div class="ac-problem" id={ids.problem} role="alert" data-reserved={has_rules}>
        {problem || null}
      </div>
    </div>
  );
}

/** `draw` for each question, afresh only where something has changed: a round may have 100. */
export function useEach(store: Store, draw: (at: number) => ComponentChildren) {
  return store.questions.map((_, at) => {
    const answer = [store.answer(at), store.problems[at], store.verdictOn(at)];
    return useMemo(() => draw(at), [...answer, store.isCurrent(at), store.sending]);
  });
}
