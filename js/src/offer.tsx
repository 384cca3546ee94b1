// "Last time: Postgres (12 Dec)", what differs since, and a button that fills the answer in.
import { Button, scroller } from "./dom";
import type { ControlState, OfferedAnswer } from "./protocol";
import type { Store } from "./store";

type Usable = OfferedAnswer & { state: ControlState };

const changes = (from: ControlState, to: ControlState) =>
  Object.fromEntries(
    Object.entries(to).filter(([name, value]) => `${value}` !== `${Reflect.get(from, name)}`),
  );

/** Fills in the questions that are untouched, or else all of them. What was typed stays. */
function take(store: Store, offered: Usable[]) {
  const open = offered.filter(
    ({ at, untouched }) => !Object.keys(changes(untouched, store.answer(at))).length,
  );
  let hasKeptText = false;
  for (const { at, state } of open.length ? open : offered) {
    const [control, now] = [store.control(at), store.answer(at)];
    const blank = store.mend(at);
    if (open.length || !control.hasText(now)) store.edit(at, state);
    // Picks can go beside a note; anything else would write over it.
    else if (!control.hasText(state) && !state.skipped) store.edit(at, changes(blank, state));
    else hasKeptText = true;
  }
  const left = store.questions.findIndex((_, at) => !store.isDone(at));
  store.go(left < 0 ? store.questions.length - 1 : left);
  if (hasKeptText) store.remind("Kept what you typed");
}

export function Offer({ store }: { store: Store }) {
  const { offer } = store.showing;
  if (!offer) return null;
  const isRound = store.questions.length > 1;
  const usable = offer.answers.filter((answer): answer is Usable => !!answer.state);
  const day = offer.day && ` (${offer.day})`;
  const lead = offer.is_filled_in ? "Filled in from last time" : "Last time";
  return (
    <div class="ac-offer" role="note" aria-label="Earlier answer">
      <div class="ac-earlier" ref={scroller}>
        {isRound && usable.length > 0 && <div>{`${lead}${day}:`}</div>}
        {offer.answers.map(({ at, state, answer_html, wording }) => (
          <div>
            {isRound ? `${at + 1}. ` : state && `${lead}: `}
            <b dangerouslySetInnerHTML={{ __html: answer_html }} />
            {!isRound && state && day}
            {wording && (
              <span class="ac-caption">
                {" Asked then as “"}
                <bdi>{wording}</bdi>”
              </span>
            )}
          </div>
        ))}
        {offer.reason && <div class="ac-caption">{offer.reason}</div>}
        {offer.advice && <div class="ac-caption">{offer.advice}</div>}
      </div>
      {usable.length > 0 && !offer.is_filled_in && (
        <Button
          text={usable.length > 1 ? "Use these" : "Use it"}
          held={store.sending}
          onClick={() => take(store, usable)}
        />
      )}
    </div>
  );
}
