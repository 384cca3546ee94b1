// One store for each model, and any number of views of it.
import { render } from "preact";
import { announceSent, chime, markTitle, notifyDesktop } from "./attention";
import { Card } from "./card";
import { Dock } from "./dock";
import { addStyles, Html } from "./dom";
import { handBack } from "./focus";
import { cellOf, contextOf, listen, onKernelLost, showTrimmed } from "./lab";
import { hasParts, loadParts, partStyles, rules } from "./parts";
import type {
  Draft,
  DraftUpdate,
  EarlierOutput,
  Presence,
  Preview,
  Showing,
  Verdict,
} from "./protocol";
import { followQueue, followRun, isFollowing, missesRun } from "./run";
import { keepReadable } from "./saving";
import { type Model, Store } from "./store";
import { isVsCode, repeatEverMoreSlowly, watchForRemoval } from "./vs_code";

// Long enough for a host that is only moving an output to draw it again.
const CLEARED_AFTER_MS = 300;

export function connect(model: Model) {
  /** Each view, and whether it shows the records of what has ended above the open card. */
  const views = new Map<HTMLElement, boolean>();
  const page = new AbortController();
  const tell = (type: Presence["type"]) => model.send({ type } satisfies Presence);
  const isShownInline = () => [...views.values()].includes(true);
  const context = contextOf(model);
  const endingOf = (token?: string) => model.get("endings").find((e) => e.token === token);
  const notebook = () => context?.path.split("/").pop() ?? "this notebook";
  const isOnPage = () => [...views.keys()].some((view) => view.isConnected);
  let store: Store | undefined;
  let kernelsDraft: Draft | undefined;
  let isGone = false;
  let attention = new AbortController();

  function draw(view: HTMLElement, open?: Store) {
    const endings = views.get(view) ? model.get("endings") : [];
    const records = endings.map((ending) => <Html name="record" html={ending.record_html} />);
    render([records, open && <Card key={open.showing.token} store={open} />], view);
  }

  function redraw() {
    for (const view of views.keys()) draw(view, store);
  }

  function mount(container: HTMLElement, withRecords: boolean) {
    const view = container.appendChild(document.createElement("div"));
    views.set(view, withRecords);
    const unwatch = withRecords ? dock.watch(view) : () => view.remove();
    store?.cool();
    follow();
    return () => {
      draw(view);
      views.delete(view);
      unwatch();
    };
  }

  const dock = new Dock({
    isWaiting: () => !!store?.showing.waiting && !store.gone,
    caller: () => model.get("showing").caller,
    notebook,
    isCellRunning: () => cellOf(context, store?.showing.run?.cell_id)?.executionState === "running",
    uncover: () => context && showTrimmed(context, model.get("view_id")),
    mount: (container) => mount(container, false),
  });
  const followCell = (showing: Showing, earlier?: EarlierOutput) =>
    context && followRun(context, showing, model.get("view_id"), earlier);

  /** A waiting card that cannot float has the kernel display it again. */
  function onRemoved(el: HTMLElement, hadFocus: boolean) {
    const removed = store;
    if (!removed) return;
    // The record may take the card's place before the card hears that it has ended.
    if (hadFocus) handBack(el);
    setTimeout(() => {
      if (store === removed && removed.showing.waiting && !isOnPage() && !isGone) tell("cleared");
    }, CLEARED_AFTER_MS);
  }

  function openShowing() {
    const showing = model.get("showing");
    return endingOf(showing.token) ? undefined : showing;
  }

  /** The draft to open the card with; none while the kernel's is still on its way. */
  function openingDraft({ token, first_draft }: Showing) {
    if (kernelsDraft?.token === token) return kernelsDraft;
    return model.get("has_draft") && !isGone ? undefined : first_draft;
  }

  function open(showing: Showing, draft: Draft) {
    store = new Store(model, draft, redraw, rules);
    store.cool();
    if (isGone) store.loseKernel();
    attention = new AbortController();
    // A card that keeps no draft is a preview, and nobody need be called to it.
    if (showing.storage_key) markTitle(attention.signal);
    if (showing.look.chime) chime();
    if (showing.look.desktop) notifyDesktop(notebook(), showing.summary, attention.signal);
    if (showing.waiting && isVsCode())
      repeatEverMoreSlowly(attention.signal, () => isOnPage() || tell("undrawn"));
  }

  /** Puts the further output of the cell that waits into that cell, if this page would miss it. */
  function followWaitingCell(earlier?: EarlierOutput) {
    const showing = openShowing();
    if (showing?.waiting && followCell(showing, earlier)) tell("following");
  }

  function lastRecord() {
    const ending = endingOf(model.get("showing").token);
    return ending && { "text/html": ending.record_html, "text/plain": ending.record_text };
  }

  function loseKernel() {
    isGone = true;
    store?.loseKernel();
    if (!store && openShowing()) follow();
    attention.abort();
    dock.update();
  }

  function dispose() {
    store?.save();
    page.abort();
    attention.abort();
    store = undefined;
    dock.update();
  }

  function follow() {
    const ending = endingOf(store?.showing.token);
    const showing = model.get("showing");
    // Without an ending, a preview has been replaced by the next.
    if (store && (ending || store.showing.token !== showing.token)) {
      const ended = store;
      store.end(ending?.keep_draft ?? true);
      store = undefined;
      if (ended.hasSent && ending?.by_person) {
        announceSent();
        if (ended.showing.caller) dock.leaveRecord(ending.record_html);
        else if (ended.showing.waiting) followCell(ended.showing);
      }
      attention.abort();
    }
    const draft = !store && openShowing() && openingDraft(showing);
    if (draft && hasParts(model.get("parts")) && !page.signal.aborted) open(showing, draft);
    for (const { parentElement } of views.keys()) {
      for (const css of [model.get("stylesheet"), ...partStyles()])
        addStyles(css, parentElement as Element);
    }
    redraw();
    dock.update();
    if (ending && !showing.waiting) {
      model.set("endings_seen", model.get("endings").length);
      model.save_changes();
    }
  }

  const load = () => loadParts(model.get("parts")).then(follow);
  model.on("change:parts", load);
  model.on("change:showing", follow);
  model.on("change:endings", follow);
  model.on("change:has_draft", () => store || follow());
  onKernelLost(model, page.signal, loseKernel);
  if (context) listen(context.disposed, page.signal, dispose);
  const stopSaving = keepReadable(model, lastRecord, followWaitingCell);
  const save = () => store?.save();
  addEventListener("pagehide", save, page);
  document.addEventListener("visibilitychange", save, page);
  load().then(async () => {
    if (page.signal.aborted) return;
    tell("loaded");
    const showing = openShowing();
    if (!(context && showing?.waiting && missesRun(context, showing))) return;
    followQueue(context, showing);
    if (!isFollowing(context, showing)) await context.ready.then(() => tell("missed"));
  });

  return {
    receive(message: DraftUpdate | EarlierOutput | Verdict | Preview) {
      if (message.type === "earlier_output") followWaitingCell(message);
      else if (message.type === "draft") {
        kernelsDraft = message.draft;
        if (store) store.adopt(kernelsDraft);
        else follow();
      } else store?.receive(message);
    },

    render(el: HTMLElement) {
      const unmount = mount(el, true);
      if (isVsCode()) watchForRemoval(el, page.signal, (hadFocus) => onRemoved(el, hadFocus));
      let output: HTMLElement | null = null;
      const rememberOutput = () => {
        output = el.parentElement;
      };
      model.on("change:endings", rememberOutput);
      return () => {
        unmount();
        if (store) return;
        // Where nothing has replaced this output, the records stay as plain nodes.
        if (model.get("showing").waiting) output?.append(...el.children);
        else if (!isShownInline() && !page.signal.aborted) tell("unused");
      };
    },

    dispose() {
      dispose();
      stopSaving();
    },
  };
}
