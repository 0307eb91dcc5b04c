/* global element, clickable */
/* exported player */

// The replay's last frame by then. Its puyos drop only at that very time.
function frameOf(replay, time) {
  const frame = replay.frames.findLast((one) => one.time <= time);
  return frame.time === time ? frame : { ...frame, drops: undefined };
}

function drawCell(shown, other, cell) {
  const letter = shown.cells[cell];
  const box = element("div.cell", {});
  box.classList.toggle("differs", Boolean(other) && other.cells[cell] !== letter);
  if (letter === ".") return box;
  const puyo = element(`span.puyo.${letter}`, {}, letter);
  box.classList.toggle("pops", (shown.popping || []).includes(cell));
  if (shown.drops) puyo.style.setProperty("--fell", shown.drops[cell] || 0);
  box.append(puyo);
  return box;
}

function player(replays) {
  const last = Math.max(...replays.map((replay) => replay.frames.at(-1).time));
  const firstPuyo = (frame) => (frame.cells + "R").search(/[^.]/);
  const highest = Math.min(...replays.flatMap((replay) => replay.frames.map(firstPuyo)));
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
