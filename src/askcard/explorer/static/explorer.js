// JupyterLab takes the keys pressed in a list or on a slider for notebook commands, and
// Shift+Enter in a text area would run the cell again and drop the edits.
const OWN_KEYS = '.ax-explorer :is(select, textarea, [role="slider"])';

function render() {
  const keepKeys = ({ target }) => {
    if (target.matches?.(OWN_KEYS)) target.setAttribute("data-lm-suppress-shortcuts", "true");
  };
  document.addEventListener("focusin", keepKeys, true);
  return () => document.removeEventListener("focusin", keepKeys, true);
}

export default { render };
