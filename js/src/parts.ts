// The controls and layouts. Those in parts.json join them once a card has brought their script.
import { choice } from "./controls/choice";
import type { Control } from "./controls/control";
import { date } from "./controls/date";
import { number } from "./controls/number";
import { text } from "./controls/text";
import { pages } from "./layouts/pages";
import { importText } from "./modules";
import type { Layout } from "./question";

const parts: Record<string, Control | Layout> = {
  "controls/choice": choice,
  "controls/text": text,
  "controls/number": number,
  "controls/date": date,
  "layouts/pages": pages,
};

export const controlFor = (view: { kind: string }) => parts[`controls/${view.kind}`] as Control;
export const layoutNamed = (name: string) => parts[`layouts/${name}`] as Layout;
export const hasParts = (sources: object) => Object.keys(sources).every((name) => name in parts);
export const partStyles = () => Object.values(parts).flatMap((part) => part.styles ?? []);

export async function loadParts(sources: Record<string, string>) {
  for (const [name, source] of Object.entries(sources)) {
    const linked = source.replaceAll("askcard:shell", import.meta.url);
    parts[name] = (await importText<{ default: Control | Layout }>(linked)).default;
  }
}
