// The widget's entry point: one state for each model, any number of views of it.
import type { AnyWidget } from "@anywidget/types";
import { chime, markTitle } from "./attention";
import { createDock } from "./dock";
import { ANNOUNCE_DELAY_MS, addStyles, h, liveRegion, rendered, setText } from "./dom";
import { Form, type Model } from "./form";
import { createPlate } from "./plate";
import type { CardState, Presence } from "./protocol";

/** Outside the card, which is about to be replaced by its record. */
function announceSent() {
  const region = document.body.appendChild(liveRegion());
  setTimeout(setText, ANNOUNCE_DELAY_MS, region, "Sent.");
  setTimeout(() => region.remove(), 3000);
}

function connect(model: Model) {
  const redraws = new Set<() => void>();
  const page = new AbortController();
  const tell = (type: Presence["type"]) => model.send({ type } satisfies Presence);
  let form: Form | undefined;
  let attention = new AbortController();
  let inlineViews = 0;

  /** Draws the records of what has ended and, below them, the card that is open. */
  function mount(container: HTMLElement, withRecords: boolean) {
    const records = h("div", "records");
    let drawn: Form | undefined;
    let plate: ReturnType<typeof createPlate> | undefined;
    const redraw = () => {
      for (const ending of withRecords ? model.get("endings").slice(records.children.length) : []) {
        records.append(rendered("record", ending.record_html));
      }
      if (drawn === form) return;
      plate?.dispose();
      drawn = form;
      plate = form && createPlate(form);
      if (plate) container.append(plate.element);
    };
    addStyles(model.get("stylesheet"), container);
    container.append(records);
    redraws.add(redraw);
    redraw();
    return () => {
      redraws.delete(redraw);
      plate?.dispose();
    };
  }

  const dock = createDock((container) => mount(container, false));
  const updateDock = () => dock(!!form?.asking.waiting && !form.gone, inlineViews > 0);

  function follow() {
    const endingOf = (token?: string) => model.get("endings").find((e) => e.token === token);
    const ending = endingOf(form?.asking.token);
    const asking = model.get("asking");
    // Without an ending, a preview has been replaced by the next.
    if (form && (ending || form.asking.token !== asking.token)) {
      if (form.hasSent && ending?.by_person) announceSent();
      form.end(ending?.keep_draft ?? true);
      form = undefined;
      attention.abort();
    }
    if (!form && !endingOf(asking.token)) {
      form = new Form(model);
      attention = new AbortController();
      // A card that keeps no draft is a preview, and nobody need be called to it.
      if (asking.storage_key) markTitle(attention.signal);
      if (asking.look.chime) chime();
    }
    for (const redraw of redraws) redraw();
    updateDock();
    if (ending && !asking.waiting) {
      model.set("endings_seen", model.get("endings").length);
      model.save_changes();
    }
  }

  model.on("change:asking", follow);
  model.on("change:endings", follow);
  model.on("change:draft", () => form?.adopt(model.get("draft")));
  model.on("msg:custom", (verdict) => form?.receive(verdict));
  // Jupyter's widget manager fires this when the kernel restarts or dies.
  model.on("comm_live_update", () => {
    form?.loseKernel();
    attention.abort();
    updateDock();
  });
  const save = () => form?.save();
  addEventListener("pagehide", save, page);
  document.addEventListener("visibilitychange", save, page);
  follow();
  tell("loaded");

  return {
    render(el: HTMLElement) {
      const unmount = mount(el, true);
      let output: HTMLElement | null = null;
      const rememberOutput = () => {
        output = el.parentElement;
      };
      redraws.add(rememberOutput);
      inlineViews += 1;
      updateDock();
      return () => {
        redraws.delete(rememberOutput);
        unmount();
        inlineViews -= 1;
        updateDock();
        if (form) return;
        // After a reload Python cannot replace this output, so the records stay as plain nodes.
        if (model.get("asking").waiting) output?.append(...el.children);
        else if (!inlineViews && !page.signal.aborted) tell("unused");
      };
    },

    dispose() {
      save();
      page.abort();
      attention.abort();
      form = undefined;
      updateDock();
    },
  };
}

const widget: AnyWidget<CardState> = () => {
  let card: ReturnType<typeof connect>;
  return {
    initialize({ model }) {
      card = connect(model);
      return card.dispose;
    },
    render: ({ el }) => card.render(el),
  };
};

export default widget;
