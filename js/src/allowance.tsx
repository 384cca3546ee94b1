// Says that a tool is allowed for the session, for as long as that is true.
import type { AnyWidget } from "@anywidget/types";
import { render } from "preact";
import { Button } from "./dom";
import { listenForKeys } from "./keys";
import { contextOf, listen } from "./lab";
import { hasKernel, keepReadable } from "./saving";

type State = { name: string; is_revoked: boolean; is_floating: boolean; view_id: string };

const widget: AnyWidget<State> = () => {
  const views = new Set<HTMLElement>();
  let [isClicked, isKernelGone] = [false, false];
  let draw = () => {};
  return {
    initialize({ model }) {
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

      // An agent outside the kernel has no cell, so its line sits at the foot of the page.
      const floating = Object.assign(document.createElement("div"), { className: "ac-allowed" });
      const shelf = () =>
        document.querySelector(".ac-shelf") ??
        document.body.appendChild(
          Object.assign(document.createElement("aside"), { className: "ac-shelf" }),
        );
      views.add(floating);
      listenForKeys(floating, () => false);
      draw = () => {
        if (model.get("is_floating") && !isOver()) floating.isConnected || shelf().append(floating);
        else floating.remove();
        for (const view of views) render(<Line />, view);
      };
      function loseKernel() {
        isKernelGone = true;
        draw();
      }

      const open = new AbortController();
      const context = contextOf(model);
      model.on("change:is_revoked", draw);
      model.on("change:is_floating", draw);
      model.on("comm_live_update", loseKernel);
      if (context) {
        const { kernelChanged, statusChanged } = context.sessionContext;
        listen(kernelChanged, open.signal, loseKernel);
        listen(statusChanged, open.signal, (now) => /dead|restarting/.test(now) && loseKernel());
        listen(context.disposed, open.signal, () => floating.remove());
        hasKernel(model).then((isLive) => isLive || loseKernel(), loseKernel);
      }
      draw();
      const stopSaving = keepReadable(model, () =>
        isOver() ? { "text/plain": status() } : undefined,
      );
      return () => {
        open.abort();
        floating.remove();
        stopSaving();
      };
    },
    render({ el }) {
      views.add(el);
      listenForKeys(el, () => false);
      draw();
      return () => void views.delete(el);
    },
  };
};

export default widget;
