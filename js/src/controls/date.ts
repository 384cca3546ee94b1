// Typed like any text: Python reads it.
export { text as date } from "./text";
