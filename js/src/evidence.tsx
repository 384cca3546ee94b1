// The caller's own objects as Python drew them. Here figures get a button, and charts a renderer.
import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Html } from "./dom";
import { attach, dispose, type MimeData, type Renderers } from "./lab";

type Props = ComponentProps<typeof Html> & { charts?: MimeData[]; renderers?: Renderers };

// Height by width. A confusion matrix, with its title, is below this.
const TALL = 1.3;

function button(text: string, onclick: () => void) {
  const properties = { type: "button", className: "ac-button", textContent: text, onclick };
  return Object.assign(document.createElement("button"), properties);
}

/** Shows the image at its full size, over the page. */
function enlarge(image: HTMLImageElement) {
  const dialog = document.createElement("dialog");
  const whole = Object.assign(new Image(), { src: image.src, alt: image.alt });
  Object.assign(dialog, { className: "ac-enlarged", ariaLabel: image.alt, tabIndex: 0 });
  dialog.append(
    button("Close", () => dialog.close()),
    whole,
  );
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  // Or Escape would leave the card, and Enter would submit it.
  dialog.onkeydown = (event) => event.stopPropagation();
  image.closest(".ac-card")?.append(dialog);
  dialog.showModal();
}

function addEnlarging(image: HTMLImageElement) {
  const figure = Object.assign(document.createElement("div"), { className: "ac-figure" });
  image.replaceWith(figure);
  figure.append(
    button("Enlarge", () => enlarge(image)),
    image,
  );
  image.onclick = () => enlarge(image);
  image.onload = () =>
    figure.toggleAttribute("data-tall", image.naturalHeight > TALL * image.naturalWidth);
}

function drawChart(holder: Element, data: MimeData, renderers: Renderers) {
  const renderer = renderers.createRenderer(renderers.preferredMimeType(data, "any"));
  holder.replaceChildren();
  attach(renderer, holder);
  renderer.renderModel(renderers.createModel({ data, trusted: true })).catch((error) => {
    holder.textContent = `The chart cannot be drawn: ${error}`;
  });
  return renderer;
}

export function Evidence({ charts = [], renderers, ...rest }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const all = <E extends Element>(selector: string) => [
    ...(box.current?.querySelectorAll<E>(selector) ?? []),
  ];
  useLayoutEffect(
    () => all<HTMLImageElement>(".ac-shown > img").forEach(addEnlarging),
    [rest.html],
  );
  useLayoutEffect(() => {
    if (!renderers) return;
    const holders = all(".ac-chart");
    const drawn = charts.map((chart, at) => drawChart(holders[at] as Element, chart, renderers));
    return () => {
      for (const renderer of drawn) dispose(renderer);
    };
  }, [charts]);
  return <Html {...rest} box={box} />;
}
