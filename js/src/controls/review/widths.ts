// How wide the grid's columns are. They are measured in the card's own font, and only ever grow.
import type { ReviewView, RowView } from "../../shell";

const WIDEST_PX = 300;
// A column of long text gives up room, down to this, before the grid scrolls sideways.
const LONG_TEXT_PX = 140;
const NOTE_PX = 64;
const PADDING_PX = 22;
const LABELS_MEASURED = 200;

export class Widths {
  /** Of the verdicts: with their names and badges, and in a narrow grid. */
  readonly full: number;
  readonly bare: number;
  #picker: number;
  #columns: number[];
  #measured = new WeakSet<RowView>();
  #pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

  constructor(
    readonly view: ReviewView,
    font: string,
  ) {
    this.#pen.font = `600 ${font}`;
    this.#columns = view.columns.map(
      ({ name, is_editable }) => this.#of(name) + (is_editable ? 22 : 8),
    );
    this.#pen.font = font;
    const labels = view.labels
      .slice(0, LABELS_MEASURED)
      .map((text) => Math.min(this.#of(text), 170));
    const longest = Math.max(...labels);
    const hasBadges = view.has_suggestions || view.offered > 0;
    const words = view.offered ? "Last time:  + edits" : "Suggested: ";
    const badge = hasBadges ? 0.85 * (this.#of(words) + Math.min(longest, 130)) + 24 : 0;
    const radios = labels.reduce((sum, px) => sum + px + 39, 14);
    this.#picker = Math.ceil(longest + 36);
    this.full = Math.ceil((view.keys.length ? radios : this.#picker + 20) + badge);
    this.bare = view.keys.length ? Math.max(72, 30 * labels.length + 12) : 140;
  }

  add(row: RowView) {
    if (this.#measured.has(row)) return;
    this.#measured.add(row);
    row.cells.forEach((text, at) => {
      // Figures are drawn equally wide, and an edit is bold.
      const px = this.#of((text ?? "null").slice(0, 60).replace(/\d/g, "0"));
      const room = this.view.columns[at]?.is_editable ? px * 1.15 : px;
      this.#columns[at] = Math.max(this.#columns[at] ?? 0, room);
    });
  }

  style(isCompact: boolean) {
    const verdicts = isCompact ? this.bare : this.full;
    const wanted = this.#columns.map((px) => Math.min(Math.ceil(px) + PADDING_PX, WIDEST_PX));
    const least = wanted.map((px, at) =>
      px > 1.4 * LONG_TEXT_PX && !this.view.columns[at]?.is_number ? LONG_TEXT_PX : px,
    );
    const tracks = wanted.map((px, at) => `minmax(${least[at]}px, ${px}fr)`);
    return {
      "--ac-tracks": `${tracks.join(" ")} minmax(${NOTE_PX}px, 160fr) ${verdicts}px`,
      "--ac-picker": `${this.#picker}px`,
      "--ac-least": `${least.reduce((sum, px) => sum + px, NOTE_PX + verdicts)}px`,
      scrollPaddingInline: `${isCompact ? 0 : least[0]}px ${verdicts}px`,
    };
  }

  #of(text: string) {
    return this.#pen.measureText(text).width;
  }
}
