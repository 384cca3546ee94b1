// Timing inside the page, so that the driver's own round trips are not measured.
(() => {
  const panel = () => window.jupyterapp.shell.currentWidget;
  const kernel = () => panel().sessionContext.session.kernel;
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  const appeared = (root, selector) =>
    new Promise((done) => {
      const look = () => {
        const found = root.querySelector(selector);
        if (found) observer.disconnect(), done(found);
      };
      const observer = new MutationObserver(look);
      observer.observe(root, { childList: true, subtree: true });
      look();
    });

  /** The time at which the kernel's next message with this text reaches the page. */
  const heard = (text) =>
    new Promise((done) => {
      const socket = kernel()._ws;
      const listen = ({ data }) => {
        const at = performance.now();
        if (!(typeof data === "string" ? data : new TextDecoder().decode(data)).includes(text)) return;
        socket.removeEventListener("message", listen, true);
        done(at);
      };
      socket.addEventListener("message", listen, true);
    });

  async function prepare(index, code) {
    const notebook = panel().content;
    notebook.activeCellIndex = index;
    await notebook.scrollToItem(index, "start");
    const cell = notebook.widgets[index];
    cell.model.sharedModel.setSource(code);
    cell.model.outputs.clear();
    await new Promise((done) => requestIdleCallback(done));
    return { cell, run: () => cell.constructor.execute(cell, panel().sessionContext) };
  }

  const button = (root, name) =>
    [...root.querySelectorAll("button")].find((found) => found.textContent === name);

  window.stopwatch = {
    async untilVisible(code, selector) {
      const { cell, run } = await prepare(1, code);
      const start = performance.now();
      const finished = run();
      await appeared(cell.node, selector);
      await painted();
      const elapsed = performance.now() - start;
      button(cell.node, "Decline all")?.click();
      await finished;
      return elapsed;
    },

    async untilReply(code, name, reply) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      await appeared(cell.node.querySelector(".jp-OutputArea"), "button");
      cell.node.querySelector("input[type=radio]")?.click();
      // Lets the draft be saved and the kernel go quiet, as a person's pause would.
      await new Promise((done) => setTimeout(done, 500));
      const replied = heard(reply);
      const start = performance.now();
      button(cell.node, name).click();
      const elapsed = (await replied) - start;
      await finished;
      return elapsed;
    },

    async keystroke(code, strokes) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      const box = await appeared(cell.node, "textarea");
      await new Promise((done) => setTimeout(done, 500));
      box.focus();
      let elapsed = 0;
      for (let stroke = 0; stroke < strokes; stroke++) {
        await painted();
        const start = performance.now();
        document.execCommand("insertText", false, stroke % 6 ? "x" : " ");
        box.getBoundingClientRect(); // forces style and layout
        elapsed += performance.now() - start;
      }
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
      await finished;
      return elapsed / strokes;
    },

    /** Each ask of a cell that asks `count` times: from the answer before it until it is painted. */
    async asks(index, code, count) {
      const { cell, run } = await prepare(index, code);
      const times = [];
      let start = performance.now();
      const finished = run();
      while (times.length < count) {
        const card = await appeared(cell.node, ".ac-card:not([data-timed])");
        card.dataset.timed = "";
        await painted();
        times.push(performance.now() - start);
        card.querySelector("input[type=radio]").click();
        start = performance.now();
        button(card, "Submit").click();
      }
      await finished;
      return times;
    },
  };
})();
