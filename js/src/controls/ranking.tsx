// The picks of an ordered choice, with their places. They move by dragging, by buttons and by keys.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { UNSEEN } from "../attention";
import type { ChoiceState, ChoiceView } from "../protocol";
import type { ControlProps } from "./control";

const ROW_PX = 30;
const ROWS_IN_SIGHT = 6;
const MOST_ROWS = 200;
const MOVES: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

type Props = ControlProps<ChoiceView, ChoiceState>;

/** The place of a picked option, for its own row. */
export function Place({
  view,
  state,
  position,
}: Pick<Props, "view" | "state"> & { position: number }) {
  const place = view.ordered ? state.picks.indexOf(position) + 1 : 0;
  return place ? (
    <span class="ac-place" aria-hidden>
      {place}
    </span>
  ) : null;
}

export function Ranking(props: Props & { count: number; nameOf(position: number): string }) {
  const {
    state: { picks },
    edit,
    count,
    nameOf,
  } = props;
  const list = useRef<HTMLOListElement>(null);
  const [dragged, setDragged] = useState<number>();
  const [announcement, setAnnouncement] = useState("");
  // A row that is moved in the page loses the focus.
  const focused = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    focused.current?.focus();
    focused.current = null;
  });

  function move(position: number, wanted: number) {
    const place = Math.max(0, Math.min(wanted, picks.length - 1, MOST_ROWS - 1));
    if (picks[place] === position) return;
    focused.current = list.current?.querySelector(":focus") ?? null;
    edit({ picks: picks.filter((pick) => pick !== position).toSpliced(place, 0, position) });
    setAnnouncement(`${nameOf(position)}: place ${place + 1} of ${picks.length}`);
  }

  function onPointerDown(
    { target, pointerId, pointerType, button }: PointerEvent,
    position: number,
  ) {
    // A finger scrolls the list, except on a row's number.
    const isGrip = pointerType !== "touch" || (target as Element).matches(".ac-place");
    if (button || !isGrip || (target as Element).closest("button")) return;
    list.current?.setPointerCapture(pointerId);
    setDragged(position);
  }

  function onPointerMove({ clientY }: PointerEvent) {
    if (dragged === undefined || !list.current) return;
    const top = list.current.getBoundingClientRect().top - list.current.scrollTop;
    const place = Math.floor((clientY - top) / ROW_PX);
    move(dragged, place);
    list.current.children[place]?.scrollIntoView({ block: "nearest" });
  }

  const rows = picks.slice(0, MOST_ROWS).map((position, place) => {
    const name = nameOf(position);
    function onKeyDown(event: KeyboardEvent) {
      const step = MOVES[event.key];
      if (!step) return;
      event.preventDefault();
      move(position, place + step);
    }
    const mover = (way: string, step: number, sign: string) => (
      <button
        type="button"
        aria-label={`Move ${name} ${way}`}
        aria-disabled={picks[place + step] === undefined}
        onClick={() => move(position, place + step)}
        onKeyDown={onKeyDown}
      >
        {sign}
      </button>
    );
    return (
      <li
        key={position}
        data-dragged={position === dragged}
        onPointerDown={(event) => onPointerDown(event, position)}
      >
        <span class="ac-place">{place + 1}</span>
        <bdi title={name}>{name}</bdi>
        {mover("up", -1, "↑")}
        {mover("down", 1, "↓")}
      </li>
    );
  });
  const more = picks.length - rows.length;
  return (
    <div class="ac-ranking">
      <div class="ac-caption">
        {picks.length
          ? "Your order. Drag a row, or use its arrows"
          : "Pick the most important first"}
        {more > 0 && `. ${more.toLocaleString("en")} more follow as you picked them`}
      </div>
      <ol
        ref={list}
        aria-label="Your order"
        // It has its full height from the start, so that Submit stays where it is.
        style={{ height: `${Math.min(count, ROWS_IN_SIGHT) * ROW_PX}px` }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => setDragged(undefined)}
      >
        {rows}
      </ol>
      <div role="status" style={UNSEEN}>
        {announcement}
      </div>
    </div>
  );
}
