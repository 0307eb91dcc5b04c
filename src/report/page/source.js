/* global element, clickable */
/* exported sourceView, repairView */

const codeLine = (name, line, text) => element(`${name}.line`, { "data-line": line }, element("code", {}, text));

// `suspects` are line numbers, the likeliest first.
function sourceView(source, suspects, file) {
  const lines = source.map((text, index) => codeLine("div", index + 1, text));
  const known = suspects.filter((line) => lines[line - 1]);
  for (const line of known) lines[line - 1].classList.add("suspect");
  const pane = element("div.code.listing", { tabindex: 0, role: "region", "aria-label": "Its source" }, lines);
  let wanted = known[0];
  let current = null;

  // Only the pane scrolls, so that the boards stay where they are.
  function reveal(line) {
    const row = lines[line - 1];
    if (!row) return;
    wanted = line;
    const top = row.offsetTop - pane.scrollTop;
    if (top < 40 || top + row.offsetHeight > pane.clientHeight - 40) pane.scrollTop = row.offsetTop - pane.clientHeight / 2 + 10;
  }
  function follow(line) {
    if (current) current.removeAttribute("aria-current");
    current = lines[line - 1];
    if (current) current.setAttribute("aria-current", "step");
    reveal(current ? line : known[0]);
  }
  // The pane has no size until it is in the page.
  new ResizeObserver(() => reveal(wanted)).observe(pane);

  const jumps = known.map((line) => clickable("button.jump", { "aria-label": `Show line ${line}` }, () => reveal(line), `${line}`));
  const title = known.length > 1 ? "Lines to look at, the likeliest first:" : "The line to look at:";
  return { follow, whole: element("div.source", {}, file && element("p.hint", {}, file), element("p.title", {}, known.length > 0 ? title : "Its source", jumps), pane) };
}

function repairView({ text, lines }) {
  if (lines.length === 0) return element("p.hint", {}, text);
  return element("div.repair", {}, element("h3", {}, text), element("div.code", {},
    lines.map((line) => codeLine(line.added ? "ins" : "del", `${line.number} ${line.added ? "+" : "−"}`, line.text))));
}
