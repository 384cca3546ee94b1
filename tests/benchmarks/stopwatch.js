// Timing inside the page, so that the driver's own round trips are not measured.
(() => {
  const panel = () => window.jupyterapp.shell.currentWidget;
  const nextTask = () => scheduler.postTask(() => {}, { priority: "user-blocking" });
  const painted = () => new Promise(requestAnimationFrame).then(nextTask);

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

  const wallClock = () => performance.timeOrigin + performance.now();
  // Lets the draft be saved and the kernel go quiet, as a person's pause would.
  const pause = () => new Promise((done) => setTimeout(done, 500));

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

    async untilGoingOn(code) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      (await appeared(cell.node, "input[type=radio]")).click();
      await pause();
      const start = wallClock();
      button(cell.node, "Submit").click();
      await finished;
      return Number(cell.model.outputs.toJSON().at(-1).text) - start;
    },

    async roundTrip(code) {
      const { cell, run } = await prepare(1, code);
      await run();
      const send = await appeared(cell.node, ".bare");
      await pause();
      const replied = new Promise((done) => {
        window.onPong = () => done(wallClock());
      });
      const start = wallClock();
      send.click();
      return (await replied) - start;
    },

    async keystroke(code, strokes) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      const box = await appeared(cell.node, ".ac-slot textarea");
      await pause();
      box.focus();
      let elapsed = 0;
      for (let stroke = 0; stroke < strokes; stroke++) {
        // At the start of a frame, so that its style, layout and paint count but no waiting does.
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        document.execCommand("insertText", false, stroke % 6 ? "x" : " ");
        await nextTask();
        elapsed += performance.now() - start;
      }
      if (box.value.length !== strokes) throw new Error("The keystrokes did not reach the box");
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
      await finished;
      return elapsed / strokes;
    },

    /** Types `word` into the filter and deletes it again, ten times. */
    async filterKeystroke(code, word) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      const box = await appeared(cell.node, "input[type=search]");
      await pause();
      box.focus();
      const strokes = Array(10).fill([...word, ...Array(word.length).fill("")]).flat();
      const counts = new Set();
      let elapsed = 0;
      for (const key of strokes) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        document.execCommand(key ? "insertText" : "delete", false, key);
        await nextTask();
        elapsed += performance.now() - start;
        counts.add(box.nextElementSibling.textContent);
      }
      if (counts.size < 3) throw new Error("The keystrokes did not filter");
      button(cell.node, "Decline all").click();
      await finished;
      return elapsed / strokes.length;
    },

    /** From "Select all matching" until the record of Submit is painted. */
    async selectAll(code) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      await appeared(cell.node, ".ac-picking");
      await pause();
      const start = performance.now();
      button(cell.node, "Select all matching").click();
      button(cell.node, "Submit").click();
      await finished;
      await appeared(cell.node, "summary");
      await painted();
      return performance.now() - start;
    },

    /** Gives `count` rows of a review their verdicts, a key each. */
    async verdictKey(code, count) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      const grid = await appeared(cell.node, "[role=grid]");
      await pause();
      grid.focus();
      let elapsed = 0;
      for (let stroke = 0; stroke < count; stroke++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        grid.dispatchEvent(new KeyboardEvent("keydown", { key: "k", bubbles: true, cancelable: true }));
        await nextTask();
        elapsed += performance.now() - start;
        await new Promise((done) => setTimeout(done, 50));
      }
      const tally = cell.node.querySelector(".ac-tally b").textContent;
      if (tally !== `${count}`)
        throw new Error(`${count} keys gave ${tally} verdicts`);
      const submit = button(cell.node, "Submit");
      // As a real click does. Without it, the next card takes these keys for a running sentence.
      submit.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      submit.click();
      submit.click(); // once more, since rows are undecided
      await finished;
      return elapsed / count;
    },

    /** Passes over every option and picks the last. From Submit until the cell has ended. */
    async submitAfterPreviews(code) {
      const { cell, run } = await prepare(1, code);
      const finished = run();
      await appeared(cell.node, ".ac-pane");
      for (const option of cell.node.querySelectorAll(".ac-mark")) {
        option.click();
        await new Promise((done) => setTimeout(done, 200));
      }
      const start = performance.now();
      button(cell.node, "Submit").click();
      await finished;
      return performance.now() - start;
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
