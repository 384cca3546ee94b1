// Tells the stylesheet which scrollers overflow, and which have more below. No size depends on it.
import { set } from "./dom";

function mark(scroller: Element) {
  const overflow = scroller.scrollHeight - scroller.clientHeight;
  set(scroller, { "data-scrolls": overflow > 1, "data-more": overflow - scroller.scrollTop > 1 });
}

/** Returns the way to stop watching. */
export function watchScrollers(root: HTMLElement) {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) mark(target);
  });
  for (const scroller of root.querySelectorAll<HTMLElement>(".ac-body,.ac-options,.ac-preview")) {
    observer.observe(scroller);
    scroller.onscroll = () => mark(scroller);
  }
  return () => observer.disconnect();
}
