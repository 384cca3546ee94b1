// The strip under a person's first card, which offers the permission setting.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { isCommand, listenForKeys } from "./keys";
import type { FooterEvent, FooterState } from "./protocol";
import { keepReadable } from "./saving";

function openCardAbove(footer: Element) {
  const cards = (footer.closest(".jp-OutputArea") ?? document).querySelectorAll(".ac-card");
  const isAbove = (card: Element) =>
    card.compareDocumentPosition(footer) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...cards].findLast(isAbove) as HTMLElement | undefined;
}

/** Someone who comes up from below wants the card, so only Tab from above stops in the footer. */
function skipWhenTabbingBack(footer: Element, signal: AbortSignal) {
  function onKey({ key, shiftKey, target }: KeyboardEvent) {
    if (key !== "Tab") return;
    const isSkipped = shiftKey && !footer.contains(target as Node) && openCardAbove(footer);
    for (const control of footer.querySelectorAll<HTMLElement>("select, button"))
      control.tabIndex = isSkipped ? -1 : 0;
  }
  addEventListener("keydown", onKey, { capture: true, signal });
}

/** Typed text is an answer. Left to the list, its first letter would pick "Never ask". */
function passTypingToCard(event: KeyboardEvent, footer: Element) {
  const isText = isCommand(event) ? event.key === "v" : /^(\S|Dead)$/u.test(event.key);
  if (!isText) return false;
  const card = openCardAbove(footer);
  card?.focus();
  return !card?.dispatchEvent(new KeyboardEvent("keydown", event));
}

const widget: AnyWidget<FooterState> = {
  initialize: ({ model }) => keepReadable(model),
  render({ model, el }) {
    const tell = (type: FooterEvent["type"], permission = "") =>
      model.send({ type, permission } satisfies FooterEvent);
    // An arrow changes a closed list at once. That is only looking, until Enter.
    let isBrowsing = false;
    function choose(event: Event) {
      const { value } = event.target as HTMLSelectElement;
      const { key = "", altKey } = event as KeyboardEvent;
      if (event.type !== "change") isBrowsing = !altKey && /^(Arrow|Home|End|Page)/.test(key);
      const isDone = event.type === "change" ? !isBrowsing : key === "Enter";
      if (isDone && (event.type === "change" || value !== model.get("permission")))
        tell("chosen", value);
    }
    const Offer = () => (
      <div class="ac-footer" role="group" aria-label="Question permission">
        <label class="ac-choice">
          When an agent has a question
          <select
            class="ac-dropdown"
            tabIndex={-1}
            value={model.get("permission")}
            onChange={choose}
            onKeyDown={choose}
            onPointerDown={choose}
            onBlur={({ currentTarget }) => {
              currentTarget.value = model.get("permission");
            }}
          >
            {Object.entries(model.get("choices")).map(([value, wording]) => (
              <option value={value}>{wording}</option>
            ))}
          </select>
        </label>
        <Button
          look="link"
          text="More settings"
          tabIndex={-1}
          onClick={() => tell("open_settings")}
        />
      </div>
    );
    const Confirmation = () => (
      <div class="ac-footer ac-confirmed">
        <span role="alert">{model.get("confirmation")}</span>
        {model.get("can_undo") && <Button look="link" text="Undo" onClick={() => tell("undo")} />}
      </div>
    );
    function draw() {
      const hadFocus = el.matches(":focus-within");
      render(model.get("confirmation") ? <Confirmation /> : <Offer />, el);
      // On the bare page, the next key would be a command to the notebook.
      if (hadFocus && !el.matches(":focus-within")) (openCardAbove(el) ?? el).focus();
    }
    model.on("change:permission", draw);
    model.on("change:confirmation", draw);
    el.tabIndex = -1;
    draw();
    listenForKeys(el, (event) => passTypingToCard(event, el));
    const shown = new AbortController();
    skipWhenTabbingBack(el, shown.signal);

    // "Drawn" means on the screen, not merely built in a hidden tab or below the fold.
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      tell("drawn");
    });
    observer.observe(el);
    return () => {
      observer.disconnect();
      shown.abort();
    };
  },
};

export default widget;
