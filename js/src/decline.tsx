// Declining: at once where no answer would be lost, else after asking once more.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./dom";
import type { Store } from "./store";
import { TextBox } from "./textbox";

const hasAnswers = (store: Store) =>
  store.draft.answers.some((answer, at) => {
    const control = store.control(at);
    const isDefault = JSON.stringify(answer) === JSON.stringify(store.questions[at]?.start);
    return !isDefault && (control.isFilled(answer) || control.hasText(answer));
  });

export function DeclineButtons({ store, open }: { store: Store; open(): void }) {
  // The second half of a double click may land on the card that follows this one.
  const decline = ({ detail }: MouseEvent) =>
    hasAnswers(store) || detail > 1 ? open() : store.send("decline");
  const { can_finish } = store.showing.look;
  return (
    <div class="ac-triggers">
      <Button look="quiet" text={can_finish ? "Finish" : "Decline all"} onClick={decline} />
      <span class="ac-progress">·</span>
      <Button
        look="quiet ac-with"
        text={can_finish ? "Say something else" : "with a message"}
        aria-label={can_finish ? undefined : "Decline with a message"}
        onClick={open}
      />
    </div>
  );
}

/** `opened` counts the times that this view has asked for the panel. */
export function DeclinePanel(props: { store: Store; opened: number; close(): void }) {
  const { store, opened, close } = props;
  const { message } = store.draft;
  const inChat = message.trim() ? "Send" : "Finish";
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (opened && box.current?.focus()), [opened]);
  return (
    <div class="ac-decline">
      <div role="alert">
        {hasAnswers(store) && "Your answers will be thrown away. "}
        The agent will be told that nothing was approved.
      </div>
      <TextBox
        box={box}
        text={message}
        onText={(message) => store.change({ message })}
        placeholder="Message to the agent (optional)"
        readOnly={store.sending}
        aria-label="Message to the agent"
      />
      <div class="ac-actions">
        <Button text={message ? "Discard message" : "Keep answering"} onClick={close} />
        <Button
          text={store.showing.look.can_finish ? inChat : "Decline"}
          onClick={() => store.send("decline")}
        />
      </div>
    </div>
  );
}
