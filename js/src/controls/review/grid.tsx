// The rows as a grid, of which only those in view are drawn, or as one pair at a time.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid has the focus, and names its active cell
import {
  Button,
  type ComponentChildren,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../shell";
import { useWidth } from "../../tables";
import { cellId, NoteCell, type RowProps, ValueCell, VerdictCell } from "./cells";
import { onGridKey } from "./keys";
import { type Sheet, VERDICT } from "./sheet";
import { Widths } from "./widths";

const ROW_PX = 32;
const ROWS_IN_VIEW = 12;
const ROWS_BEYOND = 4;
// A list this short is drawn whole, so that a screen reader and the browser's search reach all of it.
const ROWS_DRAWN_WHOLE = 50;
// Firefox draws nothing past 17 million pixels. A longer list scrolls faster than its bar.
const TALLEST_PX = 8_000_000;

type Props = { sheet: Sheet; home: string; labelledBy: string };

function gridProps({ sheet, home, labelledBy }: Props, isCursorDrawn: boolean) {
  return {
    id: home,
    role: "grid" as const,
    tabIndex: 0,
    "aria-labelledby": labelledBy,
    "aria-describedby": `${home}-keys`,
    "aria-busy": sheet.isBusy,
    "aria-activedescendant": isCursorDrawn ? cellId(home, sheet.cursor, sheet.column) : undefined,
    onKeyDown(event: KeyboardEvent) {
      const isInBox = (event.target as Element).matches("textarea,[role=columnheader] *");
      if (!isInBox && onGridKey(event, sheet)) event.preventDefault();
    },
  };
}

function Row(props: RowProps) {
  const { sheet, row, index } = props;
  const [isCurrent, draft] = [sheet.cursor === index, sheet.draftOf(row)];
  // A key changes two rows, and the others are left as they are. A click may need to be taken back.
  return useMemo(
    () => (
      <div
        role="row"
        aria-rowindex={index + 2}
        aria-selected={isCurrent}
        data-decided={draft.verdict !== null}
      >
        {sheet.view.columns.map((_, column) => (
          <ValueCell {...props} column={column} />
        ))}
        <NoteCell {...props} />
        <VerdictCell {...props} />
      </div>
    ),
    [row, draft, isCurrent && {}],
  );
}

function Heading({ sheet, column }: { sheet: Sheet; column: number }) {
  const { name, is_number, is_editable } = sheet.view.columns[column] ?? {};
  const { sort, descending } = sheet.listing;
  const order = sort === column ? (descending ? "descending" : "ascending") : undefined;
  const next = { sort: order === "descending" ? null : column, descending: order === "ascending" };
  return (
    <div role="columnheader" aria-sort={order} data-number={is_number} data-editable={is_editable}>
      <button
        type="button"
        tabIndex={sheet.column === column ? 0 : -1}
        title={`Sort by ${name}`}
        onClick={() => sheet.list(next)}
      >
        <bdi>{name}</bdi>
      </button>
    </div>
  );
}

export function Grid(props: Props) {
  const { sheet, home } = props;
  const { count, cursor, view } = sheet;
  const ref = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [hasMore, setHasMore] = useState(false);
  const width = useWidth(ref);
  const inView = Math.min(view.count, ROWS_IN_VIEW) * ROW_PX;
  const height = Math.min(count * ROW_PX, TALLEST_PX);
  const scale = height > inView ? (count * ROW_PX - inView) / (height - inView) : 1;
  const top = Math.min(scrolled, Math.max(0, height - inView));
  const isWhole = count <= ROWS_DRAWN_WHOLE;
  const first = isWhole ? 0 : Math.max(0, Math.floor((top * scale) / ROW_PX) - ROWS_BEYOND);
  const last = isWhole ? count : Math.min(count, first + ROWS_IN_VIEW + 2 * ROWS_BEYOND);
  const [widths, setWidths] = useState<Widths>();
  const isCompact = !!widths && widths.full > width * 0.48;

  useLayoutEffect(() => {
    sheet.need(first, last);
  });
  useLayoutEffect(() => {
    if (widths || width === Infinity) return;
    // Only an element that is on the page has a font.
    const { fontSize, fontFamily } = getComputedStyle(ref.current as HTMLElement);
    if (fontSize) setWidths(new Widths(view, `${fontSize} ${fontFamily}`));
  }, [width]);
  useLayoutEffect(() => {
    if (!sheet.moves) return;
    const element = ref.current as HTMLElement;
    // After a key, the next row is in view too. After a click nothing moves from under the pointer.
    const wanted = Math.min(Math.max(top * scale, (cursor + 1) * ROW_PX - inView), cursor * ROW_PX);
    if (wanted !== top * scale) {
      element.scrollTop = wanted / scale;
      setScrolled(wanted / scale);
    }
  }, [sheet.moves]);
  useLayoutEffect(() => {
    if (sheet.column !== VERDICT)
      ref.current
        ?.querySelector("[data-active=true]")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [sheet.column]);

  const rows: ComponentChildren[] = [];
  for (let index = first; index < last; index++) {
    const row = sheet.row(index);
    if (row) widths?.add(row);
    rows.push(
      row ? (
        <Row key={index} {...{ sheet, row, index, home }} />
      ) : (
        <div key={index} class="ac-unloaded" />
      ),
    );
  }
  const style = widths?.style(isCompact);
  // The verdicts may lie over the end of a number, which must not pass for the whole of it.
  function markOverflow() {
    const { scrollWidth, scrollLeft, clientWidth } = ref.current as HTMLElement;
    setHasMore(scrollWidth - scrollLeft - clientWidth > 8);
  }
  useLayoutEffect(markOverflow, [width, style?.["--ac-least"]]);

  return (
    <div
      {...gridProps(props, cursor >= first && cursor < last && !!sheet.current)}
      class="ac-frame ac-grid"
      ref={ref}
      style={style}
      data-more={hasMore}
      aria-rowcount={count + 1}
      data-compact={isCompact}
      data-scrolls={count > ROWS_IN_VIEW}
      onScroll={({ currentTarget: { scrollTop } }) => {
        if (Math.abs(scrollTop - top) >= 1) setScrolled(scrollTop);
        markOverflow();
      }}
    >
      <div role="row" class="ac-headings" aria-rowindex={1}>
        {view.columns.map((_, column) => (
          <Heading sheet={sheet} column={column} />
        ))}
        <div role="columnheader">Note</div>
        <div role="columnheader">Verdict</div>
      </div>
      {/* The scroller is as tall as this box, whatever the rows and a scroll bar add. */}
      <div role="rowgroup" style={{ height: `${inView}px` }}>
        <div class="ac-lines" style={{ height: `${height}px` }}>
          <div style={{ translate: `0 ${top - top * scale + first * ROW_PX}px` }}>{rows}</div>
        </div>
      </div>
    </div>
  );
}

export function Pair(props: Props) {
  const { sheet, home } = props;
  const { cursor: index, current: row, count, view } = sheet;
  useLayoutEffect(() => {
    sheet.need(index, index);
  });
  const cell = row && { sheet, row, index, home };
  const differs = (columns: number[]) => !!row?.pieces[view.columns[columns[0] ?? 0]?.name ?? ""];
  return (
    <div class="ac-pair">
      <div class="ac-pair-bar">
        <b>
          {row
            ? `Pair ${(index + 1).toLocaleString("en")} of ${count.toLocaleString("en")}`
            : "No pair"}
        </b>
        {row && view.columns[0]?.name !== "#" && <bdi class="ac-caption">{row.name}</bdi>}
        <Button text="Previous" held={index === 0} onClick={() => sheet.moveTo(index - 1)} />
        <Button text="Next" held={index >= count - 1} onClick={() => sheet.moveTo(index + 1)} />
      </div>
      <div {...gridProps(props, !!row && sheet.column !== 0)} class="ac-frame ac-pair-grid">
        <div role="row" class="ac-headings">
          {["Field", ...view.sides].map((side) => (
            <div role="columnheader">{side}</div>
          ))}
        </div>
        {cell &&
          view.fields.map(({ name, columns }) => (
            <div role="row" data-differs={differs(columns)}>
              <div role="rowheader">
                <bdi>{name}</bdi>
                {differs(columns) && (
                  <span role="img" aria-label="differs">
                    ≠
                  </span>
                )}
              </div>
              {columns.map((column) => (
                <ValueCell {...cell} column={column} span={columns.length === 1 ? 2 : undefined} />
              ))}
            </div>
          ))}
        {cell && (
          <div role="row" class="ac-pair-end" aria-selected>
            <VerdictCell {...cell} />
            <NoteCell {...cell} />
          </div>
        )}
      </div>
    </div>
  );
}
