// What the shell knows of a control. `View` and `State` are generated from its Python class.
import type { ComponentChildren, Ref } from "preact";
import type { ControlState } from "../protocol";
import type { ControlRules } from "../rules";
import type { Store } from "../store";
import type { Box } from "../textbox";

export interface Handle {
  /** What takes the focus when the question opens. Without one, the question's text does. */
  focusTarget?(): HTMLElement | null | undefined;
  /** The box for text that is typed while the focus is elsewhere in the card. */
  typingTarget?(): Box | null | undefined;
  /** Called once Enter has taken the options that the typed text named. */
  afterTaking?(): void;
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

export interface Control<View = unknown, State extends ControlState = ControlState>
  extends ControlRules<View, State> {
  /** A filled answer in a few words, for the list of all answers. */
  summary?(state: State, view: View): ComponentChildren;
  Field(props: ControlProps<View, State>): ComponentChildren;
  /** Drawn at the end of the question's first line. */
  Accessory?(props: ControlProps<View, State>): ComponentChildren;
  /** Drawn in place of Skip and Next or Submit. */
  Actions?(props: { view: View; state: State; store: Store; at: number }): ComponentChildren;
  styles?: string;
}
