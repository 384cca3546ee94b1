// Who gets the focus. A card never takes it from anything that the person chose to be in,
// since keys meant for the notebook would become an answer.

const HANDED_BACK = "data-askcard-handed-back";

export const hasFocus = (root: Element) =>
  root.contains((root.getRootNode() as Document | ShadowRoot).activeElement);

/** Back to the notebook. With `mayReturn`, a card that follows at once can take the focus again. */
export function leave(root: HTMLElement, mayReturn = false) {
  const cell = root.closest<HTMLElement>(".jp-Cell");
  if (!cell) return (root.getRootNode() as Document).querySelector<HTMLElement>(":focus")?.blur();
  cell.focus({ preventScroll: true });
  if (!mayReturn) return;
  cell.setAttribute(HANDED_BACK, "");
  for (const type of ["blur", "keydown", "pointerdown"]) {
    cell.addEventListener(type, () => cell.removeAttribute(HANDED_BACK), { once: true });
  }
}

export const focusIsFree = () => document.activeElement?.hasAttribute(HANDED_BACK) === true;
