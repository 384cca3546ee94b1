// Finds the options that typed text names in full, and those whose name it is a part of.

const COMMA = /[,，、]/;

/** The text without differences of case and spacing. */
const lowered = (text: string) => text.normalize("NFC").toLowerCase().trim().replace(/\s+/g, " ");

/** The text without differences of accents, character width, apostrophes or a closing full stop. */
export const folded = (text: string) =>
  lowered(text.normalize("NFKD").replace(/[\u0300-\u036f]/g, ""))
    .replaceAll("’", "'")
    .replace(/(?<=\p{L})[.。]$/u, "");

function positionsByKey(keys: string[]) {
  const positions = new Map<string, number[]>();
  keys.forEach((key, position) => {
    if (positions.has(key)) positions.get(key)?.push(position);
    else if (key) positions.set(key, [position]);
  });
  return positions;
}

export class Names {
  readonly names: string[];
  readonly #keys: string[];
  readonly #searched: string[];
  readonly #byName: Map<string, number[]>;
  readonly #byMarker: Map<string, number[]>;
  readonly #mostCommas: number;

  /** `markers` and `descriptions` are by position, and may have gaps. */
  constructor(names: string[], markers: string[], descriptions: string[] = []) {
    this.names = names;
    this.#keys = names.map(folded);
    this.#searched = this.#keys.map((key, at) =>
      descriptions[at] ? `${key} ${folded(descriptions[at])}` : key,
    );
    this.#byName = positionsByKey(this.#keys);
    this.#byMarker = positionsByKey(markers.map((marker) => lowered(marker.normalize("NFKC"))));
    this.#mostCommas = names.reduce(
      (most, name) => Math.max(most, name.split(COMMA).length - 1),
      0,
    );
  }

  /** The one option whose whole name, or else marker, is `text`. */
  find(text: string): number | undefined {
    const namesakes = this.#byName.get(folded(text));
    const found = namesakes ?? this.#byMarker.get(lowered(text.normalize("NFKC"))) ?? [];
    const spelt = (form: (text: string) => string) =>
      found.filter((position) => form(this.names[position] as string) === form(text));
    // Among names that differ only in accents or case, the spelling has to decide.
    return [found, spelt(lowered), spelt((name) => name.trim())].find((s) => s.length === 1)?.[0];
  }

  /** The options named at the start of a list with commas, and the `rest` that names none. */
  findList(text: string) {
    const parts = text.split(COMMA);
    const named = new Set<number>();
    let start = 0;
    // A name may hold commas itself. The longest wins.
    let end = Math.min(parts.length, this.#mostCommas + 1);
    while (start < end) {
      const position = this.find(parts.slice(start, end).join(","));
      if (position === undefined) end--;
      else {
        named.add(position);
        start = end;
        end = Math.min(parts.length, start + this.#mostCommas + 1);
      }
    }
    return { named: [...named], rest: parts.slice(start).join(",").trimStart() };
  }

  /** The options whose name or description holds every word of `text`. */
  holding(text: string) {
    const words = folded(text).split(" ");
    const found: number[] = [];
    this.#searched.forEach((searched, position) => {
      if (words.every((word) => searched.includes(word))) found.push(position);
    });
    return found;
  }

  /** The options whose name starts with `text`. */
  startingWith(text: string) {
    const start = folded(text);
    return this.#keys.flatMap((key, position) => (key.startsWith(start) ? position : []));
  }
}
