// After a reload, JupyterLab drops the output of the cell that was running. Here it is put into
// that cell again, so that the record, later cards and whatever is printed are shown and saved.
import {
  type Cell,
  type Context,
  cellOf,
  type KernelMessage,
  listen,
  modelIdIn,
  type Output,
  viewsOf,
  WIDGET_VIEW,
} from "./lab";
import type { EarlierOutput, Showing } from "./protocol";

type Content = KernelMessage["content"];

const OUTPUTS = /^(stream|error|display_data|execute_result)$/;
/** Whether this page has the run's output already. */
export const isFollowing = (context: Context, { run }: Showing) =>
  followed.get(context)?.has(run?.id ?? "");
/** For each run that is followed, the position of each display in its cell; -1 for none yet. */
const followed = new WeakMap<Context, Map<string, Map<string, number>>>();

/** Whether the run's output goes to a page that this one has replaced. */
export const missesRun = (context: Context, { run }: Showing) =>
  !!run &&
  run.client !== context.sessionContext.session?.kernel?.clientId &&
  !context.model?.collaborative;

/** Takes out what `earlier` holds anew, and what an earlier run of the cell left in its place. */
function makeWay(cell: Cell, runId: string, { mark }: EarlierOutput) {
  const outputs = Array.from({ length: cell.outputs.length }, (_, at) =>
    cell.outputs.get(at).toJSON(),
  );
  const end = outputs.findIndex(({ metadata }) => {
    const found = metadata?.askcard_journal as string | undefined;
    return found && (found === mark || !found.startsWith(runId));
  });
  if (end < 0) return;
  cell.outputs.clear(false);
  for (const output of outputs.slice(0, end)) cell.outputs.add(output);
}

/** Does nothing, and gives false, where the page gets that output anyway or has no cell for it. */
export function followRun(
  context: Context,
  showing: Showing,
  viewId: string,
  earlier?: EarlierOutput,
) {
  const { run, token } = showing;
  const kernel = context.sessionContext.session?.kernel;
  const cell = cellOf(context, run?.cell_id);
  if (!(run && kernel && cell && missesRun(context, showing))) return false;
  const runs = followed.get(context) ?? new Map<string, Map<string, number>>();
  const displays = runs.get(run.id) ?? new Map<string, number>();
  const isFollowed = runs.has(run.id);
  followed.set(context, runs.set(run.id, displays));
  if (earlier) {
    makeWay(cell, run.id, earlier);
    // All that it will hold comes from the kernel. An untrusted cell draws no widget.
    if (!cell.outputs.length) cell.trusted = true;
    displays.clear();
    for (const [type, content] of earlier.messages)
      show(cell, displays, type as string, content as Content);
  }
  // A card is displayed under its token.
  displays.set(token, viewsOf(context, viewId)[0]?.at ?? -1);
  if (isFollowed) return true;

  const over = new AbortController();
  listen(kernel.iopubMessage, over.signal, ({ header, parent_header, content }) => {
    if (cell.executionState === "running") return over.abort(); // it was run again from this page
    if (parent_header.msg_id !== run.id) return;
    if (content.execution_state === "idle") over.abort();
    // A floating card takes the cell's later questions itself.
    else if (modelIdIn((content as Output).data?.[WIDGET_VIEW]) !== viewId)
      show(cell, displays, header.msg_type, content);
  });
  return true;
}

function show(cell: Cell, displays: Map<string, number>, type: string, content: Content) {
  const { transient, ...rest } = content;
  const isUpdate = type === "update_display_data";
  const output: Output = { ...rest, output_type: isUpdate ? "display_data" : type };
  const displayId = transient?.display_id ?? "";
  const at = displays.get(displayId);
  if (type === "clear_output") {
    displays.clear();
    cell.outputs.clear(!!content.wait);
  } else if (OUTPUTS.test(type) || (isUpdate && at === -1)) {
    cell.outputs.add(output);
    displays.set(displayId, cell.outputs.length - 1);
  } else if (isUpdate && at !== undefined && at < cell.outputs.length) cell.outputs.set(at, output);
}
