// Declining: at once where nothing typed would be lost, else after asking once more.
import { button, h, set, setText, textBox } from "./dom";
import type { Form } from "./form";

export function createDecline(form: Form) {
  const hasTyped = () => form.draft.answers.some((answer) => /\S/.test(answer.text));
  const message = textBox("Message to the agent", (text) => form.change({ message: text }));
  message.box.placeholder = "Message to the agent (optional)";
  const warning = set(h("div", "warning"), { role: "alert" });

  function open() {
    panel.hidden = false;
    const loss = hasTyped() ? "What you typed above will be thrown away. " : "";
    setText(warning, `${loss}The agent is told that nothing was approved.`);
    message.box.focus();
  }

  function close() {
    panel.hidden = true;
    declineAll.focus();
  }

  const confirm = () => void form.send("decline");
  const declineAll = button("quiet", "Decline all", () =>
    hasTyped() || form.draft.message ? open() : confirm(),
  );
  const withMessage = set(button("quiet", "with a message", open), {
    "aria-label": "Decline with a message",
  });
  const buttons = [button("button", "Keep answering", close), button("button", "Decline", confirm)];
  const panel = h("div", "decline", warning, message.box, h("div", "actions", ...buttons));
  panel.hidden = true;

  return {
    triggers: h("div", "triggers", declineAll, withMessage),
    panel,
    confirm,
    update: () => message.show(form.draft.message),
  };
}
