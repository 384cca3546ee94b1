// Typed like any text: Python reads it.
export { text as number } from "./text";
