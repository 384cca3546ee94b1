// The shell of one showing: prose, header, the layout's questions, actions, and its own keys.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Actions } from "./actions";
import { ANNOUNCE_DELAY_MS, UNSEEN } from "./attention";
import { keepClicks } from "./clicks";
import { reveal } from "./corner";
import { DeclineButtons, DeclinePanel } from "./decline";
import { Html } from "./dom";
import { Evidence } from "./evidence";
import { focusIsFree, handBack, hasFocus, leave } from "./focus";
import { isCommand, isPlainEnter, listenForKeys } from "./keys";
import { layoutNamed } from "./layouts";
import { Offer } from "./offer";
import { onViewKey, ViewNotice, ViewPill } from "./plain_speak";
import { WithLivePreview } from "./preview";
import type { LayoutProps } from "./question";
import { Restored } from "./restored";
import type { Store } from "./store";

const STRAY_ENTER_MS = 1500;

/** The keys that the current question has left alone. False leaves one to the browser. */
function onShellKey(event: KeyboardEvent, store: Store, root: HTMLElement) {
  const isDeclining = (event.target as Element).closest(".ac-decline");
  const isUntouched = store.countDone() === 0;
  if (event.key === "Escape") leave(root);
  else if (event.key === "Enter" && isCommand(event)) {
    // Pressed twice, it must not send the card that follows this one.
    if (isDeclining || !store.isHeld() || (store.motion && !isUntouched))
      store.send(isDeclining ? "decline" : "submit");
  } else if (!isPlainEnter(event)) return false;
  else if (store.isHeld()) return true;
  else if (isDeclining) store.send("decline");
  // A stray Enter does not send a card that nobody has touched.
  else if (store.isLast() && isUntouched) store.remind("No answer");
  else store.goOn();
  return true;
}

export function Card({ store }: { store: Store }) {
  const {
    showing: { request, look },
    draft,
    questions,
    layout,
  } = store;
  const { Questions } = layoutNamed(request.layout);
  const ref = useRef<HTMLDivElement>(null);
  const root = () => ref.current as HTMLElement;
  const handles = useRef<LayoutProps["handles"]>([]).current;
  const [declining, setDeclining] = useState(0);
  const [announcement, setAnnouncement] = useState("");
  const hadFocus = ref.current && hasFocus(ref.current);
  const current = () => (store.isReviewing ? undefined : handles[store.draft.index]);
  const focus = () => current()?.focusTarget?.()?.focus({ preventScroll: layout.isPaged });

  function announce(lead: string) {
    const at = store.draft.index;
    const text = root().querySelectorAll(".ac-question")[at]?.textContent ?? "";
    setAnnouncement(`${lead}Question ${at + 1} of ${questions.length}: ${text}`);
  }

  useLayoutEffect(() => {
    const element = root();
    keepClicks(element);
    listenForKeys(element, (event) => {
      if (onViewKey(event, store)) return true;
      const target = event.target as HTMLElement;
      const isUsed = !target.closest(".ac-decline") && current()?.onKey?.(event, target);
      return isUsed || onShellKey(event, store, element);
    });
    const timer = setTimeout(() => {
      announce("Waiting for your answer. ");
      if (!focusIsFree()) return;
      // A second Enter, meant for the card before, would send what this one came filled in with.
      if (store.countDone()) store.cool(STRAY_ENTER_MS);
      store.notify();
      focus();
      // A long card has just collapsed, and the page may be scrolled far past this one.
      reveal(element);
    }, ANNOUNCE_DELAY_MS);
    return () => {
      clearTimeout(timer);
      if (store.ended && hasFocus(element)) handBack(element);
    };
  }, []);

  useLayoutEffect(() => {
    if (!layout.isPaged || !store.motion) return;
    if (store.isReviewing) return setAnnouncement("All answers. Nothing has been sent.");
    if (hadFocus) focus();
    announce("");
  }, [draft.index, store.isReviewing]);

  useLayoutEffect(() => {
    if (store.problems[draft.index] && root().querySelector(".ac-primary:focus")) focus();
  }, [store.problems[draft.index], store.sending]);

  function openDecline() {
    store.cool();
    setDeclining(declining + 1);
  }

  function closeDecline() {
    store.notice = "";
    store.change({ message: "" });
    setDeclining(0);
    focus();
  }

  const fields = <Questions store={store} handles={handles} />;
  // Padded with figure spaces, or a narrow header would wrap anew at the tenth question.
  const number = `${draft.index + 1}`.padStart(`${questions.length}`.length, "\u2007");
  return (
    <div
      // MathJax would read `$5 or $10` as a formula.
      class="ac-card tex2jax_ignore mathjax_ignore"
      ref={ref}
      role="group"
      aria-label={request.heading}
      // After a click on any part of it, keys go to the card and not to the notebook.
      tabIndex={-1}
      data-raised={look.raised}
      data-stable={look.stable_position}
    >
      {request.before_html && <Evidence name="before" html={request.before_html} />}
      <div class="ac-main">
        <div class="ac-header">
          <bdi class="ac-title">{request.title || request.heading}</bdi>
          {layout.isPaged && questions.length > 1 && (
            <bdi class="ac-progress">{`${number} of ${questions.length}`}</bdi>
          )}
          <ViewPill store={store} focusQuestion={focus} />
          <DeclineButtons store={store} open={openDecline} />
        </div>
        {(declining > 0 || draft.message) && (
          <DeclinePanel store={store} opened={declining} close={closeDecline} />
        )}
        <Restored store={store} />
        <ViewNotice store={store} />
        <Offer store={store} />
        {request.has_preview ? <WithLivePreview store={store}>{fields}</WithLivePreview> : fields}
        <Actions store={store} />
        <div class="ac-notice" role="alert">
          {store.warning || store.notice || null}
        </div>
      </div>
      {request.after_html && <Html name="after" html={request.after_html} />}
      <div class="ac-announcer" role="status" style={UNSEEN}>
        {announcement}
      </div>
    </div>
  );
}
