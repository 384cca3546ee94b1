// A question of a decisions file. It can be left open, and it says what becomes of the typed text.
import { type ChoiceView, type Control, choice, type DecisionState, text } from "../shell";

const styles = `
.ac-later { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 16px; margin-top: 8px }
.ac-later label { display: flex; align-items: center; gap: 8px; min-height: 24px; cursor: pointer }
.ac-later input { margin: 0; accent-color: var(--ac-accent) }
.ac-later span { color: var(--ac-muted); font-size: var(--ac-xs) }`;

function fateOfText(state: DecisionState) {
  if (state.later || /^\s*later\s*:/i.test(state.text)) return "Your text is kept as a note.";
  return state.picks.length ? "Your text is the rationale for your pick." : "";
}

const plain = choice as unknown as Control<ChoiceView, DecisionState>;

const decision: Control<ChoiceView, DecisionState> = {
  ...plain,
  styles,
  mend: (stored, view) => ({ ...plain.mend(stored, view), later: stored.later === true }),
  isFilled: (state) => state.later || plain.isFilled(state),
  read: (view, state, filter) =>
    view.options.length && !state.later ? plain.read?.(view, state, filter) : undefined,
  summary: (state, view) => [
    state.later && <span class="ac-part">Left open</span>,
    plain.summary?.(state, view),
  ],
  Field(props) {
    const { view, state, edit } = props;
    const { own_words } = view;
    return (
      <>
        {view.options.length ? (
          <plain.Field {...props} />
        ) : (
          own_words && <text.Field {...props} view={own_words} />
        )}
        <div class="ac-later">
          <label>
            <input
              type="checkbox"
              checked={state.later}
              onChange={() => edit({ later: !state.later })}
            />
            Leave open
          </label>
          <span aria-live="polite">{fateOfText(state)}</span>
        </div>
      </>
    );
  },
};

export default decision;
