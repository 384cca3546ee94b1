// Loads the controls and layouts that only some cards bring. A part is named like "layouts/form".
import { controlFor, controls } from "./controls";
import { layoutNamed, layouts } from "./layouts";
import { importText } from "./modules";
import type { Rules } from "./rules";

type Part = { styles?: string };

function placeOf(part: string): [family: Record<string, Part>, name: string] {
  const [family, name = ""] = part.split("/");
  return [family === "controls" ? controls : layouts, name];
}

export const rules: Rules = { controlFor, layoutNamed };

export const hasParts = (sources: object) =>
  Object.keys(sources)
    .map(placeOf)
    .every(([family, name]) => name in family);

export const partStyles = () =>
  [...Object.values(controls), ...Object.values(layouts)].flatMap((part) => part.styles ?? []);

export async function loadParts(sources: Record<string, string>) {
  for (const [part, source] of Object.entries(sources)) {
    const [family, name] = placeOf(part);
    const linked = source.replaceAll("askcard:shell", import.meta.url);
    family[name] = (await importText<{ default: Part }>(linked)).default;
  }
}
