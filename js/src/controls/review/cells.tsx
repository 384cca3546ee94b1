// The cells of a row, for the grid and for a pair alike. What is in them is only ever text.
import { type ColumnView, isCommand, type RowView, useLayoutEffect, useRef } from "../../shell";
import { hasBadge, lastTime } from "./keys";
import { NOTE, type Sheet, VERDICT } from "./sheet";

/** `home` is the id of the grid element, which holds the focus for all of its cells. */
export type RowProps = { sheet: Sheet; row: RowView; index: number; home: string };

export const cellId = (home: string, index: number, column: number) => `${home}-${index}-${column}`;

export function focusGrid(from: Element) {
  const grid = from.closest(".ac-sheet")?.querySelector<HTMLElement>("[role=grid]");
  grid?.focus({ preventScroll: true });
}

function cellProps({ sheet, index, home }: RowProps, column: number) {
  const isActive = sheet.cursor === index && sheet.column === column;
  return {
    id: cellId(home, index, column),
    role: column === 0 ? ("rowheader" as const) : ("gridcell" as const),
    "data-active": isActive,
    onClick({ target, currentTarget }: MouseEvent) {
      const element = target as HTMLElement;
      if (element.closest("textarea,label,button")) return;
      const isCut = [...(currentTarget as Element).children].some(
        (e) => e.scrollWidth > e.clientWidth,
      );
      const isBox = column === NOTE || sheet.view.columns[column]?.is_editable;
      sheet.moveTo(index, column);
      if (isBox || (isCut && column !== VERDICT)) sheet.open();
      sheet.isJustClicked = !!isBox;
    },
  };
}

function Box({ sheet, text, name }: { sheet: Sheet; text: string; name: string }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    ref.current?.focus({ preventScroll: true });
    if (sheet.column === NOTE) ref.current?.setSelectionRange(text.length, text.length);
    else ref.current?.select();
  }, []);
  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === "Enter" && !event.shiftKey;
    // The click was to select the cell, and this Enter is to edit it.
    const isOpening = isEnter && sheet.isJustClicked && !isCommand(event);
    sheet.isJustClicked = false;
    if (isOpening) return event.preventDefault();
    if (event.isComposing || !(isEnter || event.key === "Escape" || event.key === "Tab")) return;
    if (event.key === "Escape") sheet.cancel();
    if (!isCommand(event)) event.preventDefault();
    focusGrid(event.target as Element);
  }
  return (
    <textarea
      class="ac-cell-box"
      ref={ref}
      rows={1}
      dir="auto"
      aria-label={name}
      value={text}
      onInput={({ currentTarget }) => sheet.type(currentTarget.value)}
      onKeyDown={onKeyDown}
      // The box stays open while the person looks something up in another window.
      onBlur={() => document.hasFocus() && sheet.opened === "box" && sheet.close()}
    />
  );
}

/** White space that a reader would miss: at an end, doubled, or other than a plain space. */
const ODD_SPACE = /(^ +| +$| {2,}|(?:[^\S ]|\u200b)+)/;

const withSpacesMarked = (text: string) =>
  text
    .split(ODD_SPACE)
    .map((piece, at) => (at % 2 ? <span class="ac-space">{piece}</span> : piece));

export function ValueCell(props: RowProps & { column: number; span?: number }) {
  const { sheet, row, column, span } = props;
  const { name, is_number, is_editable } = sheet.view.columns[column] as ColumnView;
  const cell = cellProps(props, column);
  const { edits } = sheet.draftOf(row);
  const edit = is_editable && Object.hasOwn(edits, name) ? edits[name] : undefined;
  const [original, problem] = [row.cells[column] ?? null, edit !== undefined && row.problems[name]];
  const text = edit === undefined ? original : edit.trim() ? (row.readings[name] ?? edit) : null;
  const pieces = sheet.showsPairs && edit === undefined && text !== null && row.pieces[name];
  return (
    <div
      {...cell}
      class="ac-value"
      aria-colspan={span}
      aria-readonly={!is_editable}
      aria-invalid={!!problem || undefined}
      data-number={is_number}
      data-edited={edit !== undefined}
      title={problem || (edit === undefined ? undefined : `Edited. It was ${original ?? "null"}`)}
    >
      <bdi class={text === null ? "ac-null" : undefined}>
        {pieces
          ? pieces.map((piece, at) => (at % 2 ? piece && <mark>{piece}</mark> : piece))
          : withSpacesMarked(text ?? "null")}
      </bdi>
      {cell["data-active"] && sheet.opened === "box" && (
        <Box
          sheet={sheet}
          text={edit ?? row.originals[name] ?? ""}
          name={`${name} of row ${row.name}`}
        />
      )}
    </div>
  );
}

export function NoteCell(props: RowProps) {
  const { sheet, row } = props;
  const [cell, { note }] = [cellProps(props, NOTE), sheet.draftOf(row)];
  return (
    <div {...cell} class="ac-value ac-row-note" data-empty={!note} title={note || undefined}>
      <bdi>{note}</bdi>
      {cell["data-active"] && sheet.opened === "box" && (
        <Box sheet={sheet} text={note} name={`Note on row ${row.name}`} />
      )}
    </div>
  );
}

export function VerdictCell(props: RowProps) {
  const { sheet, row, index, home } = props;
  const { labels, keys, descriptions } = sheet.view;
  const { verdict } = sheet.draftOf(row);
  const offered = row.offer?.verdict ?? null;
  const badge = hasBadge(sheet, row) ? (offered ?? row.suggestion) : null;
  const source = offered === null ? "Suggested" : "Last time";
  const { edits, note } = sheet.lacking(row);
  const more = edits.length ? " + edits" : note && " + note";

  function act(event: MouseEvent, action: () => void) {
    focusGrid(event.target as Element);
    sheet.moveTo(index, VERDICT);
    action();
  }
  // A second click takes the verdict back, but the second half of a double click does not.
  const pick = (event: MouseEvent, at: number) =>
    act(event, () => (at !== verdict ? sheet.decide(at) : event.detail < 2 && sheet.decide(null)));

  return (
    <div {...cellProps(props, VERDICT)} class="ac-verdicts">
      {keys.map((key, at) => (
        <label class="ac-verdict" title={descriptions[at] ?? labels[at]} data-badged={badge === at}>
          <input
            type="radio"
            name={`${home}-${index}`}
            tabIndex={-1}
            checked={verdict === at}
            aria-label={labels[at]}
            onClick={(event) => pick(event, at)}
          />
          <kbd aria-hidden>{key}</kbd>
          <bdi aria-hidden>{labels[at]}</bdi>
        </label>
      ))}
      {!keys.length && (
        <button
          type="button"
          class="ac-picked"
          tabIndex={-1}
          aria-haspopup="dialog"
          data-empty={verdict === null}
          onClick={(event) => act(event, () => sheet.open())}
        >
          <bdi>{verdict === null ? "Pick" : labels[verdict]}</bdi>
        </button>
      )}
      {badge !== null && (
        <button
          type="button"
          class="ac-badge"
          tabIndex={-1}
          data-offered={offered !== null}
          title={lastTime(sheet, row) || `${source}: ${labels[badge]}`}
          onClick={(event) => act(event, () => sheet.takeBadge())}
        >
          {`${source}: ${labels[badge]}${more}`}
        </button>
      )}
    </div>
  );
}
