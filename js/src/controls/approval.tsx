// A call with all its arguments, and the two buttons that decide it. Only a button decides.
import {
  type ApprovalState,
  type ApprovalView,
  asText,
  Button,
  type Control,
  type ControlProps,
  hasText,
  isPlainEnter,
  type SectionView,
  type Store,
  TextBox,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "../shell";
import styles from "./approval.css";

type Props = ControlProps<ApprovalView, ApprovalState>;

// Longer than a slow double click, whose second half may land on the card that follows.
const ARMING_MS = 600;
const STILL_PX = 4;
const SHOWN_WHOLE = 40;
const KEPT_AT_EACH_END = 12;

const isEdited = (state: ApprovalState) => Object.keys(state.edits).length > 0;
const fate = (state: ApprovalState) =>
  state.decision === "Reject" ? "Not to run" : isEdited(state) ? "To run as edited" : "To run";
// Enter in these boxes is a line break. The shell would take it for Submit.
const keepEnter = (event: KeyboardEvent) => event.key === "Enter" && event.stopPropagation();

/** The button whose name is the whole message. */
const namedDecision = ({ text }: { text: string }) =>
  (["Approve", "Reject"] as const).find((name) => name.toLowerCase() === text.trim().toLowerCase());

const Code = ({ lines }: { lines: string[] }) => (
  <pre dangerouslySetInnerHTML={{ __html: `${lines.join("\n")}\n` }} />
);

function Section({ name, lines_html: lines }: SectionView) {
  const [isOpen, setOpen] = useState(lines.length <= SHOWN_WHOLE);
  const body = useRef<HTMLElement>(null);
  function open() {
    body.current?.focus({ preventScroll: true });
    setOpen(true);
  }
  return (
    <div class="ac-argument" data-short={lines.length === 1}>
      <dt>
        {name}
        {lines.length > 1 && <span class="ac-caption">{` · ${lines.length} lines`}</span>}
      </dt>
      <dd tabIndex={-1} ref={body}>
        <Code lines={isOpen ? lines : lines.slice(0, KEPT_AT_EACH_END)} />
        {!isOpen && (
          <>
            <Button
              look="button ac-gap"
              text={`${lines.length - 2 * KEPT_AT_EACH_END} more lines here. Show all ${lines.length} lines`}
              onClick={open}
            />
            <Code lines={lines.slice(-KEPT_AT_EACH_END)} />
          </>
        )}
      </dd>
    </div>
  );
}

function Editor({ name, text, state, edit, ids, store }: Props & { name: string; text: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const original = text.replaceAll("\r\n", "\n");
  function take(typed: string) {
    const { [name]: _, ...others } = state.edits;
    edit({ decision: "", edits: typed === original ? others : { ...others, [name]: typed } });
  }
  const isChanged = Object.hasOwn(state.edits, name);
  return (
    <div class="ac-argument">
      <div aria-hidden>
        {name}
        {isChanged && <span class="ac-caption"> · edited</span>}
      </div>
      <TextBox
        box={box}
        text={isChanged ? (state.edits[name] as string) : original}
        onText={take}
        onKeyDown={keepEnter}
        readOnly={store.sending}
        spellcheck={false}
        dir="ltr"
        aria-label={name}
        aria-describedby={ids.problem}
      />
    </div>
  );
}

/** Secrets and the contents of objects come only when asked for, so no saved page holds them. */
function HiddenValues({ view, store, at }: Props) {
  const what = view.has_secrets ? "secrets" : "contents";
  const [html, setHtml] = useState("");
  const toggle = async () => setHtml(html ? "" : asText(await store.exchange(at, null)));
  return (
    <>
      <Button look="button ac-edit" text={`${html ? "Hide" : "Show"} ${what}`} onClick={toggle} />
      {html && <div class="ac-arguments" dir="ltr" dangerouslySetInnerHTML={{ __html: html }} />}
    </>
  );
}

function Field(props: Props) {
  const { view, state, edit, store } = props;
  const [wantsEditor, setWantsEditor] = useState(false);
  const isEditing = wantsEditor || isEdited(state);
  // An editor cannot show the invisible characters that a warning is about.
  const isNotInEditor = ({ name }: SectionView) =>
    !isEditing || !!view.warning || !view.editable.some((argument) => argument.name === name);
  const message = useRef<HTMLTextAreaElement>(null);
  const editors = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => editors.current?.querySelector("textarea")?.focus(), [wantsEditor]);
  function onMessage(text: string) {
    edit({ text });
    const name = namedDecision({ text });
    if (name) store.remind(`Enter goes to ${name}`);
  }
  function onMessageKey(event: KeyboardEvent) {
    keepEnter(event);
    const button = message.current?.closest(".ac-card")?.querySelector(".ac-button[data-named]");
    if (!button || !isPlainEnter(event) || event.isComposing) return;
    event.preventDefault();
    edit({ text: "" });
    (button as HTMLElement).focus();
  }
  useImperativeHandle(props.handle, () => ({
    typingTarget: () => message.current,
    onKey: (event, target) =>
      event.key === "Enter" &&
      (event.ctrlKey || event.metaKey || !target.matches("button")) &&
      store.remind("Press Approve or Reject"),
  }));
  return (
    <>
      {view.reason && (
        <div class="ac-why" dir="auto">
          {view.reason}
        </div>
      )}
      {view.warning && <div class="ac-warning">{view.warning}</div>}
      {view.sections.length === 0 && <div class="ac-caption">It has no arguments.</div>}
      <dl class="ac-arguments" dir="ltr" data-replaced={isEdited(state)}>
        {view.sections.filter(isNotInEditor).map((section) => (
          <Section key={section.name} {...section} />
        ))}
      </dl>
      {(view.has_secrets || view.has_objects) && <HiddenValues key={props.at} {...props} />}
      {isEditing && (
        <div class="ac-arguments" role="group" aria-label="Edited arguments" ref={editors}>
          <div class="ac-caption">Approve runs the call as it stands here.</div>
          {view.editable.map((argument) => (
            <Editor {...props} {...argument} />
          ))}
        </div>
      )}
      {!isEditing && view.editable.length > 0 && (
        <Button look="button ac-edit" text="Edit" onClick={() => setWantsEditor(true)} />
      )}
      <TextBox
        box={message}
        text={state.text}
        onText={onMessage}
        onKeyDown={onMessageKey}
        readOnly={store.sending}
        placeholder="Message to the agent (optional)"
        aria-label="Message to the agent"
      />
      {view.can_allow && (
        <label class="ac-always">
          <input
            class="ac-mark"
            type="checkbox"
            checked={state.always}
            onChange={() => edit({ always: !state.always, decision: "" })}
          />
          Allow this tool for the rest of the session
        </label>
      )}
    </>
  );
}

/** Where `element` is on the screen, and two figures that scrolling alone leaves as they are. */
function placeOf(element: Element) {
  const onScreen = element.getBoundingClientRect().top;
  let onPage = onScreen;
  let pageHeight = 0;
  const parentOf = (child: Element) =>
    child.parentElement ?? (child.getRootNode() as ShadowRoot).host;
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
    onPage += outer.scrollTop;
    pageHeight = Math.max(pageHeight, outer.scrollHeight);
  }
  return { onScreen, onPage, pageHeight };
}

/** Returns a function that says whether the page's layout has moved `card` since its last call. */
function watchPlace(card: Element) {
  let last = placeOf(card);
  return () => {
    const before = last;
    last = placeOf(card);
    const differs = (name: keyof typeof last) => Math.abs(last[name] - before[name]) > STILL_PX;
    // A page that gets shorter below the card moves it too, by scrolling back.
    return differs("onScreen") && (differs("onPage") || differs("pageHeight"));
  };
}

/** False just after this call came into view, its card moved, or another card was clicked. */
function useArmed(at: number, button: { current: HTMLElement | null }) {
  const [armedAt, setArmedAt] = useState(-1);
  useLayoutEffect(() => {
    let timer = 0;
    function wait() {
      clearTimeout(timer);
      setArmedAt(-1);
      timer = setTimeout(() => setArmedAt(at), ARMING_MS);
    }
    const ownCard = button.current?.closest(".ac-card") as Element;
    const hasMoved = watchPlace(ownCard);
    let frame = requestAnimationFrame(function look() {
      if (hasMoved()) wait();
      frame = requestAnimationFrame(look);
    });
    const listening = new AbortController();
    const onClick = (event: Event) => {
      const target = event.composedPath()[0] as Element;
      const card = target.closest?.(".ac-card");
      if (card && card !== ownCard) wait();
      // A click can come between a move and the next frame.
      else if (target === button.current && hasMoved()) {
        event.stopPropagation();
        wait();
      }
    };
    document.addEventListener("click", onClick, { capture: true, signal: listening.signal });
    wait();
    return () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
      listening.abort();
    };
  }, [at]);
  return armedAt === at;
}

function Actions({ state, store, at }: { state: ApprovalState; store: Store; at: number }) {
  const button = useRef<HTMLButtonElement>(null);
  const held = !useArmed(at, button) || store.sending;
  const named = namedDecision(state);
  const decide = (decision: ApprovalState["decision"]) => async (event: MouseEvent) => {
    if (event.detail > 1) return;
    store.edit(at, { decision, skipped: !decision });
    const open = store.questions.findIndex((_, other) => !store.isDone(other));
    if (open < 0) store.send("submit");
    else if (!isEdited(state) || (await store.check(at))) store.go(open);
  };
  return (
    <>
      {store.questions.length > 1 && <Button text="Skip" held={held} onClick={decide("")} />}
      <Button
        text="Reject"
        data-named={named === "Reject" || undefined}
        held={held}
        onClick={decide("Reject")}
      />
      <Button
        look="button ac-primary"
        text="Approve"
        ref={button}
        data-named={named === "Approve" || undefined}
        held={held}
        onClick={decide("Approve")}
      />
    </>
  );
}

const approval: Control<ApprovalView, ApprovalState> = {
  /** What was typed is kept. A decision is never taken from storage. */
  mend(stored, view) {
    const typed = Object.entries(stored.edits ?? {});
    const fits = ([name, text]: [string, unknown]) =>
      typeof text === "string" && view.editable.some((argument) => argument.name === name);
    const edits = Object.fromEntries(typed.filter(fits));
    return { decision: "", always: false, text: asText(stored.text), edits };
  },
  isFilled: (state) => state.decision !== "",
  hasText: (state) => hasText(state) || isEdited(state),
  isRefusal: (state) => state.decision === "Reject",
  // Calls of one tool share their question, so only the arguments tell them apart.
  summary: (state, view) => (
    <>
      {fate(state)}
      {view.sections.map(({ name, lines_html: [first, ...rest] }) => (
        <div class="ac-gist" dir="ltr">
          {`${name}: `}
          <span dangerouslySetInnerHTML={{ __html: `${first}${rest.length ? " …" : ""}` }} />
        </div>
      ))}
      {Object.entries(state.edits).map(([name, text]) => (
        <div class="ac-gist" dir="ltr">{`${name}, as edited: ${text}`}</div>
      ))}
    </>
  ),
  Field,
  Accessory: ({ state, problem }) =>
    state.decision && !problem ? <span class="ac-badge ac-decided">{fate(state)}</span> : null,
  Actions,
  styles,
};

export default approval;
