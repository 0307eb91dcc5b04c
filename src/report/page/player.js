/* global say, element, clickable, shownCells, drawBoard */
/* exported player */

const SCENE_MILLISECONDS = 700; // twice the time that a fall takes in style.css
const movers = new WeakMap(); // by a player's element

function legend({ sides, scenes }, rows) {
  const any = (key) => sides.some((side) => side.frames.some((frame) => frame[key]));
  return [
    rows < 12 && say("page-legend-rows", { count: rows }),
    any("written") && say("page-legend-written"),
    scenes.some((scene) => scene.differing) && say("page-legend-differing"),
    any("marks") && say("page-legend-marks"),
  ].filter((part) => part).join(" ");
}

// `onLine` hears which line of the program has just run, if any.
function player(playback, onLine = () => {}) {
  const { sides, scenes, wrongScene } = playback;
  const last = scenes.length - 1;
  const cells = shownCells(sides.flatMap((side) => side.frames));
  const views = sides.map(() => ({
    grid: element("div.board", { role: "img" }),
    caption: element("p.caption", { "aria-live": "polite" }),
  }));
  const slider = element("input", { type: "range", min: 0, max: last, value: 0, "aria-label": say("page-moment") });
  let now = 0;
  let timer = 0;

  function show(time) {
    const before = now;
    now = Math.min(Math.max(time, 0), last);
    const scene = scenes[now];
    const frames = sides.map((side, index) => side.frames[scene.frames[index]]);
    views.forEach(({ grid, caption }, index) => {
      // Puyos are not seen falling after a jump, or again while their side waits for the other.
      const falls = now === before + 1 && scene.frames[index] > scenes[before].frames[index];
      const frame = falls ? frames[index] : { ...frames[index], drops: null };
      drawBoard(grid, cells, frame, index > 0 ? scene.differing : []);
      caption.textContent = frame.caption;
    });
    slider.value = now;
    slider.setAttribute("aria-valuetext", frames.map((frame) => frame.caption).join(" / "));
    whole.classList.toggle("is-wrong", now === wrongScene);
    onLine(frames.at(-1).line);
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = say("page-play");
  }
  function go(time) {
    pause();
    show(time);
  }
  function advance() {
    show(now === last ? 0 : now + 1);
    if (now === last || now === wrongScene) pause();
  }
  const play = clickable("button.action.play", {}, () => {
    if (timer) return pause();
    play.textContent = say("page-pause");
    timer = setInterval(advance, SCENE_MILLISECONDS);
    advance();
  }, say("page-play"));
  slider.addEventListener("input", () => go(Number(slider.value)));

  const figures = views.map(({ grid, caption }, index) =>
    element("figure", {}, element("figcaption", {}, sides[index].title), grid, caption));
  const controls = element("div.controls", {}, clickable("button.action", {}, () => go(now - 1), say("page-back")), play,
    clickable("button.action", {}, () => go(now + 1), say("page-next")), slider,
    wrongScene !== undefined && clickable("button.action.primary", {}, () => go(wrongScene), say("page-wrong-step")));
  const whole = element("div.player", { role: "group", "aria-label": say("page-player") },
    element("div.figures", {}, figures), last > 0 && [controls, element("p.hint", {}, legend(playback, cells.length / 6), element("span.keys", {}, ` ${say("page-legend-keys")}`))]);
  movers.set(whole, (steps) => go(now + steps));
  if (wrongScene !== undefined) addEventListener("beforeprint", () => go(wrongScene));
  show(0);
  return whole;
}

// Of the players in view, the one nearest the focus, or else the one that shows most.
function playerFor(focused) {
  const seen = (one) => {
    const { top, bottom } = one.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const inView = [...document.querySelectorAll(".player")].filter((one) => seen(one) > 0).sort((a, b) => seen(b) - seen(a));
  const beside = (part) => inView.find((one) => one.closest(part) && one.closest(part).contains(focused));
  return focused.closest(".player") || beside(".finding") || beside("tbody") || inView[0];
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[type=search], textarea")) return;
  // Elsewhere, Home and End scroll the page.
  const ends = event.target.closest(".player") && { Home: -Infinity, End: Infinity };
  const steps = { ArrowLeft: -1, ArrowRight: 1, ...ends }[event.key];
  const chosen = steps && playerFor(event.target);
  if (!chosen) return;
  event.preventDefault();
  movers.get(chosen)(steps);
});
