/* global say, element */
/* exported excerpt, sourceView, repairView */

const codeLine = (name, line, text) => element(`${name}.line`, { "data-line": line }, element("code", {}, text));

const excerpt = ({ line, code }) => code.length > 0 && element("div.code", {}, code.map((text, index) => codeLine("div", line + index, text)));

function sourceView(source, places, file) {
  const lines = source.map((text, index) => codeLine("div", index + 1, text));
  for (const { line, last_line: last } of places) {
    for (const row of lines.slice(line - 1, last)) row.classList.add("suspect");
  }
  const first = places.length > 0 && places[0].line;
  const pane = element("div.code.listing", { tabindex: 0, role: "region", "aria-label": say("page-source") }, lines);
  let wanted = first;
  let current = null;

  // Only the pane scrolls, so that the boards stay where they are.
  function reveal(line) {
    const row = lines[line - 1];
    if (!row) return;
    wanted = line;
    const MARGIN = 40; // pixels: about two lines stay in view around it
    const top = row.offsetTop - pane.scrollTop;
    if (top < MARGIN || top + row.offsetHeight > pane.clientHeight - MARGIN) pane.scrollTop = row.offsetTop - (pane.clientHeight - row.offsetHeight) / 2;
  }
  function follow(line) {
    if (current) current.removeAttribute("aria-current");
    current = lines[line - 1];
    if (current) current.setAttribute("aria-current", "step");
    reveal(current ? line : first);
  }
  // The pane has no size until it is in the page.
  new ResizeObserver(() => reveal(wanted)).observe(pane);

  return { follow, whole: element("div.source", {}, element("p.title", {}, file || say("page-source")), pane,
    element("p.hint", {}, say("page-legend-source"))) };
}

// Selecting it copies the code as it should be: removed lines and numbers are left out.
function repairView({ text, lines }) {
  const view = ({ sign, number, text: code }) => {
    if (sign === "+") return codeLine("ins", "+", code);
    return sign === "-" ? codeLine("del", `${number} −`, code) : codeLine("div", `${number}\u00a0\u00a0`, code);
  };
  return element("div.repair", {}, element("h3", {}, text), element("div.code", {}, lines.map(view)), element("p.hint", {}, say("page-repair-legend")));
}
