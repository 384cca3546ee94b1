type Child = Node | string | false | undefined;

/** An element with the class `ac-<name>`. String children are text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = `ac-${name}`;
  element.append(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** For the `*_html` fields alone: Python has made those safe. */
export const rendered = (name: string, innerHTML: string): HTMLElement =>
  Object.assign(h("div", `${name} ac-text`), { dir: "auto", innerHTML });

export function button(name: string, label: string, onclick: (event: MouseEvent) => void) {
  return Object.assign(h("button", name, label), { type: "button", onclick });
}

/** Sets only what differs, and removes what is false, so that nothing is touched in vain. */
export function set<E extends Element>(element: E, values: Record<string, string | boolean>): E {
  for (const [name, value] of Object.entries(values)) {
    if (value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  return element;
}

/** Once a page. In marimo's shadow root, which the page's styles do not reach, once a card. */
export function addStyles(css: string, to: Element) {
  const home = to.getRootNode() instanceof ShadowRoot ? to : document.head;
  for (const sheet of home.querySelectorAll(".ac-css")) if (sheet.textContent === css) return;
  home.append(h("style", "css", css));
}

export function setText(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

/** Unique on the page, though each widget may run its own copy of this module. */
export const uniqueId = () => `ac${Math.random().toString(36).slice(2)}`;

/** For screen readers alone. Its style is inline, since it may outlive the card's stylesheet. */
export const liveRegion = () =>
  set(h("div", "announcer"), {
    role: "status",
    style: "position:absolute;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)",
  });

/** Screen readers announce a change to a live region, not the text that it was born with. */
export const ANNOUNCE_DELAY_MS = 100;

/** Moves the focus `step` places on from `from`, around the ends. Returns where it went, or -1. */
export function moveAmong(elements: HTMLElement[], from: HTMLElement, step: number) {
  const at = elements.indexOf(from);
  const to = at < 0 ? at : (at + step + elements.length) % elements.length;
  elements[to]?.focus();
  return to;
}
