// Declining: at once where nothing typed would be lost, else after asking once more.
import { button, h, set, setText } from "./dom";
import type { Form } from "./form";
import { textBox } from "./textbox";

export function createDecline(form: Form, onOpen: () => void, onClose: () => void) {
  const hasTyped = () => form.draft.answers.some((answer) => /\S/.test(answer.text));
  const message = textBox("Message to the agent", "Message to the agent (optional)", (text) =>
    form.change({ message: text }),
  );
  const warning = set(h("div", "warning"), { role: "alert" });

  function open() {
    panel.hidden = false;
    form.notify();
    message.box.focus();
    onOpen();
  }

  function close() {
    panel.hidden = true;
    form.notice = "";
    form.change({ message: "" });
    onClose();
  }

  const confirm = () => form.send("decline");
  // The second half of a double click may land on the card that follows this one.
  const all = button("quiet", "Decline all", ({ detail }) =>
    hasTyped() || detail > 1 ? open() : confirm(),
  );
  const withMessage = set(button("quiet ac-with", "with a message", open), {
    "aria-label": "Decline with a message",
  });
  const back = button("button", "", close);
  const panel = h(
    "div",
    "decline",
    warning,
    message.box,
    h("div", "actions", back, button("button", "Decline", confirm)),
  );
  panel.hidden = true;

  return {
    triggers: h("div", "triggers", all, h("span", "progress", "·"), withMessage),
    panel,

    update() {
      const text = form.draft.message;
      message.show(text, form.sending);
      setText(back, text ? "Discard message" : "Keep answering");
      panel.hidden &&= !text;
      if (panel.hidden) return;
      const loss = hasTyped() ? "The answers you typed will be thrown away. " : "";
      setText(warning, `${loss}The agent will be told that nothing was approved.`);
    },
  };
}
