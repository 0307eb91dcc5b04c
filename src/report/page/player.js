/* global element, clickable */
/* exported player */

// A replay's boards are the start, then the popped and the fallen board of each step. Frame 0 is
// the start; each step then has three: about to pop, popped, fallen.
function frameOf(replay, frame) {
  const steps = (replay.boards.length - 1) / 2;
  const at = Math.min(frame, 3 * steps);
  const step = Math.ceil(at / 3);
  const phase = (at + 2) % 3;
  const [before, popped, fallen] = replay.boards.slice(Math.max(2 * step - 2, 0));
  const ended = at === 3 * steps;
  if (at === 0) return { cells: before, caption: ended ? `Nothing pops. ${replay.ending}.` : "The start" };
  if (phase === 0) return { cells: before, next: popped, caption: `Step ${step}: the ringed puyos pop` };
  if (phase === 1) return { cells: popped, caption: `Step ${step}: popped` };
  const caption = ended ? `${replay.ending}.` : `Step ${step}: ${popped === fallen ? "nothing falls" : "fallen"}`;
  return { cells: fallen, from: frame === at && popped, caption };
}

// How far the puyo now in this cell fell; 0 if a faulty step makes that impossible to say.
function fallDistance(from, to, cell) {
  const rowsOf = (cells) => [...Array(12).keys()].filter((row) => cells[6 * row + (cell % 6)] !== ".");
  const [was, now, row] = [rowsOf(from), rowsOf(to), Math.floor(cell / 6)];
  return was.length === now.length ? row - was[now.indexOf(row)] : 0;
}

function drawCell(shown, other, cell) {
  const letter = shown.cells[cell];
  const box = element("div.cell", {});
  box.classList.toggle("differs", Boolean(other) && other.cells[cell] !== letter);
  if (letter === ".") return box;
  const puyo = element(`span.puyo.${letter}`, {}, letter);
  box.classList.toggle("pops", Boolean(shown.next) && shown.next[cell] !== letter);
  if (shown.from) puyo.style.setProperty("--fell", fallDistance(shown.from, shown.cells, cell));
  box.append(puyo);
  return box;
}

function player(replays) {
  const last = (3 * (Math.max(...replays.map((replay) => replay.boards.length)) - 1)) / 2;
  const firstPuyo = (cells) => (cells + "R").search(/[^.]/);
  const highest = Math.min(...replays.flatMap((replay) => replay.boards.map(firstPuyo)));
  const firstCell = 6 * Math.min(Math.max(Math.floor(highest / 6) - 1, 0), 7);
  const cells = [...Array(72).keys()].slice(firstCell);
  const sides = replays.map(() => ({
    grid: element("div.board", { role: "img" }),
    caption: element("p.caption", { "aria-live": "polite" }),
  }));
  const slider = element("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Moment" });
  let timer = 0;

  function show(frame) {
    slider.value = frame;
    const shown = replays.map((replay) => frameOf(replay, Number(slider.value)));
    sides.forEach(({ grid, caption }, side) => {
      grid.replaceChildren(...cells.map((cell) => drawCell(shown[side], side > 0 && shown[0], cell)));
      grid.setAttribute("aria-label", shown[side].cells.slice(firstCell).match(/.{6}/g).join(" / "));
      caption.textContent = shown[side].caption;
    });
    slider.setAttribute("aria-valuetext", shown[0].caption);
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }
  function move(frames) {
    pause();
    show(Number(slider.value) + frames);
  }
  const play = clickable("button.primary", {}, () => {
    if (timer) return pause();
    show(Number(slider.value) === last ? 0 : Number(slider.value) + 1);
    play.textContent = "Pause";
    timer = setInterval(() => (Number(slider.value) === last ? pause() : show(Number(slider.value) + 1)), 700);
  }, "Play");
  slider.addEventListener("input", () => move(0));

  const figures = sides.map(({ grid, caption }, side) =>
    element("figure", {}, element("figcaption", {}, replays[side].title), grid, caption));
  const controls = element("div.controls", {}, clickable("button", {}, () => move(-1), "Back"), play,
    clickable("button", {}, () => move(1), "Next"), slider);
  const hint = (firstCell > 0 ? `The bottom ${cells.length / 6} rows. ` : "") +
    (replays.length > 1 ? "Dashed cells differ. " : "") + "The arrow keys step too.";
  const whole = element("div.player", { role: "group", "aria-label": "The board, step by step" },
    element("div.figures", {}, figures), last > 0 && controls, last > 0 && element("p.hint", {}, hint));
  whole.addEventListener("keydown", (event) => {
    const frames = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last }[event.key];
    if (!frames) return;
    event.preventDefault();
    move(frames);
  });
  show(0);
  return whole;
}
