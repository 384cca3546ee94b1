// What a click, or typed text, does to the picks of a choice. Short lists, long lists and table
// rows all follow these rules.
import type { Names } from "../names";
import type { ChoiceState, ChoiceView } from "../protocol";
import type { Meaning } from "../rules";
import type { Store } from "../store";

const MOST_LISTED = 3;

/** Picks an option by hand or, if it is picked and `mayClear`, clears it. */
export function pick(store: Store, at: number, position: number, mayClear: boolean) {
  const { named = [], isInFilter } = store.meaning(at) ?? {};
  // Taking a name clears the filter. A long list would then move away under the pointer.
  const keepsFilter = isInFilter && store.control(at).hasOwnFilter && named.length === 1;
  if (named.includes(position) && !keepsFilter) return store.take(at);
  const { picks, several, skipped } = store.answer(at) as ChoiceState;
  const { multi } = store.question(at).control as ChoiceView;
  const others = multi || several ? picks.filter((other) => other !== position) : [];
  // Picking again on a skipped question revives it rather than clearing the pick.
  const clears = mayClear && picks.includes(position) && !skipped;
  store.edit(at, { picks: clears ? others : [...others, position] });
}

function listed({ names }: Names, positions: number[]) {
  const shown = positions.slice(0, MOST_LISTED).map((position) => `“${names[position]}”`);
  const more = positions.length - shown.length;
  return more ? `${shown.join(", ")} and ${more.toLocaleString("en")} more` : shown.join(", ");
}

/** The options that `typed` names, and the end of it that names none. */
function split(names: Names, view: ChoiceView, typed: string) {
  const whole = names.find(typed);
  if (whole !== undefined) return { named: [whole], rest: "" };
  if (view.multi || view.allow_several) return names.findList(typed);
  return { named: [], rest: typed };
}

function taking(names: Names, view: ChoiceView, state: ChoiceState, named: number[]) {
  const kept = view.multi || state.several ? state.picks : [];
  const picks = [...new Set([...kept, ...named])];
  const several = state.several || (!view.multi && picks.length > 1);
  return { named, changes: { picks, several }, hint: `Enter takes ${listed(names, named)}` };
}

const completed = (typed: string, rest: string, name: string) =>
  typed.slice(0, typed.length - rest.length) + name;

/** What the text in the box means. Unless it names options, it is the person's own words. */
export function readBox(names: Names, view: ChoiceView, state: ChoiceState): Meaning | undefined {
  const { named, rest } = split(names, view, state.text);
  if (named.length && !rest) {
    const meaning = taking(names, view, state, named);
    return { ...meaning, changes: { ...meaning.changes, text: "" } };
  }
  const [only, ...others] = rest.trim().length > 1 ? names.startingWith(rest) : [];
  if (only === undefined || others.length) return undefined;
  return {
    named: [],
    completion: completed(state.text, rest, names.names[only] as string),
    hint: `Your own words. → completes ${listed(names, [only])}`,
  };
}

/** What the text in the filter means. Unless it names options, it is no answer. */
export function readFilter(
  names: Names,
  view: ChoiceView,
  state: ChoiceState,
  filter: string,
): Meaning {
  const { named, rest } = split(names, view, filter);
  if (named.length && !rest) return { ...taking(names, view, state, named), isInFilter: true };
  const matches = names.holding(rest);
  const part = { named: [], matches, isInFilter: true };
  if (!matches.length) {
    const hint = `No option matches “${rest.trim()}”`;
    return { ...part, hint, refusal: `${hint}. Pick one, or clear what you typed.` };
  }
  const candidates = listed(names, matches);
  const refusal = `Type a whole name, or pick: ${candidates}.`;
  if (matches.length > 1) return { ...part, refusal, hint: `Matches ${candidates}` };
  const completion = completed(filter, rest, names.names[matches[0] as number] as string);
  return { ...part, refusal, completion, hint: `Enter completes ${candidates}` };
}

/** Makes each view's names once, and only when something is typed: there may be 100,000. */
export function namesBy<View extends object>(make: (view: View) => Names) {
  const made = new WeakMap<View, Names>();
  return (view: View) => {
    if (!made.has(view)) made.set(view, make(view));
    return made.get(view) as Names;
  };
}
