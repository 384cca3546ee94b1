// What a table of questions and the grid of a review share.
import { useLayoutEffect, useState } from "./shell";

const PAGE_ROWS = 10;

/** The frame in which the rows scroll under their headings. */
export const frameStyles = `
.ac-frame { border: 1px solid var(--ac-line); border-radius: 6px; scrollbar-width: thin; scrollbar-color: #8888 transparent }`;

/** How many rows down a key moves, among `count` rows; undefined if it moves along none. */
export function rowStep({ key }: KeyboardEvent, count: number) {
  const pages = { PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS };
  return { ArrowDown: 1, ArrowUp: -1, ...pages, End: count, Home: -count }[key];
}

export const withinRows = (row: number, count: number) => Math.max(0, Math.min(row, count - 1));

/** The width of an element as it changes. It is Infinity until the element has been measured. */
export function useWidth(ref: { current: HTMLElement | null }) {
  const [width, setWidth] = useState(Infinity);
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const sizes = new ResizeObserver(() => setWidth(element.offsetWidth));
    sizes.observe(element);
    return () => sizes.disconnect();
  }, []);
  return width;
}
