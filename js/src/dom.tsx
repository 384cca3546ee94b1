import type { ButtonHTMLAttributes, HTMLAttributes, Ref, RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

type HtmlProps = {
  name: string;
  html: string;
  box?: Ref<HTMLDivElement>;
} & HTMLAttributes<HTMLDivElement>;

/** For the `*_html` fields alone: Python has made those safe. */
export const Html = ({ name, html, box, ...rest }: HtmlProps) => (
  <div
    ref={box}
    class={`ac-${name} ac-text`}
    dir="auto"
    dangerouslySetInnerHTML={{ __html: html }}
    {...rest}
  />
);

/** The words of a `*_html` field, for an attribute, a chip or a name. */
export function textOf(html: string) {
  if (!/[<&]/.test(html)) return html;
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.textContent;
}

type ButtonProps = {
  text: string;
  look?: string;
  held?: boolean;
} & ButtonHTMLAttributes<HTMLButtonElement>;

/** A held button does nothing, but keeps the focus, as a disabled one would not. */
export const Button = ({ text, look = "button", held, onClick, ...rest }: ButtonProps) => (
  <button
    type="button"
    class={`ac-${look}`}
    aria-disabled={held}
    onClick={held ? undefined : onClick}
    {...rest}
  >
    {text}
  </button>
);

/** Once a page. In marimo's shadow root, which the page's styles do not reach, once a card. */
export function addStyles(css: string, to: Element) {
  const home = to.getRootNode() instanceof ShadowRoot ? to : document.head;
  for (const sheet of home.querySelectorAll(".ac-css")) if (sheet.textContent === css) return;
  const sheet = document.createElement("style");
  home.append(Object.assign(sheet, { className: "ac-css", textContent: css }));
}

export const uniqueId = () => `ac${Math.random().toString(36).slice(2)}`;

/** Moves the focus `step` places on from `from`, around the ends. Returns where it went, or -1. */
export function moveAmong(elements: HTMLElement[], from: HTMLElement, step: number) {
  const at = elements.indexOf(from);
  const to = at < 0 ? at : (at + step + elements.length) % elements.length;
  elements[to]?.focus();
  return to;
}

/** Scrolls `frame`, and nothing around it, until `element` is in its sight. */
export function scrollWithin(frame: Element, element: Element) {
  const [outer, inner] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  frame.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

function markOverflow({ target }: { target: unknown }) {
  const element = target as Element;
  const overflow = element.scrollHeight - element.clientHeight;
  element.toggleAttribute("data-scrolls", overflow > 1);
  element.toggleAttribute("data-more", overflow - element.scrollTop > 1);
}

const sizes = new ResizeObserver((entries) => entries.forEach(markOverflow));

/** A ref that tells the stylesheet whether its element overflows, and has more below. */
export function scroller(element: HTMLElement | null) {
  if (!element) return;
  sizes.observe(element);
  element.addEventListener("scroll", markOverflow);
  return () => sizes.unobserve(element);
}

export function useScroller<E extends HTMLElement>(ref: RefObject<E | null>) {
  useLayoutEffect(() => scroller(ref.current), []);
  return ref;
}
