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
export function rendered(name: string, html: string): HTMLElement {
  const element = h("div", `${name} ac-text`);
  element.dir = "auto";
  element.innerHTML = html;
  return element;
}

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

export function setText(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

/** Unique on the page, though each widget may run its own copy of this module. */
export const uniqueId = () => `ac${Math.random().toString(36).slice(2)}`;

/** A text box that grows with its text, and the way to put a draft's text into it. */
export function textBox(label: string, onText: (text: string) => void) {
  const box = set(h("textarea", "input"), { "aria-label": label, rows: "1", dir: "auto" });
  const grow = () => {
    if (CSS.supports("field-sizing", "content")) return;
    box.style.height = "auto";
    if (box.scrollHeight) box.style.height = `${box.scrollHeight}px`;
  };
  box.oninput = () => onText(box.value);
  box.onfocus = grow;
  const show = (text: string) => {
    // Assigning the same text would still wipe the browser's undo history.
    if (box.value !== text) box.value = text;
    if (box.isConnected) grow();
  };
  return { box, show };
}
