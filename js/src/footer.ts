// The strip under a person's first card, which offers the permission setting.
import type { AnyWidget } from "@anywidget/types";
import { button, h, set } from "./dom";
import type { FooterEvent, FooterState } from "./protocol";

const widget: AnyWidget<FooterState> = {
  render({ model, el }) {
    const tell = (type: FooterEvent["type"], permission = "") =>
      model.send({ type, permission } satisfies FooterEvent);
    const choices = Object.entries(model.get("choices")).map(
      ([value, wording]) => new Option(wording, value),
    );
    const dropdown = h("select", "dropdown", ...choices);
    const follow = () => {
      dropdown.value = model.get("permission");
    };
    dropdown.onchange = () => tell("chosen", dropdown.value);
    const footer = set(
      h(
        "div",
        "footer",
        h("label", "choice", "When an agent has a question", dropdown),
        button("link", "More settings", () => tell("open_settings")),
      ),
      { role: "group", "aria-label": "Question permission", "data-lm-suppress-shortcuts": true },
    );
    footer.onkeydown = (event) => event.stopPropagation();
    model.on("change:permission", follow);
    follow();
    el.append(footer);

    // "Drawn" means on the screen, not merely built in a hidden tab or below the fold.
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      tell("drawn");
    });
    observer.observe(footer);
    return () => observer.disconnect();
  },
};

export default widget;
