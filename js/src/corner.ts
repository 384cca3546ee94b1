// Keeping cards and notices clear of JupyterLab's pop-ups, which rise from the bottom right.
import { scrollWithin } from "./dom";
import { isVsCode } from "./vs_code";

const POP_UPS = ".Toastify__toast-container, .jp-Notification-Center";
const GAP_PX = 8;
const FIT_EVERY_MS = 200;

/** The top left of the area that the pop-ups cover; without any, the page's bottom right. */
function covered() {
  const boxes = [...document.querySelectorAll(POP_UPS)]
    .map((popUp) => popUp.getBoundingClientRect())
    .filter(({ height }) => height);
  return {
    top: Math.min(innerHeight, ...boxes.map(({ top }) => top)),
    left: Math.min(innerWidth, ...boxes.map(({ left }) => left)),
  };
}

/** Where they would reach it, the corner steps to their left, or else ends above them. */
function fit(element: HTMLElement) {
  const { top, left } = covered();
  const { style } = element;
  const box = element.getBoundingClientRect();
  // Once it has stepped aside it stays there while it fits, so that its buttons do not move again.
  if (box.left < 0) style.right = "";
  else if (box.bottom + GAP_PX + 1 > top && box.right > left && box.width + 2 * GAP_PX <= left)
    style.right = `${innerWidth - left + GAP_PX}px`;
  const isAbovePopUps = element.getBoundingClientRect().right > left;
  style.setProperty("--ac-room", `${(isAbovePopUps ? top : innerHeight) - box.top - GAP_PX}px`);
}

/** Puts `frame` in the top right corner of the page, below those that are there already. */
export function placeInCorner(frame: Element) {
  const existing = document.querySelector(".ac-corner");
  if (existing) return existing.append(frame);
  const element = document.body.appendChild(document.createElement("div"));
  element.className = "ac-corner";
  element.append(frame);
  const timer = setInterval(() => {
    if (element.childElementCount) return fit(element);
    clearInterval(timer);
    element.remove();
  }, FIT_EVERY_MS);
}

/** Scrolls only what is inside the card, such as its table. */
function revealInCard(element: Element) {
  for (let box = element.parentElement; box?.closest(".ac-card"); box = box.parentElement)
    scrollWithin(box, element);
}

/** Scrolls a card or a part of it into sight, and above the pop-ups if there is room there. */
export function reveal(element: HTMLElement, block: ScrollLogicalPosition = "nearest") {
  // There scrollIntoView would move the outputs' frame out of step with the cells.
  if (isVsCode()) return revealInCard(element);
  const { top } = covered();
  const hasRoom = element.offsetHeight < top * 0.8;
  element.style.scrollMarginBottom = `${hasRoom ? innerHeight - top : 0}px`;
  element.scrollIntoView({ block });
}
