// A widget's output reads "model not found" once its kernel is gone. So it is saved in a static
// form, with the widget's name in its metadata, and a page that finds the widget alive puts it back.
import {
  contextOf,
  findOutputs,
  hasKernel,
  listen,
  type MimeData,
  modelIdIn,
  type NamedModel,
  type Output,
  viewsOf,
  WIDGET_VIEW,
} from "./lab";

// After the first paint, which has no need of this.
const REVIVE_DELAY_MS = 200;

/**
 * For a widget's `initialize`, which should return the result. `staticForm` gives the data to save;
 * by default, what the output has beside the widget. `onRevived` tells that the widget is back.
 */
export function keepReadable(
  model: NamedModel,
  staticForm: () => MimeData | undefined = () => undefined,
  onRevived = () => {},
) {
  const context = contextOf(model);
  if (!context) return () => {};
  const id = model.get("view_id");
  const open = new AbortController();

  function asStatic(output: Output): Output {
    const { [WIDGET_VIEW]: _, ...data } = output.data ?? {};
    return { ...output, data: staticForm() ?? data };
  }

  listen(context.saveState, open.signal, (state) => {
    for (const { cell, at, output } of viewsOf(context, id)) {
      // Before JupyterLab 4.3, and for collaborators, no change is silent: the card would vanish.
      if (!cell.sharedModel.appendStreamOutput || context.model?.collaborative) return;
      const metadata = { ...output.metadata, askcard: output.data?.[WIDGET_VIEW] };
      const saved = state === "started" ? { ...asStatic(output), metadata } : output;
      const dirty = context.model?.dirty;
      cell.sharedModel.updateOutputs(at, at + 1, [saved], "silent-change");
      // Or a notebook with a card in it would never count as saved.
      if (context.model) context.model.dirty = dirty;
    }
  });

  setTimeout(async () => {
    await context.ready;
    const find = () => findOutputs(context, ({ metadata }) => modelIdIn(metadata?.askcard) === id);
    if (open.signal.aborted || !find().length || !(await hasKernel(model))) return;
    for (const { cell, at, output } of find()) {
      const { askcard: view, ...metadata } = output.metadata ?? {};
      cell.outputs.set(at, { ...output, metadata, data: { ...output.data, [WIDGET_VIEW]: view } });
    }
    onRevived();
  }, REVIVE_DELAY_MS);

  // Python replaces the output first, but a reloaded page, or a server that runs cells, misses that.
  return () => {
    open.abort();
    for (const { cell, at, output } of viewsOf(context, id)) cell.outputs.set(at, asStatic(output));
  };
}
