// The shell of one showing: prose, header, the layout's questions, actions, and its own keys.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Actions } from "./actions";
import { ANNOUNCE_DELAY_MS, UNSEEN } from "./attention";
import { boxForTyping, onCardKey } from "./card_keys";
import { keepClicks } from "./clicks";
import { reveal } from "./corner";
import { DeclineButtons, DeclinePanel } from "./decline";
import { Html } from "./dom";
import { EarlyText } from "./early_text";
import { Evidence } from "./evidence";
import { focusIsFree, handBack, hasFocus } from "./focus";
import { listenForKeys } from "./keys";
import { layoutNamed } from "./layouts";
import { Offer } from "./offer";
import { ViewNotice, ViewPill } from "./plain_speak";
import { WithLivePreview } from "./preview";
import type { LayoutProps } from "./question";
import { Restored } from "./restored";
import type { Store } from "./store";
import { insertInto } from "./textbox";
import { catchSentence, watchTyping } from "./typeahead";

const STRAY_ENTER_MS = 1500;

/** The words that say why the card did not go on. */
function reasonForRefusal(store: Store, root: HTMLElement) {
  if (store.reminder) return root.querySelector(".ac-status");
  if (store.problems[store.draft.index])
    return root.querySelectorAll(".ac-problem")[store.draft.index];
  return root.querySelector(".ac-notice");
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
  const [earlyText, setEarlyText] = useState("");
  const hadFocus = ref.current && hasFocus(ref.current);
  const current = () => (store.showsAllAnswers ? undefined : handles[store.draft.index]);
  const focus = () => current()?.focusTarget?.()?.focus({ preventScroll: layout.isPaged });

  function announce(lead: string) {
    const at = store.draft.index;
    const text = root().querySelectorAll(".ac-question")[at]?.textContent ?? "";
    setAnnouncement(`${lead}Question ${at + 1} of ${questions.length}: ${text}`);
  }

  useLayoutEffect(() => {
    const element = root();
    keepClicks(element);
    watchTyping();
    listenForKeys(element, (event) => onCardKey(event, store, handles, element));
    const timer = setTimeout(() => {
      announce("Waiting for your answer. ");
      if (!focusIsFree()) return;
      // A second Enter, meant for the card before, would send what this one came filled in with.
      if (store.countDone()) store.cool(STRAY_ENTER_MS);
      store.notify();
      focus();
      catchSentence(setEarlyText);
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
    if (store.showsAllAnswers) return setAnnouncement("All answers. Nothing has been sent.");
    if (hadFocus) focus();
    announce("");
  }, [draft.index, store.showsAllAnswers]);

  useLayoutEffect(() => {
    if (!store.refusals || !hasFocus(root())) return;
    if (store.problems[draft.index] && !store.reminder) focus();
    const reason = reasonForRefusal(store, root());
    if (reason) reveal(reason as HTMLElement);
  }, [store.refusals]);

  function takeEarlyText() {
    insertInto(boxForTyping(store, handles, root()), earlyText);
    setEarlyText("");
  }

  function openDecline() {
    store.cool();
    setDeclining(declining + 1);
  }

  function closeDecline() {
    store.notice = store.overallProblem = "";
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
        <div class="ac-notice" role="alert" data-error={!(store.warning || store.notice)}>
          {store.warning || store.notice || store.overallProblem || null}
        </div>
        <EarlyText text={earlyText} use={takeEarlyText} />
      </div>
      {request.after_html && <Html name="after" html={request.after_html} />}
      <div class="ac-announcer" role="status" style={UNSEEN}>
        {announcement}
      </div>
    </div>
  );
}
