// The outputs' iframe of the stand-in for VS Code: a kernel client and a bare anywidget host.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const session = crypto.randomUUID();
const outputs = document.querySelector("#outputs");
const widgets = new Map();
const displays = new Map();
let socket;

function send(msg_type, content, metadata = {}) {
  const header = { msg_id: crypto.randomUUID(), msg_type, session, username: "", version: "5.2" };
  header.date = new Date().toISOString();
  socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata, content }));
}

// Its context is like JupyterLab's, but has no path and no model.
const signal = { connect() {}, disconnect() {} };
const sessionContext = { kernelChanged: signal, statusChanged: signal };
const widget_manager = {
  context: { saveState: signal, disposed: signal, sessionContext },
  get_model: async () => ({ comm_live: true }),
};

function open(comm_id, state) {
  const listeners = [];
  let unsent = {};
  const model = {
    widget_manager,
    get: (name) => state[name],
    set: (name, value) => (state[name] = unsent[name] = value),
    save_changes() {
      send("comm_msg", { comm_id, data: { method: "update", state: unsent, buffer_paths: [] } });
      unsent = {};
    },
    send: (content) => send("comm_msg", { comm_id, data: { method: "custom", content } }),
    on: (name, listener) => listeners.push([name, listener]),
  };
  const fire = (name, value) => listeners.filter(([n]) => n === name).map(([, on]) => on(value));
  const url = URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }));
  const ready = import(url).then(({ default: made }) => {
    const widget = typeof made === "function" ? made() : made;
    return { widget, dispose: widget.initialize({ model }) };
  });
  document.head.appendChild(document.createElement("style")).textContent = state._css ?? "";
  widgets.set(comm_id, { model, state, fire, ready });
}

// A view is never told that its nodes have gone.
async function draw(output, data) {
  const el = document.createElement("div");
  output.replaceChildren(el);
  const view = widgets.get(data[WIDGET_VIEW]?.model_id);
  if (view && host.isFarOff) host.undrawn++;
  else if (view) (await view.ready).widget.render({ model: view.model, el });
  else if (data["text/html"]) el.innerHTML = data["text/html"];
  else el.textContent = data["text/plain"];
}

function receiveForWidget(type, { comm_id, data }) {
  const widget = widgets.get(comm_id);
  if (type === "comm_open" && data.state?._esm) open(comm_id, data.state);
  if (!widget) return;
  if (type === "comm_close") widget.ready.then(({ dispose }) => dispose());
  else if (data.method === "custom") widget.fire("msg:custom", data.content);
  else if (data.method === "update") {
    Object.assign(widget.state, data.state);
    for (const name of Object.keys(data.state)) widget.fire(`change:${name}`);
  }
}

function receive({ header: { msg_type: type }, content }) {
  const add = () => outputs.appendChild(document.createElement("div"));
  const id = content.transient?.display_id;
  if (type.startsWith("comm_")) setTimeout(receiveForWidget, host.widgetLag, type, content);
  else if (type === "stream") add().textContent = content.text;
  else if (type === "error") add().textContent = `${content.ename}: ${content.evalue}`;
  else if (type === "display_data") {
    displays.set(id, add());
    const wait = content.data[WIDGET_VIEW] ? host.widgetLag : 0;
    setTimeout(draw, wait, displays.get(id), content.data);
  } else if (type === "update_display_data" && displays.has(id))
    setTimeout(draw, 0, displays.get(id), content.data);
}

window.host = {
  commands: [],
  // Widget messages and outputs take different ways to the iframe, so either may be the first.
  widgetLag: 0,
  // A far-off output gets its model, but no view.
  isFarOff: false,
  undrawn: 0,
  connect: (kernel) =>
    new Promise((resolve) => {
      socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`);
      socket.onmessage = ({ data }) => receive(JSON.parse(data));
      socket.onopen = () => resolve();
    }),
  run: (code, cellId) =>
    send("execute_request", { code, silent: false, allow_stdin: true, stop_on_error: false }, { cellId }),
  clear() {
    outputs.replaceChildren();
    displays.clear();
  },
};
addEventListener("keydown", ({ key }) => host.commands.push(key));
