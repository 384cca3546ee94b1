// After a reload, JupyterLab drops the output of the cell that was running and of those that were
// queued behind it. Here it is put into those cells again, so that it is shown and saved.
import {
  type Cell,
  type Context,
  cellOf,
  codeCells,
  type KernelMessage,
  listen,
  modelIdIn,
  type Output,
  outputsOf,
  viewsOf,
  WIDGET_VIEW,
} from "./lab";
import type { EarlierOutput, Showing } from "./protocol";

type Content = KernelMessage["content"];

interface FollowedRun {
  cell: Cell;
  /** The position of each display in the cell; -1 for one that has none yet. */
  displays: Map<string, number>;
  /** A card that was on this page first. If it floats, it takes the run's later questions. */
  viewId?: string;
}

const OUTPUTS = /^(stream|error|display_data|execute_result)$/;

/** One notebook's runs that an earlier page asked for, and whose output this page takes. */
class Follower {
  readonly runs = new Map<string, FollowedRun>();
  /** For each earlier page, when this one took over from it, and the cell that it ran last. */
  readonly queues = new Map<string, { since: number; last?: Cell }>();
  #context: Context;

  constructor(context: Context) {
    this.#context = context;
    const open = new AbortController();
    listen(context.disposed, open.signal, () => open.abort());
    listen(context.sessionContext.iopubMessage, open.signal, (message) => this.#receive(message));
  }

  #receive(message: KernelMessage) {
    const { header, parent_header, content } = message;
    if (header.msg_type === "execute_input") this.#start(message);
    const id = parent_header.msg_id ?? "";
    const run = this.runs.get(id);
    if (!run) return;
    const isRunAgainHere = run.cell.executionState === "running";
    if (isRunAgainHere || content.execution_state === "idle") this.runs.delete(id);
    else if (!run.viewId || modelIdIn((content as Output).data?.[WIDGET_VIEW]) !== run.viewId)
      show(run, header.msg_type, content);
  }

  /** The kernel names a queued cell only by its code. Of cells that are alike, it is the next. */
  #start({ parent_header: { msg_id = "", session = "", date = "" }, content }: KernelMessage) {
    const queue = this.queues.get(session);
    // What that page asks for later, it is there to show by itself.
    if (!queue || Date.parse(date) > queue.since) return;
    const cells = codeCells(this.#context);
    const next = cells.indexOf(queue.last as Cell) + 1;
    const cell = [...cells.slice(next), ...cells.slice(0, next)].find(
      ({ sharedModel }) => sharedModel.getSource() === content.code,
    );
    if (!cell || cell.executionState === "running") return;
    queue.last = cell;
    cell.outputs.clear(false);
    cell.trusted = true;
    cell.executionCount = content.execution_count ?? null;
    this.runs.set(msg_id, { cell, displays: new Map() });
  }
}

const followers = new WeakMap<Context, Follower>();

function followerOf(context: Context) {
  const follower = followers.get(context) ?? new Follower(context);
  followers.set(context, follower);
  return follower;
}

/** Whether this page has the run's output already. */
export const isFollowing = (context: Context, { run }: Showing) =>
  followerOf(context).runs.has(run?.id ?? "");

/** Whether the run's output goes to a page that this one has replaced. */
export const missesRun = (context: Context, { run }: Showing) =>
  !!run &&
  run.client !== context.sessionContext.session?.kernel?.clientId &&
  !context.model?.collaborative;

/** Follows each cell that the earlier page has queued behind the run that asks. */
export function followQueue(context: Context, { run }: Showing) {
  const { queues } = followerOf(context);
  if (run && !queues.has(run.client))
    queues.set(run.client, { since: Date.now(), last: cellOf(context, run.cell_id) });
}

/** Does nothing, and gives false, where the page gets that output anyway or has no cell for it. */
export function followRun(
  context: Context,
  showing: Showing,
  viewId: string,
  earlier?: EarlierOutput,
) {
  const { run, token } = showing;
  const cell = cellOf(context, run?.cell_id);
  if (!(run && cell && missesRun(context, showing))) return false;
  const { runs } = followerOf(context);
  const followed = runs.get(run.id) ?? { cell, displays: new Map(), viewId };
  runs.set(run.id, followed);
  if (earlier) {
    makeWay(cell, run.id, earlier);
    // All that it will hold comes from the kernel. An untrusted cell draws no widget.
    if (!cell.outputs.length) cell.trusted = true;
    followed.displays.clear();
    for (const [type, content] of earlier.messages)
      show(followed, type as string, content as Content);
  }
  // A card is displayed under its token.
  followed.displays.set(token, viewsOf(context, viewId)[0]?.at ?? -1);
  return true;
}

/** Takes out what `earlier` holds anew, and what an earlier run of the cell left in its place. */
function makeWay(cell: Cell, runId: string, { mark }: EarlierOutput) {
  const outputs = outputsOf(cell);
  const end = outputs.findIndex(({ metadata }) => {
    const found = metadata?.askcard_journal as string | undefined;
    return found && (found === mark || !found.startsWith(runId));
  });
  if (end < 0) return;
  cell.outputs.clear(false);
  for (const output of outputs.slice(0, end)) cell.outputs.add(output);
}

function show({ cell, displays }: FollowedRun, type: string, content: Content) {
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
