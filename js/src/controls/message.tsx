// The box for a chat's next message, with Finish in the place of Skip.
import { Button, type Control, type MessageView, type TextState, text } from "../shell";

const message: Control<MessageView, TextState> = {
  ...(text as Control<MessageView, TextState>),
  styles: `.ac-card:has(.ac-finish) .ac-header { display: none }`,
  Actions({ state, store }) {
    const [held, isFilled] = [store.isHeld(), text.isFilled(state)];
    // The second half of a double click may land on the card that follows.
    const finish = ({ detail }: MouseEvent) =>
      isFilled ? store.remind("Submit or clear your message") : detail < 2 && store.send("submit");
    const submit = () => (isFilled ? store.send("submit") : store.remind("No message"));
    return (
      <>
        <Button look="button ac-finish" text="Finish" held={held} onClick={finish} />
        <Button
          look="button ac-primary"
          text="Submit"
          held={held}
          data-ready={isFilled}
          onClick={submit}
        />
      </>
    );
  },
};

export default message;
