// The controls, by kind. Those in parts.json join them once a card has brought their script.
import type { ControlView } from "../protocol";
import { choice } from "./choice";
import type { Control } from "./control";
import { date } from "./date";
import { number } from "./number";
import { text } from "./text";

export const controls: Record<string, Control> = { choice, text, number, date };
export const controlFor = (view: ControlView) => controls[view.kind] as Control;
