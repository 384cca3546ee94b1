// The layouts, by name. Those in parts.json join them once a card has brought their script.
import type { Layout } from "../question";
import { pages } from "./pages";

export const layouts: Record<string, Layout> = { pages };
export const layoutNamed = (name: string) => layouts[name] as Layout;
