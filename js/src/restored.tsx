// The line above a draft that comes from an earlier showing. It stays, so that nothing moves.
import { Button } from "./dom";
import type { Store } from "./store";

export function Restored({ store }: { store: Store }) {
  const { draft, cleared } = store;
  if (!draft.restored && !cleared) return null;

  function clear() {
    const answers = store.questions.map(({ start }, at) => store.mend(at, start));
    store.cleared = draft;
    store.problems = [];
    store.filters = [];
    store.change({ answers, message: "", index: 0, restored: false });
  }

  function undo() {
    if (!cleared) return;
    // What has been answered since is newer, and stays.
    const answers = cleared.answers.map((old, at) => (store.isDone(at) ? store.answer(at) : old));
    const message = draft.message || cleared.message;
    store.cleared = undefined;
    store.change({ answers, message, index: cleared.index, restored: true });
  }

  const onClick = ({ detail }: MouseEvent) => detail < 2 && (cleared ? undo() : clear());
  return (
    <div class="ac-restored">
      {cleared ? "Your earlier draft was cleared" : "Restored from your earlier draft"}
      <Button
        look="quiet"
        text={cleared ? "Undo" : "Clear draft"}
        held={store.sending}
        onClick={onClick}
      />
    </div>
  );
}
