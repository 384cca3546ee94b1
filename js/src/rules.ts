// What the store needs to know of controls and layouts. Nothing here draws.
import type { ControlState, ControlView } from "./protocol";

/** What the text typed into a question with options stands for. It is shown before it is acted on. */
export interface Meaning {
  /** Says so, under the answer. */
  hint: string;
  /** The options that the whole text names, and the changes to the answer that take them. */
  named: number[];
  changes?: object;
  /** Taking them does not go on to the next question, since more names are likely to follow. */
  expectsMore?: boolean;
  /** The options that a part of a name leaves, and the whole text if it leaves only one. */
  matches?: number[];
  completion?: string;
  /** The text is in the filter, and not in the text box. */
  isInFilter?: boolean;
  /** Why the answer cannot be sent while this text is there. */
  refusal?: string;
}

export interface ControlRules<View = unknown, State extends ControlState = ControlState> {
  /** A state that this control could have made, from whatever was stored. Of `{}`, the blank. */
  mend(stored: Partial<State>, view: View): Omit<State, "skipped">;
  isFilled(state: State): boolean;
  /** Whether a filled answer refuses what was asked, and so must not be marked with a tick. */
  isRefusal?(state: State): boolean;
  /** Why Submit asks once more before it sends this answer; "" if it need not. */
  warning?(state: State, view: View): string;
  /** Whether declining would lose something typed. */
  hasText(state: State): boolean;
  /** The changes that make a blank answer the recommended one, if there is one. */
  recommend?(view: View): Partial<State> | undefined;
  /** What the typed text means: `filter` if it is not blank, else the text in `state`. */
  read?(view: View, state: State, filter: string): Meaning | undefined;
  /** The control draws its own filter, which stays as it is when an option is picked by hand. */
  hasOwnFilter?: boolean;
}

export interface LayoutRules {
  /** One question at a time, with Previous, Skip and Next. Otherwise there is only Submit. */
  isPaged: boolean;
  /** An optional question that is left blank does not count as unanswered. */
  allowsBlanks?: boolean;
  /** White space alone in a text box is a value, such as a separator, and not a blank. */
  keepsWhiteSpace?: boolean;
}

export interface Rules {
  controlFor(view: ControlView): ControlRules;
  layoutNamed(name: string): LayoutRules;
}
