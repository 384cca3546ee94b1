// The keys of the grid. They act only while the grid has the focus, and never in a box.
import { isCommand, isModifier, makesCharacter, type RowView } from "../../shell";
import { rowStep } from "../../tables";
import { NOTE, type Sheet, VERDICT } from "./sheet";

const TYPING_PAUSE_MS = 1000;

/** The columns that the cursor moves through, in the order in which they are drawn. */
export function columnsOf({ view, showsPairs }: Sheet) {
  const own = showsPairs ? view.fields.flatMap(({ columns }) => columns) : view.columns.keys();
  return showsPairs ? [...own, VERDICT, NOTE] : [...own, NOTE, VERDICT];
}

/** The letter or digit of a key. On a Cyrillic keyboard, the Latin one in its place. */
function characterOf({ key, code }: KeyboardEvent) {
  const isOtherScript = /^(?!\p{sc=Latin})\p{L}$/u.test(key);
  return (isOtherScript ? code.replace("Key", "") : key).toUpperCase();
}

export function decideAndGoOn(sheet: Sheet, verdict: number) {
  if (sheet.decide(verdict)) sheet.moveTo(sheet.cursor + 1);
}

export function onUndoKey(event: KeyboardEvent, sheet: Sheet) {
  const key = isCommand(event) && characterOf(event);
  if (key === "Z" && !event.shiftKey) sheet.undo();
  else if (key === "Z" || key === "Y") sheet.redo();
  else return false;
  return true;
}

function onMoveKey(event: KeyboardEvent, sheet: Sheet) {
  const rows = rowStep(event, sheet.count);
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (rows) sheet.moveTo(sheet.cursor + rows);
  else if (across) {
    const columns = columnsOf(sheet);
    sheet.moveTo(sheet.cursor, columns[columns.indexOf(sheet.column) + across]);
  } else return false;
  return true;
}

/** Last time's badge stays beside the same verdict, while it has edits or a note to add. */
export function hasBadge(sheet: Sheet, row?: RowView) {
  if (!row) return false;
  const [{ verdict }, { edits, note }] = [sheet.draftOf(row), sheet.lacking(row)];
  if (verdict === null) return (row.offer?.verdict ?? row.suggestion) !== null;
  return verdict === row.offer?.verdict && (edits.length > 0 || note !== "");
}

/** All that the row's badge would bring back from last time, or "". */
export function lastTime(sheet: Sheet, row: RowView) {
  if (!row.offer || !hasBadge(sheet, row)) return "";
  const { edits, note } = sheet.lacking(row);
  const parts = [
    `Last time: ${sheet.view.labels[row.offer.verdict as number]}`,
    ...edits.map(([name, text]) => `${name} = ${text || "null"}`),
    note && `“${note}”`,
  ];
  return parts.filter(Boolean).join("; ");
}

/**
 * A verdict's key decides at once, and a space takes the badge. Any other character shows that the
 * person is writing words, so all the keys since their last pause become a note instead.
 */
function onCharacter(event: KeyboardEvent, sheet: Sheet) {
  const { key, timeStamp } = event;
  const { cursor, current, sum, view } = sheet;
  const verdict = view.keys.indexOf(characterOf(event));
  if (!sheet.keyRun || timeStamp - sheet.keyRun.lastAt > TYPING_PAUSE_MS)
    sheet.keyRun = { text: "", isText: false, lastAt: 0, cursor, gained: sum.gained, rows: {} };
  const run = sheet.keyRun;
  run.text += key;
  run.lastAt = timeStamp;
  run.isText ||= verdict < 0 && key !== " ";
  if (run.isText) return sheet.turnIntoNote(run);
  if (current) run.rows[current.position] ??= sheet.draftOf(current);
  if (verdict >= 0) decideAndGoOn(sheet, verdict);
  else if (hasBadge(sheet, current) && sheet.takeBadge()) sheet.moveTo(cursor + 1);
}

/** Returns whether the key is used up. */
export function onGridKey(event: KeyboardEvent, sheet: Sheet) {
  const { key } = event;
  const { keys } = sheet.view;
  if (!(makesCharacter(event) || isModifier(event))) sheet.keyRun = undefined;
  if (onUndoKey(event, sheet)) return true;
  if (event.altKey || event.isComposing || (isCommand(event) && !/^(Home|End)$/.test(key)))
    return false;
  if (onMoveKey(event, sheet)) return true;
  if (key === "Escape" && sheet.opened) sheet.close();
  else if (key === "Backspace" || key === "Delete") sheet.decide(null);
  else if (key === "Enter" || key === "F2") {
    if (event.repeat) return true;
    // Beside radios there is nothing to open, so Enter writes the row's note.
    if (sheet.column === VERDICT && keys.length) sheet.column = NOTE;
    if (sheet.opened) sheet.close();
    else sheet.open();
  } else if (key.length > 1) return false;
  // A key that is held down would decide rows that nobody has read.
  else if (event.repeat) return true;
  else if (keys.length || key === " ") onCharacter(event, sheet);
  else {
    sheet.column = VERDICT;
    sheet.open(key);
  }
  return true;
}
