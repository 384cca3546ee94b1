// Every question on one page, as the fields of a form: its name, and beside it its own control.
import {
  Button,
  controlFor,
  type Handle,
  Html,
  type Layout,
  type LayoutProps,
  type QuestionView,
  Remarks,
  uniqueId,
  useLayoutEffect,
  useMemo,
  useRef,
} from "../shell";

const styles = `
.ac-form { --ac-vh: 1vh; container-type: inline-size }
.ac-form, .ac-form fieldset { display: flex; flex-direction: column; gap: 12px }
.ac-form fieldset { min-width: 0; margin: 4px 0 0; padding: 8px 0 12px; border: solid var(--ac-line);
  border-width: 1px 0 }
.ac-form fieldset:is(:last-child, :has(+ fieldset)) { padding-bottom: 0; border-bottom: 0 }
.ac-form legend { padding: 0; padding-inline-end: 8px; color: var(--ac-muted); font-size: var(--ac-xs);
  font-weight: 600; letter-spacing: .04em; text-transform: uppercase }
.ac-field { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 7fr) 52px; align-items: start;
  gap: 4px 12px }
.ac-name { padding-top: 6px }
.ac-name .ac-note { margin-top: 1px; font-size: var(--ac-sm) }
.ac-name .ac-topic { display: block; letter-spacing: 0; font-weight: 400 }
.ac-entry { display: flex; flex-direction: column; gap: 4px; container-type: inline-size }
.ac-origin { padding-top: 7px; color: var(--ac-muted); font-size: var(--ac-xs); text-align: end }
.ac-card .ac-origin .ac-quiet { color: var(--ac-accent) }
.ac-card .ac-form .ac-field .ac-entry .ac-input { --ac-lines: 1; flex-grow: 0; height: auto; resize: none }
.ac-card .ac-entry .ac-slider { flex-wrap: nowrap }
.ac-card .ac-form .ac-field .ac-slider .ac-input { flex: 0 0 7em }
.ac-entry .ac-slider .ac-input::placeholder { color: transparent; white-space: nowrap }
.ac-entry .ac-options { display: flex; flex-wrap: wrap; gap: 6px; max-height: none; margin: 0; padding: 0;
  overflow: visible }
.ac-entry :is(.ac-marker, .ac-badge) { display: none }
.ac-entry .ac-label:has(+ .ac-badge) { margin: 0 }
.ac-entry .ac-options .ac-option { padding-inline-end: 12px }
.ac-entry .ac-rows { height: 140px }
@container (max-width: 460px) {
  .ac-field { grid-template-columns: minmax(0, 1fr) auto }
  .ac-name, .ac-origin { padding-top: 0 }
  .ac-entry { grid-area: 2 / 1 / 3 / 3 }
}`;

const sorted = (_: string, value: unknown) => (Array.isArray(value) ? value.toSorted() : value);
const holdsTheSame = (a: object, b: object) =>
  Object.entries(a).every(
    ([name, value]) => JSON.stringify(value, sorted) === JSON.stringify((b as never)[name], sorted),
  );

function Field({ store, handles, at }: LayoutProps & { at: number }) {
  const {
    text_html,
    note_html,
    eyebrow,
    control: view,
    start,
  } = store.questions[at] as QuestionView;
  const control = controlFor(view);
  const state = store.answer(at);
  // An answer is not called wrong while it is being typed, but it is once the person has left it.
  const left = useRef<object>(null);
  if (!store.isCurrent(at)) left.current = state;
  const verdict = left.current === state && store.isDone(at) ? store.verdictOn(at) : undefined;
  const problem = verdict?.problems[at] ?? store.problems[at] ?? "";
  const ids = useMemo(() => ({ text: uniqueId(), problem: uniqueId() }), []);
  const entry = useRef<HTMLDivElement>(null);
  const handle = useRef<Handle>(null);
  const focusTarget = () =>
    handle.current?.focusTarget?.() ?? entry.current?.querySelector("input");
  handles[at] = {
    focusTarget,
    typingTarget: () => handle.current?.typingTarget?.(),
    afterTaking() {
      entry.current?.querySelector<HTMLElement>(".ac-options :checked")?.focus();
      handle.current?.afterTaking?.();
    },
    onKey: (event, target) =>
      !!entry.current?.contains(target) && (handle.current?.onKey?.(event, target) ?? false),
  };
  // Here a box is the field itself, and not a "Custom answer" beside options.
  useLayoutEffect(() => {
    entry.current?.querySelector("textarea")?.setAttribute("aria-labelledby", ids.text);
  }, []);
  const edit = (changes: object) => store.edit(at, changes);
  function reset() {
    edit(start);
    focusTarget()?.focus();
  }
  return (
    <div class="ac-field" onFocusIn={() => at !== store.draft.index && store.go(at)}>
      <div class="ac-name">
        <Html name="question" html={text_html} id={ids.text} />
        {note_html && <Html name="note" html={note_html} />}
        {eyebrow && <bdi class="ac-topic">{eyebrow}</bdi>}
      </div>
      <div class="ac-entry" ref={entry}>
        <control.Field {...{ view, state, edit, problem, ids, handle, store, at }} />
        <Remarks store={store} at={at} ids={ids} problem={problem} />
      </div>
      <div class="ac-origin">
        {store.isFilled(at, start) &&
          (holdsTheSame(start, state) ? (
            "Default"
          ) : (
            <Button look="quiet" text="Reset" aria-describedby={ids.text} onClick={reset} />
          ))}
      </div>
    </div>
  );
}

function Questions(props: LayoutProps) {
  const { questions } = props.store;
  const fields = questions.map((_, at) => <Field {...props} at={at} />);
  const starts = questions.flatMap(({ header }, at) =>
    header === questions[at - 1]?.header ? [] : at,
  );
  return (
    <div class="ac-form">
      {starts.map((start, group) => {
        const [header, members] = [
          questions[start]?.header,
          fields.slice(start, starts[group + 1]),
        ];
        return header ? (
          <fieldset>
            <legend>{header}</legend>
            {members}
          </fieldset>
        ) : (
          members
        );
      })}
    </div>
  );
}

const form: Layout = {
  Questions,
  isPaged: false,
  allowsBlanks: true,
  keepsWhiteSpace: true,
  styles,
};

export default form;
