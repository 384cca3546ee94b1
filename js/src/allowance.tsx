// Says that a tool is allowed for the session. Python replaces it once that is revoked.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { listenForKeys } from "./keys";
import { keepReadable } from "./saving";

const widget: AnyWidget<{ text: string; view_id: string }> = {
  initialize: ({ model }) => keepReadable(model),
  render({ model, el }) {
    function revoke() {
      model.send({});
      draw("Not revoked yet: the kernel is busy. Interrupt it to stop at once.");
    }
    const draw = (text: string) =>
      render(
        <div class="ac-footer" role="group" aria-label="Allowed tool">
          <span role="status">{text}</span>
          <Button look="link" text="Revoke" onClick={revoke} />
        </div>,
        el,
      );
    draw(model.get("text"));
    listenForKeys(el, () => false);
  },
};

export default widget;
