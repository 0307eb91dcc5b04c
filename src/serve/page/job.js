/* global data, say, element, number */
/* exported saved, jobRunner */

// For this tab alone, since students may share a computer.
const saved = {
  get: (key) => JSON.parse(sessionStorage.getItem(key)),
  set: (key, value) => sessionStorage.setItem(key, JSON.stringify(value)),
};

const BASE = location.pathname.replace(/\/?$/, "/");
localStorage.client = localStorage.client || crypto.getRandomValues(new Uint32Array(4)).join("");

async function ask(method, path, query = {}, body = undefined) {
  const address = `${BASE}${path}?${new URLSearchParams({ ...query, locale: data.locale })}`;
  try {
    const response = await fetch(address, { method, body, signal: AbortSignal.timeout(10000) });
    // A few refusals are plain text. A proxy's own page is neither that nor JSON.
    const isPlain = response.status <= 500 && response.headers.get("Content-Type").startsWith("text/plain");
    return { status: response.status, ...(isPlain ? { error: await response.text() } : await response.json()) };
  } catch (failure) {
    return { isOffline: true };
  }
}

// Follows one job to its result, through reloads and lost connections. All that it takes to submit it
// again is kept, since the server soon forgets a job whose page is silent.
function jobRunner(name, onResult) {
  const key = BASE + name; // a new server has a new token
  const words = element("span", { role: "status" });
  const bar = element("progress", { max: data.boards, hidden: "", "aria-label": say("serve-progress") });
  let job = saved.get(key);
  let round = 0;
  const sending = new Map(); // so that no job is submitted twice

  function tell(text, isBusy, boards) {
    words.textContent = text;
    words.classList.toggle("problem", !isBusy);
    bar.hidden = !isBusy;
    if (boards) bar.value = boards;
    else bar.removeAttribute("value");
  }
  function tellProgress({ place, boards, searches }) {
    if (place) return tell(say("serve-place", { place }), true);
    if (searches) return tell(say("serve-searching"), true);
    if (!boards) return tell(say("serve-building"), true);
    return job.query.board ? tell(say("serve-running"), true) : tell(say("serve-ran", { count: number(boards) }), true, boards);
  }

  function send(mine) {
    sending.set(mine, ask("POST", "jobs", { ...mine.query, client: localStorage.client }, mine.source).finally(() => sending.delete(mine)));
    return sending.get(mine);
  }

  const askAbout = (mine) => mine.id ? ask("POST", `jobs/${mine.id}`, { hint: mine.wanted }) : sending.get(mine) || send(mine);

  // Says whether to go on.
  function take(reply, mine, isCurrent) {
    if (reply.job) mine.id = reply.job;
    if (reply.job && mine !== job) ask("DELETE", `jobs/${reply.job}`);
    if (!isCurrent()) return false;
    const isForgotten = reply.status === 404 && mine.id;
    if (isForgotten) mine.id = null;
    else if (reply.result) Object.assign(mine, { result: reply.result, hint: mine.wanted, locale: data.locale });
    saved.set(key, mine);
    if (isForgotten || reply.job) return true;
    // A run whose reply was lost counts against us until the server forgets it.
    if (reply.isOffline || reply.status === 429) return tell(reply.error || say("serve-offline"), true) || true;
    if (!reply.error && !reply.result) return tellProgress(reply) || true;
    tell(reply.error || "", false);
    if (reply.result) onResult(mine);
    return false;
  }
  async function follow() {
    const mine = job;
    const started = ++round;
    const isCurrent = () => round === started;
    for (let pause = 100; isCurrent(); pause = Math.min(pause + 20, 500)) {
      if (!take(await askAbout(mine), mine, isCurrent)) return;
      await new Promise((wake) => setTimeout(wake, pause));
    }
  }

  async function submit(source, query) {
    const old = job;
    const mine = job = { source, query, wanted: "none" };
    ++round;
    saved.set(key, job);
    tell(say("serve-sending"), true);
    if (old && old.id) await ask("DELETE", `jobs/${old.id}`);
    if (mine === job) follow();
  }
  function askFor(hint) {
    job.wanted = hint;
    saved.set(key, job);
    tell(say("serve-sending"), true);
    follow();
  }
  function resume() {
    if (job && job.result) onResult(job);
    if (job && (job.hint !== job.wanted || job.locale !== data.locale)) follow();
    // The page before a reload has said that it is leaving, and that may arrive after our first word.
    setTimeout(() => job && job.id && ask("POST", `jobs/${job.id}`), 1000);
  }

  addEventListener("pagehide", () => job && job.id && navigator.sendBeacon(`${BASE}jobs/${job.id}/leave`));
  return { status: element("p.status", {}, bar, words), submit, askFor, resume, refuse: (text) => tell(text, false) };
}
