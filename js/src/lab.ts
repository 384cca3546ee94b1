// All that the card knows of JupyterLab and Notebook 7. In other hosts there is no context, and
// whatever needs one is left undone.
import type { AnyModel } from "@anywidget/types";

export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

export type MimeData = Record<string, unknown>;

export interface Output {
  output_type: string;
  data?: MimeData;
  metadata?: MimeData;
}

interface Signal<Value> {
  connect(slot: (sender: unknown, value: Value) => void): void;
  disconnect(slot: (sender: unknown, value: Value) => void): void;
}

export interface Cell {
  id: string;
  executionState?: string;
  executionCount: number | null;
  trusted: boolean;
  outputs: {
    length: number;
    get(at: number): { toJSON(): Output };
    set(at: number, output: Output): void;
    add(output: Output): void;
    clear(wait: boolean): void;
  };
  /** What is saved. The page draws from `outputs`. */
  sharedModel: {
    updateOutputs(start: number, end: number, outputs: Output[], origin: string): void;
    getSource(): string;
    appendStreamOutput?: unknown;
  };
}

export interface KernelMessage {
  header: { msg_type: string };
  parent_header: { msg_id?: string; session?: string; date?: string };
  content: {
    transient?: { display_id?: string };
    wait?: boolean;
    execution_state?: string;
    code?: string;
    execution_count?: number;
  };
}

export interface Context {
  path: string;
  ready: Promise<void>;
  disposed: Signal<void>;
  saveState: Signal<"started" | "completed" | "failed">;
  model: { cells?: Iterable<Cell>; collaborative?: boolean; dirty?: boolean } | null;
  sessionContext: {
    kernelChanged: Signal<unknown>;
    statusChanged: Signal<string>;
    iopubMessage: Signal<KernelMessage>;
    session: { kernel: { clientId: string } | null } | null;
  };
}

/** The document of the notebook that a widget belongs to. */
export function contextOf({ widget_manager }: { widget_manager?: unknown }) {
  const context = (widget_manager as { context?: Context } | undefined)?.context;
  // Solara and VS Code have stand-ins, with only what the widget manager needs.
  return context?.saveState && context.disposed && context.path ? context : undefined;
}

export function listen<Value>(to: Signal<Value>, until: AbortSignal, on: (value: Value) => void) {
  const slot = (_: unknown, value: Value) => on(value);
  to.connect(slot);
  until.addEventListener("abort", () => to.disconnect(slot));
}

/** The model of any of askcard's widgets: `view_id` is its own id. */
export type NamedModel = Pick<AnyModel, "widget_manager" | "on"> & { get(id: "view_id"): string };

/** False for a widget that was rebuilt from a notebook's saved widget state. */
export async function hasKernel(model: NamedModel) {
  const whole = await model.widget_manager.get_model(model.get("view_id"));
  return (whole as { comm_live?: boolean }).comm_live !== false;
}

/** Calls `onLost`, perhaps more than once, when the widget's kernel restarts, dies or is gone. */
export function onKernelLost(model: NamedModel, until: AbortSignal, onLost: () => void) {
  // The widget manager fires this on a restart, but not when the kernel dies or is shut down.
  model.on("comm_live_update", onLost);
  const context = contextOf(model);
  if (!context) return;
  const { kernelChanged, statusChanged } = context.sessionContext;
  listen(kernelChanged, until, onLost);
  listen(statusChanged, until, (status) => /dead|restarting/.test(status) && onLost());
  hasKernel(model).then((isLive) => isLive || onLost(), onLost);
}

export const codeCells = (context?: Context) =>
  [...(context?.model?.cells ?? [])].filter((c) => c.outputs);
export const cellOf = (context?: Context, id = "") => codeCells(context).find((c) => c.id === id);

export const modelIdIn = (view: unknown) => (view as { model_id?: string } | undefined)?.model_id;

export const outputsOf = ({ outputs }: Cell) =>
  Array.from({ length: outputs.length }, (_, at) => outputs.get(at).toJSON());

/** Each output that `isWanted`, with its place. */
export const findOutputs = (context: Context, isWanted: (output: Output) => boolean) =>
  codeCells(context)
    .flatMap((cell) => outputsOf(cell).map((output, at) => ({ cell, at, output })))
    .filter(({ output }) => isWanted(output));

export const viewsOf = (context: Context, id: string) =>
  findOutputs(context, ({ data }) => modelIdIn(data?.[WIDGET_VIEW]) === id);

function tabOf(element: Element) {
  const panel = element.closest(".jp-MainAreaWidget");
  return panel && document.querySelector(`.lm-TabBar-tab[data-id="${panel.id}"]`);
}

/** The second line of a tab's tooltip ends in its path. Notebook 7 has one notebook and no tabs. */
export function isInNotebook(element: Element, { path }: { path: string }) {
  const tab = tabOf(element);
  return !tab || !!tab.getAttribute("title")?.split("\n")[1]?.endsWith(` ${path}`);
}

/** JupyterLab draws only a cell's first 50 outputs. If a widget is past them, this shows the rest. */
export function showTrimmed(context: Context, viewId: string) {
  for (const button of document.querySelectorAll<HTMLElement>(".jp-Cell .jp-TrimmedOutputs")) {
    const index = Number(button.closest<HTMLElement>(".jp-Cell")?.dataset.windowedListIndex);
    const outputs = [...(context.model?.cells ?? [])][index]?.outputs;
    const drawn = (button.closest(".jp-OutputArea")?.childElementCount ?? 1) - 1;
    if (!outputs || !isInNotebook(button, context)) continue;
    for (let at = outputs.length - 1; at >= drawn; at--)
      if (modelIdIn(outputs.get(at).toJSON().data?.[WIDGET_VIEW]) === viewId) return button.click();
  }
}

/** Brings the tab that holds `element` to the front, as a click on it would. */
export function openTabOf(element: Element) {
  const tab = tabOf(element);
  if (!tab) return;
  const { x, y, height } = tab.getBoundingClientRect();
  const place = { bubbles: true, clientX: x + 4, clientY: y + height / 2 };
  for (const type of ["pointerdown", "pointerup"]) tab.dispatchEvent(new PointerEvent(type, place));
}

/** A Lumino widget, as every renderer is and every widget's view has. */
export interface Lumino {
  node: HTMLElement;
  dispose(): void;
}

/** JupyterLab's registry of the renderers for MIME types. */
export interface Renderers {
  mimeTypes: string[];
  preferredMimeType(data: MimeData, safe: "any"): string;
  createModel(options: { data: MimeData; trusted: boolean }): unknown;
  createRenderer(mimeType: string): Lumino & { renderModel(model: unknown): Promise<void> };
}

export const renderersOf = ({ widget_manager }: { widget_manager?: unknown }) =>
  (widget_manager as { rendermime?: Renderers } | undefined)?.rendermime;

/** Many widgets draw nothing until Lumino has told them that they are on the page. */
export function attach(widget: Lumino, holder: Element) {
  const kind = widget.constructor as { attach?(widget: Lumino, holder: Element): void };
  if (holder.isConnected && kind.attach) kind.attach(widget, holder);
  else holder.append(widget.node);
}

export function dispose(widget: Lumino) {
  // Lumino throws on detaching a node that has already left the page.
  if (!widget.node.isConnected) document.body.append(widget.node);
  widget.dispose();
  widget.node.remove();
}
