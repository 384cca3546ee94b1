// One store for each model, and any number of views of it.
import { render } from "preact";
import { announceSent, chime, markTitle } from "./attention";
import { Card } from "./card";
import { createDock } from "./dock";
import { addStyles, Html } from "./dom";
import { hasParts, loadParts, partStyles } from "./parts";
import type { Presence } from "./protocol";
import { type Model, Store } from "./store";

export function connect(model: Model) {
  /** Each view, and whether it shows the records of what has ended above the open card. */
  const views = new Map<HTMLElement, boolean>();
  const page = new AbortController();
  const tell = (type: Presence["type"]) => model.send({ type } satisfies Presence);
  const isShownInline = () => [...views.values()].includes(true);
  let store: Store | undefined;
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
    store?.cool();
    follow();
    return () => {
      draw(view);
      views.delete(view);
      updateDock();
    };
  }

  const dock = createDock((container) => mount(container, false));
  const updateDock = () => dock(!!store?.showing.waiting && !store.gone, isShownInline());

  function follow() {
    const endingOf = (token?: string) => model.get("endings").find((e) => e.token === token);
    const ending = endingOf(store?.showing.token);
    const showing = model.get("showing");
    // Without an ending, a preview has been replaced by the next.
    if (store && (ending || store.showing.token !== showing.token)) {
      if (store.hasSent && ending?.by_person) announceSent();
      store.end(ending?.keep_draft ?? true);
      store = undefined;
      attention.abort();
    }
    if (
      !store &&
      !endingOf(showing.token) &&
      hasParts(model.get("parts")) &&
      !page.signal.aborted
    ) {
      store = new Store(model, redraw);
      store.cool();
      attention = new AbortController();
      // A card that keeps no draft is a preview, and nobody need be called to it.
      if (showing.storage_key) markTitle(attention.signal);
      if (showing.look.chime) chime();
    }
    for (const { parentElement } of views.keys()) {
      for (const css of [model.get("stylesheet"), ...partStyles()])
        addStyles(css, parentElement as Element);
    }
    redraw();
    updateDock();
    if (ending && !showing.waiting) {
      model.set("endings_seen", model.get("endings").length);
      model.save_changes();
    }
  }

  const load = () => loadParts(model.get("parts")).then(follow);
  model.on("change:parts", load);
  model.on("change:showing", follow);
  model.on("change:endings", follow);
  model.on("change:draft", () => store?.adopt(model.get("draft")));
  model.on("msg:custom", (verdict) => store?.receive(verdict));
  // Jupyter's widget manager fires this when the kernel restarts or dies.
  model.on("comm_live_update", () => {
    store?.loseKernel();
    attention.abort();
    updateDock();
  });
  const save = () => store?.save();
  addEventListener("pagehide", save, page);
  document.addEventListener("visibilitychange", save, page);
  load().then(() => tell("loaded"));

  return {
    render(el: HTMLElement) {
      const unmount = mount(el, true);
      let output: HTMLElement | null = null;
      const rememberOutput = () => {
        output = el.parentElement;
      };
      model.on("change:endings", rememberOutput);
      return () => {
        unmount();
        if (store) return;
        // After a reload Python cannot replace this output, so the records stay as plain nodes.
        if (model.get("showing").waiting) output?.append(...el.children);
        else if (!isShownInline() && !page.signal.aborted) tell("unused");
      };
    },

    dispose() {
      save();
      page.abort();
      attention.abort();
      store = undefined;
      updateDock();
    },
  };
}
