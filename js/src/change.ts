// Finds the logged records of this kernel on the page, and gives each a Change button.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { isInNotebook } from "./lab";
import type { ChangeEvent, ChangeState } from "./protocol";

type Model = AnyModel<ChangeState>;
interface Manager {
  context?: { path: string };
  get_model(id: string): Promise<unknown>;
  create_view(model: unknown): Promise<{ el: HTMLElement }>;
}

const LIVE = "askcard-changeable";
const WAITING = "Waiting for the kernel, which is busy.";
const PATIENCE_MS = 1000;

/** A saved copy of the notebook holds the same records, and must not change the original's. */
const isInOurNotebook = (record: Element, { context }: Manager) =>
  !context || isInNotebook(record, context);

function decorate(record: Element, model: Model, manager: Manager) {
  const token = record.className;
  const add = (tag: string) => document.createElement(tag);
  const [button, outcome, holder] = [add("button"), add("div"), add("div")];
  let cardId: string | undefined;
  let wantsFocus = false;
  let timer = 0;
  record.classList.add(LIVE);
  record.append(button, outcome, holder);
  outcome.role = "status";

  button.onclick = () => {
    wantsFocus = !cardId;
    clearTimeout(timer);
    timer = setTimeout(() => outcome.replaceChildren(WAITING), PATIENCE_MS);
    model.send({ type: cardId ? "cancel" : "open", token } satisfies ChangeEvent);
  };
  // Or JupyterLab would take Enter for "edit this cell".
  button.dataset.lmSuppressShortcuts = "true";
  button.onkeydown = (event) => event.stopPropagation();

  function remove() {
    clearTimeout(timer);
    button.remove();
    record.classList.replace(LIVE, "askcard-unchangeable");
  }

  async function update() {
    const view = model.get("changes")[token];
    if (view?.is_gone) return remove();
    button.textContent = view?.card_id ? "Cancel" : "Change";
    const id = view?.card_id ?? "";
    if (id === cardId) return;
    cardId = id;
    clearTimeout(timer);
    outcome.innerHTML = view?.outcome_html ?? "";
    if (holder.matches(":focus-within")) button.focus();
    holder.replaceChildren();
    const card = id && (await manager.create_view(await manager.get_model(id)));
    if (card && id === cardId) holder.append(card.el);
  }

  function passFocus() {
    const card = wantsFocus && holder.querySelector<HTMLElement>(".ac-card");
    if (!card) return;
    wantsFocus = false;
    if (document.activeElement === button) card.focus();
  }

  update();
  return { update, remove, passFocus };
}

const widget: AnyWidget<ChangeState> = {
  initialize({ model }) {
    const manager = model.widget_manager as unknown as Manager;
    // Weakly: a record that is off the page may be gone for good, or only scrolled out of view.
    const parts = new WeakMap<Element, ReturnType<typeof decorate>>();
    const seen: WeakRef<Element>[] = [];
    const all = () => seen.flatMap((ref) => parts.get(ref.deref() as Element) ?? []);
    const selector = `[class^="${model.get("prefix")}"]`;

    function scan() {
      for (const record of document.querySelectorAll(selector)) {
        if (record.classList.length === 1 && isInOurNotebook(record, manager)) {
          parts.set(record, decorate(record, model, manager));
          seen.push(new WeakRef(record));
        }
        parts.get(record)?.passFocus();
      }
    }

    function stop() {
      observer.disconnect();
      for (const record of all()) record.remove();
    }

    const observer = new MutationObserver(scan);
    observer.observe(document.body, { childList: true, subtree: true });
    scan();
    model.on("change:changes", () => {
      for (const record of all()) record.update();
    });
    // Jupyter's widget manager fires this when the kernel restarts or dies.
    model.on("comm_live_update", stop);
    return stop;
  },
};

export default widget;
