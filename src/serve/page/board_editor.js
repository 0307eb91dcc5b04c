/* global say, element, drawBoard */
/* exported boardEditor */

// Twelve rows with the empty top ones filled in, or else the number of the first line that is no row.
function readBoard(text) {
  const lines = text.normalize("NFKC").toUpperCase().split("\n").map((line) => line.replace(/\s/g, ""));
  const bad = lines.findIndex((line) => !/^([.RGBPY]{6})*$/.test(line));
  const cells = lines.join("");
  if (bad >= 0) return { problem: say("serve-bad-row", { line: bad + 1 }) };
  if (cells.length > 72) return { problem: say("serve-too-many-rows") };
  return { cells: cells.padStart(72, ".") };
}

function settled(cells) {
  const columns = [0, 1, 2, 3, 4, 5].map((column) =>
    [...cells].filter((letter, cell) => cell % 6 === column && letter !== ".").join("").padStart(12, "."));
  return [...cells].map((_, cell) => columns[cell % 6][Math.floor(cell / 6)]).join("");
}

// The text is the board. The picture follows it, and a click on the picture rewrites it.
function boardEditor(text, onChange) {
  const field = element("textarea", { rows: 12, cols: 6, spellcheck: "false", autocapitalize: "characters", "aria-label": say("serve-board-text") }, text);
  const grid = element("div.board.drawn", { role: "img" });
  const problem = element("p.problem", { role: "alert" });
  const palette = element("fieldset.palette", {}, element("legend.title", {}, say("serve-colour")), [..."RGBPY."].map((letter) =>
    element("label", {}, element("input", { type: "radio", name: "colour", value: letter, ...(letter === "R" && { checked: "" }) }),
      letter === "." ? say("serve-erase") : element("span.cell", {}, element(`span.puyo.${letter}`, {}, letter)))));
  let shown = ".".repeat(72);

  // Nothing if the text is no board.
  function read() {
    const { cells, problem: why = "" } = readBoard(field.value);
    if (cells) shown = cells;
    drawBoard(grid, [...Array(72).keys()], { cells: shown }, []);
    problem.textContent = cells && cells !== settled(cells) ? say("serve-floating") : why;
    return problem.textContent ? null : cells;
  }
  function write(cells) {
    field.value = cells.match(/.{6}/g).join("\n");
    field.dispatchEvent(new Event("input"));
  }

  field.addEventListener("input", () => {
    read();
    onChange(field.value);
  });
  grid.addEventListener("click", (event) => {
    const cell = [...grid.children].indexOf(event.target.closest(".cell"));
    if (cell >= 0) write(settled(shown.slice(0, cell) + palette.querySelector(":checked").value + shown.slice(cell + 1)));
  });
  read();
  const whole = element("div", {}, element("div.stage", {}, grid, palette,
    element("div.input", {}, element("p.title", {}, say("page-input")), field)), problem);
  return { whole, read, clear: () => write(".".repeat(72)) };
}
