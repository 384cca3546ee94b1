// The corner of the page. A waiting card that is out of sight has a notice there, and one that has
// no output (a reload before saving, cleared outputs, an agent outside the kernel) floats there.
import { type ComponentChildren, render } from "preact";
import { placeInCorner, reveal } from "./corner";
import { Button, Html } from "./dom";
import { hasFocus } from "./focus";
import { openTabOf } from "./lab";
import { isVsCode } from "./vs_code";

// Long enough for the notebook to draw the card's own output first.
const GRACE_MS = 2000;
const NOTICE_DELAY_MS = 400;
const UNCOVER_EVERY_MS = 100;
const GLIMPSE_PX = 60;

type Shape = "none" | "notice" | "card" | "record";

interface Docked {
  isWaiting(): boolean;
  /** The agent that asks from outside the kernel, or "". */
  caller(): string;
  notebook(): string;
  isCellRunning(): boolean;
  /** Makes the notebook draw the card's output, if it has one that it is holding back. */
  uncover(): void;
  mount(container: HTMLElement): () => void;
}

const cardIn = (view?: Element) => view?.querySelector<HTMLElement>(".ac-card");

export class Dock {
  #card: Docked;
  #frame = document.createElement("aside");
  #shape: Shape = "none";
  #unmount?: () => void;
  #timer = 0;
  #uncoverTimer = 0;
  #delay = GRACE_MS;
  #isAside = false;
  #isCalledFor = false;
  /** The card's views in outputs, and whether enough of each is on the screen. */
  #inline = new Map<Element, boolean>();
  #observer = new IntersectionObserver(
    (entries) => {
      for (const {
        target,
        isIntersecting,
        intersectionRect: seen,
        boundingClientRect: whole,
      } of entries) {
        // A view is empty until its control has loaded, and its growing is not reported.
        const isSeen = isIntersecting && seen.height >= Math.min(GLIMPSE_PX, whole.height / 2);
        if (this.#inline.has(target)) this.#inline.set(target, isSeen);
      }
      this.update();
    },
    { threshold: [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1] },
  );

  constructor(card: Docked) {
    this.#card = card;
  }

  watch(view: Element) {
    this.#inline.set(view, true);
    this.#observer.observe(view);
    this.#delay = NOTICE_DELAY_MS;
    return () => {
      this.#inline.delete(view);
      this.#observer.unobserve(view);
      this.update();
    };
  }

  update() {
    clearTimeout(this.#timer);
    this.#uncover();
    const shape = this.#wanted();
    if (shape === this.#shape || this.#shape === "record") return;
    if (this.#shape !== "none" || this.#card.caller()) this.#draw(shape);
    else this.#timer = setTimeout(() => this.#draw(shape), this.#delay);
  }

  /** With no cell to hold it, the record stays here until the person closes it or answers again. */
  leaveRecord(html: string) {
    if (this.#shape !== "card") return;
    // A pile of records would leave the next card no room.
    for (const earlier of document.querySelectorAll(".ac-dock.ac-as-record")) earlier.remove();
    this.#draw("record", <Html name="record" html={html} />);
  }

  /** Repeats, since the output may reach the page after the widget does. */
  #uncover = () => {
    clearTimeout(this.#uncoverTimer);
    if (this.#inline.size || !this.#card.isWaiting()) return;
    this.#uncoverTimer = setTimeout(this.#uncover, UNCOVER_EVERY_MS);
    this.#card.uncover();
  };

  #wanted(): Shape {
    if (!this.#card.isWaiting() || isVsCode()) return "none";
    if (this.#shape === "card" && !this.#isAside && hasFocus(this.#frame)) return "card";
    if ([...this.#inline.values()].includes(true)) return "none";
    return !this.#isAside && (!this.#inline.size || this.#isCalledFor) ? "card" : "notice";
  }

  #putAside = () => {
    this.#isAside = true;
    this.update();
  };

  /** To the card in its output; if that cannot be brought into sight, the card comes here. */
  #lead = async () => {
    const [view] = this.#inline.keys();
    if (view && !view.checkVisibility()) {
      openTabOf(view);
      // JupyterLab shows the tab, and then gives the focus to its notebook.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }
    this.#isAside = false;
    this.#isCalledFor = !view?.checkVisibility();
    this.update();
    const card = cardIn(this.#isCalledFor ? this.#frame : view);
    card?.focus({ preventScroll: true });
    if (card) reveal(card, card.offsetHeight < innerHeight * 0.7 ? "center" : "start");
  };

  #reason() {
    const [caller, notebook] = [this.#card.caller(), this.#card.notebook()];
    if (caller) return `${caller} is asking in ${notebook}.`;
    const waits = `A cell in ${notebook} is waiting for this answer`;
    return this.#card.isCellRunning() && !this.#inline.size
      ? `${waits}. If you ran it again, the new card will be filled in with it too.`
      : `${waits}, but its output is not shown.`;
  }

  #draw(shape: Shape, record?: ComponentChildren) {
    const frame = this.#frame;
    this.#shape = shape;
    this.#delay = Math.min(this.#delay, NOTICE_DELAY_MS);
    const unmount = this.#unmount;
    this.#unmount = undefined;
    unmount?.();
    render(null, frame);
    if (shape === "none") return frame.remove();
    frame.className = `ac-dock ac-as-${shape}`;
    frame.ariaLabel = { notice: "Notice", card: "Waiting question", record: "Sent answer" }[shape];
    if (!frame.isConnected) placeInCorner(frame);
    const [words, button, onClick] = (
      {
        notice: [`A question is waiting in ${this.#card.notebook()}`, "Show", this.#lead],
        card: [this.#reason(), "Put aside", this.#putAside],
        record: [`Sent to ${this.#card.caller()}.`, "Close", () => this.#draw("none")],
      } as const
    )[shape];
    // The whole notice is one button, so that any click on it leads to the card.
    const bar =
      shape === "notice" ? (
        <button type="button" class="ac-reason" onClick={onClick}>
          {words} <b>{button}</b>
        </button>
      ) : (
        <div class="ac-reason">
          {words} <Button look="link" text={button} onClick={onClick} />
        </div>
      );
    render([bar, record], frame);
    if (shape === "card") this.#unmount = this.#card.mount(frame);
  }
}
