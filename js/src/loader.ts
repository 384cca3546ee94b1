// All that anywidget evaluates for each card. The shell is evaluated once a page.
import type { AnyWidget } from "@anywidget/types";
import { importText } from "./modules";
import type { CardState } from "./protocol";
import type * as Shell from "./shell";

const widget: AnyWidget<CardState> = () => {
  let card: Promise<ReturnType<typeof Shell.connect>>;
  return {
    // Not awaited: after 2 s anywidget gives up on this, and drops every later message.
    initialize({ model }) {
      card = importText<typeof Shell>(model.get("shell")).then((shell) => shell.connect(model));
      model.on("msg:custom", async (message) => (await card).receive(message));
      return async () => (await card).dispose();
    },
    render: async ({ el }) => (await card).render(el),
  };
};

export default widget;
