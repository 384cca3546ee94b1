// The strip under a person's first card, which offers the permission setting.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { listenForKeys } from "./keys";
import type { FooterEvent, FooterState } from "./protocol";

const widget: AnyWidget<FooterState> = {
  render({ model, el }) {
    const tell = (type: FooterEvent["type"], permission = "") =>
      model.send({ type, permission } satisfies FooterEvent);
    const choose = (event: Event) => tell("chosen", (event.target as HTMLSelectElement).value);
    const choices = Object.entries(model.get("choices"));
    const Footer = () => (
      <div class="ac-footer" role="group" aria-label="Question permission">
        <label class="ac-choice">
          When an agent has a question
          <select class="ac-dropdown" value={model.get("permission")} onChange={choose}>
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
