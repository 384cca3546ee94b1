// The strip under a person's first card, which offers the permission setting.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { listenForKeys } from "./keys";
import type { FooterEvent, FooterState } from "./protocol";
import { keepReadable } from "./saving";

const widget: AnyWidget<FooterState> = {
  initialize: ({ model }) => keepReadable(model),
  render({ model, el }) {
    const tell = (type: FooterEvent["type"], permission = "") =>
      model.send({ type, permission } satisfies FooterEvent);
    // An arrow changes a closed list at once. That is only looking, until Enter or leaving it.
    let isBrowsing = false;
    function choose(event: Event) {
      const { value } = event.target as HTMLSelectElement;
      const { key = "", altKey } = event as KeyboardEvent;
      if (event.type !== "change") isBrowsing = !altKey && /^(Arrow|Home|End|Page|\S$)/.test(key);
      const isDone = event.type === "keydown" ? key === "Enter" : !isBrowsing;
      if (isDone && (event.type === "change" || value !== model.get("permission")))
        tell("chosen", value);
    }
    const choices = Object.entries(model.get("choices"));
    const Footer = () => (
      <div class="ac-footer" role="group" aria-label="Question permission">
        <label class="ac-choice">
          When an agent has a question
          <select
            class="ac-dropdown"
            value={model.get("permission")}
            onChange={choose}
            onKeyDown={choose}
            onPointerDown={choose}
            onBlur={choose}
          >
            {choices.map(([value, wording]) => (
              <option value={value}>{wording}</option>
            ))}
          </select>
        </label>
        <Button look="link" text="More settings" onClick={() => tell("open_settings")} />
      </div>
    );
    const draw = () => render(<Footer />, el);
    model.on("change:permission", draw);
    draw();
    listenForKeys(el, () => false);

    // "Drawn" means on the screen, not merely built in a hidden tab or below the fold.
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      tell("drawn");
    });
    observer.observe(el);
    return () => observer.disconnect();
  },
};

export default widget;
