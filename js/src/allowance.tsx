// Says that a tool is allowed for the session, for as long as that is true.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { listenForKeys } from "./keys";
import { contextOf, listen, onKernelLost } from "./lab";
import { keepReadable } from "./saving";

type State = { name: string; is_revoked: boolean; view_id: string };

// Long enough for a notebook to draw its outputs, or for a cell that runs again to show the line.
const GRACE_MS = 2000;

const widget: AnyWidget<State> = () => {
  const views = new Set<HTMLElement>();
  let [isClicked, isKernelGone] = [false, false];
  let draw = () => {};
  return {
    initialize({ model }) {
      const context = contextOf(model);
      const name = model.get("name");
      const isOver = () => model.get("is_revoked") || isKernelGone;
      function status() {
        if (model.get("is_revoked")) return `Revoked: ${name} needs approval again.`;
        if (isKernelGone) return `${name} needs approval again: its kernel has stopped.`;
        if (isClicked) return `Revoking: the next call of ${name} will ask you.`;
        return `${name} runs without asking for the rest of this session.`;
      }
      function revoke() {
        model.send({});
        isClicked = true;
        draw();
      }
      const Line = () => (
        <div class="ac-footer" role="group" aria-label="Allowed tool">
          <span role="status">{status()}</span>
          {!isOver() && <Button look="link" text="Revoke" onClick={revoke} />}
        </div>
      );

      // A line that no output shows sits at the foot of the page.
      const floating = Object.assign(document.createElement("div"), { className: "ac-allowed" });
      const shelf = () =>
        document.querySelector(".ac-shelf") ??
        document.body.appendChild(
          Object.assign(document.createElement("aside"), { className: "ac-shelf" }),
        );
      listenForKeys(floating, () => false);
      let timer = 0;
      draw = () => {
        clearTimeout(timer);
        if (!context || views.size || isOver()) floating.remove();
        else timer = setTimeout(() => floating.isConnected || shelf().append(floating), GRACE_MS);
        for (const view of [...views, floating]) render(<Line />, view);
      };
      function loseKernel() {
        isKernelGone = true;
        draw();
      }

      const open = new AbortController();
      model.on("change:is_revoked", draw);
      onKernelLost(model, open.signal, loseKernel);
      if (context) listen(context.disposed, open.signal, loseKernel);
      draw();
      const stopSaving = keepReadable(model, () =>
        isOver() ? { "text/plain": status() } : undefined,
      );
      return () => {
        open.abort();
        stopSaving();
        isKernelGone = true;
        draw();
      };
    },
    render({ el }) {
      views.add(el);
      listenForKeys(el, () => false);
      draw();
      return () => {
        views.delete(el);
        draw();
      };
    },
  };
};

export default widget;
