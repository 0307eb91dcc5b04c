/* global element */
/* exported shownCells, drawBoard */

// The rows that ever hold something, one to spare, and at least five.
function shownCells(frames) {
  const top = (frame) => Math.min((frame.cells + "R").search(/[^.]/), ...(frame.marks || []), ...(frame.written || []));
  const highest = Math.min(...frames.map(top));
  return [...Array(72).keys()].slice(6 * Math.min(Math.max(Math.floor(highest / 6) - 1, 0), 7));
}

function drawCell(frame, differing, cell) {
  const among = (cells = []) => cells.includes(cell);
  const letter = frame.cells[cell];
  const box = element("div.cell", {}, among(frame.marks) && element("span.mark", {}, "?"));
  box.classList.toggle("differs", among(differing));
  box.classList.toggle("written", among(frame.written));
  box.classList.toggle("pops", among(frame.popping));
  if (letter === ".") return box;
  const puyo = element(`span.puyo.${letter}`, {}, letter);
  if (frame.drops) puyo.style.setProperty("--fell", frame.drops[cell] || 0);
  box.append(puyo);
  return box;
}

function drawBoard(grid, cells, frame, differing) {
  grid.replaceChildren(...cells.map((cell) => drawCell(frame, differing, cell)));
  grid.setAttribute("aria-label", frame.cells.slice(cells[0]).match(/.{6}/g).join(" / "));
}
