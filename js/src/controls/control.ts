// What the shell knows of a control. `View` and `State` are generated from its Python class.
import type { ComponentChildren, Ref } from "preact";
import type { ControlState } from "../protocol";
import type { Store } from "../store";

export interface Handle {
  /** What takes the focus when the question opens. Without one, the question's text does. */
  focusTarget?(): HTMLElement | null | undefined;
  /** Sees each key in the card while this is the current question. True means that it is used. */
  onKey?(event: KeyboardEvent, target: HTMLElement): boolean;
}

export interface ControlProps<View, State> {
  view: View;
  state: State;
  edit(changes: Partial<State>): void;
  problem: string;
  /** The ids of the question's text and of its problem, for ARIA. */
  ids: { text: string; problem: string };
  handle: Ref<Handle>;
  store: Store;
  at: number;
}

export interface Control<View = unknown, State extends ControlState = ControlState> {
  /** A state that this control could have made, from whatever was stored. Of `{}`, the blank. */
  mend(stored: Partial<State>, view: View): Omit<State, "skipped">;
  isFilled(state: State): boolean;
  /** Whether a filled answer refuses what was asked, and so must not be marked with a tick. */
  isRefusal?(state: State): boolean;
  /** Whether declining would lose something typed. */
  hasText(state: State): boolean;
  /** A filled answer in a few words, for the list of all answers. */
  summary?(state: State, view: View): ComponentChildren;
  /** The changes that make a blank answer the recommended one, if there is one. */
  recommend?(view: View): Partial<State> | undefined;
  Field(props: ControlProps<View, State>): ComponentChildren;
  /** Drawn at the end of the question's first line. */
  Accessory?(props: ControlProps<View, State>): ComponentChildren;
  /** Drawn in place of Skip and Next or Submit. */
  Actions?(props: { view: View; state: State; store: Store; at: number }): ComponentChildren;
  styles?: string;
}
