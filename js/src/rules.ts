// What the store needs to know of controls and layouts. Nothing here draws.
import type { ControlState, ControlView } from "./protocol";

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
}

export interface LayoutRules {
  /** One question at a time, with Previous, Skip and Next. Otherwise there is only Submit. */
  isPaged: boolean;
  /** An optional question that is left blank does not count as unanswered. */
  allowsBlanks?: boolean;
}

export interface Rules {
  controlFor(view: ControlView): ControlRules;
  layoutNamed(name: string): LayoutRules;
}
