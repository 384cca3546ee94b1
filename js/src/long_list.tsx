// A long list of which only the rows in sight are in the page. A row may be of any height.
import { type ComponentChildren, useLayoutEffect, useMemo, useRef, useState } from "./shell";

const ROW_PX = 28;
// Half a row shows that there is more.
export const SIGHT_PX = 9.5 * ROW_PX;
const MARGIN_PX = 2 * ROW_PX;

interface Props {
  /** What is listed, as positions among `count`. */
  listed: number[];
  count: number;
  /** The place in `listed` of a row that stays in the page, so that it can keep the focus. */
  kept: number;
  draw(position: number, place: number): ComponentChildren;
}

export function LongList({ listed, count, kept, draw }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const heights = useMemo(() => new Float32Array(count).fill(ROW_PX), [count]);
  const [measured, setMeasured] = useState(0);
  const [scrolled, setScrolled] = useState({ listed, top: 0 });
  const top = scrolled.listed === listed ? scrolled.top : 0;
  const tops = useMemo(() => {
    const sums = new Float64Array(listed.length + 1);
    for (let place = 0; place < listed.length; place++)
      sums[place + 1] = (sums[place] as number) + (heights[listed[place] as number] as number);
    return sums;
  }, [listed, measured]);

  const places = new Set(kept < listed.length ? [kept] : []);
  const first = Math.max(tops.findIndex((y) => y > top - MARGIN_PX) - 1, 0);
  for (let place = first; place < listed.length; place++) {
    if ((tops[place] as number) > top + SIGHT_PX + MARGIN_PX) break;
    places.add(place);
  }

  // Told after layout, so that typing never forces one.
  const sizes = useMemo(
    () =>
      new ResizeObserver((entries) => {
        for (const { target, contentRect } of entries) {
          const position = Number((target as HTMLElement).dataset.position);
          if (!contentRect.height || Math.abs(contentRect.height - (heights[position] ?? 0)) < 0.5)
            continue;
          heights[position] = contentRect.height;
          setMeasured((times) => times + 1);
        }
      }),
    [],
  );
  const measure = useMemo(
    () => (row: HTMLElement | null) => {
      if (!row) return;
      sizes.observe(row);
      return () => sizes.unobserve(row);
    },
    [],
  );
  useLayoutEffect(() => {
    if (scrolled.top && frame.current) frame.current.scrollTop = 0;
  }, [listed]);

  return (
    <div
      class="ac-rows"
      ref={frame}
      onScroll={({ currentTarget }) => setScrolled({ listed, top: currentTarget.scrollTop })}
    >
      <div style={{ height: `${tops[listed.length]}px` }}>
        {[...places]
          .sort((a, b) => a - b)
          .map((place) => {
            const position = listed[place] as number;
            return (
              <div
                key={position}
                ref={measure}
                data-position={position}
                style={{ top: `${tops[place]}px` }}
              >
                {draw(position, place)}
              </div>
            );
          })}
      </div>
    </div>
  );
}
