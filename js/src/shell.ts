// The bundle that every card carries, and all that a part in parts.json may import from it.
export type { ComponentChildren } from "preact";
export * from "preact/hooks";
export * from "preact/jsx-runtime";
export { controlFor } from "./controls";
export * from "./controls/choice";
export type * from "./controls/control";
export * from "./controls/text";
export * from "./dom";
export * from "./keys";
export { WithPreview } from "./preview";
export type * from "./protocol";
export * from "./question";
export type { Store } from "./store";
export * from "./stored";
export * from "./textbox";
export { connect } from "./widget";
