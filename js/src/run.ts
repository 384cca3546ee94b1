// After a reload, JupyterLab drops the output of the cell that was running. Here it is put into
// that cell again, so that the record, later cards and whatever is printed are shown and saved.
import { type Context, cellOf, listen, modelIdIn, type Output, viewsOf, WIDGET_VIEW } from "./lab";
import type { Showing } from "./protocol";

const OUTPUTS = /^(stream|error|display_data|execute_result)$/;
/** For each run that is followed, the position of each display in its cell; -1 for none yet. */
const followed = new WeakMap<Context, Map<string, Map<string, number>>>();

/** Does nothing, and gives false, where the page gets that output anyway or has no cell for it. */
export function followRun(context: Context, { run, token }: Showing, viewId: string) {
  const kernel = context.sessionContext.session?.kernel;
  const cell = cellOf(context, run?.cell_id);
  if (!(run && kernel && cell) || run.client === kernel.clientId || context.model?.collaborative)
    return false;
  const runs = followed.get(context) ?? new Map<string, Map<string, number>>();
  const displays = runs.get(run.id) ?? new Map<string, number>();
  const isFollowed = runs.has(run.id);
  followed.set(context, runs.set(run.id, displays));
  // A card is displayed under its token.
  displays.set(token, viewsOf(context, viewId)[0]?.at ?? -1);
  if (isFollowed) return true;

  const over = new AbortController();
  listen(kernel.iopubMessage, over.signal, ({ header, parent_header, content }) => {
    if (cell.executionState === "running") return over.abort(); // it was run again from this page
    if (parent_header.msg_id !== run.id) return;
    const [type, { transient, ...rest }] = [header.msg_type, content];
    const isUpdate = type === "update_display_data";
    const output: Output = { ...rest, output_type: isUpdate ? "display_data" : type };
    const displayId = transient?.display_id ?? "";
    const at = displays.get(displayId);
    // A floating card takes the cell's later questions itself.
    if (modelIdIn(output.data?.[WIDGET_VIEW]) === viewId) return;
    if (content.execution_state === "idle") over.abort();
    else if (type === "clear_output") {
      displays.clear();
      cell.outputs.clear(!!content.wait);
    } else if (OUTPUTS.test(type) || (isUpdate && at === -1)) {
      cell.outputs.add(output);
      displays.set(displayId, cell.outputs.length - 1);
    } else if (isUpdate && at !== undefined && at < cell.outputs.length)
      cell.outputs.set(at, output);
  });
  return true;
}
