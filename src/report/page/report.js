/* global element, clickable, sentence, number, player, submissionTable, chartsFor, addressOf, viewInAddress */

function report(data) {
  const all = data.submissions;
  const isClass = all.length > 1 && !data.best;
  const search = element("input", { type: "search", placeholder: "Search the table", "aria-label": "Search the table" });
  const status = element("span.hint", { role: "status" });
  const chips = element("span.chips", {});
  const filter = element("div.filter", {}, search, status, chips);
  const { table, entries, sort } = submissionTable(all, toggle, (order) => change({ sort: order }));
  const charts = chartsFor(all, choose);
  let view;

  function render() {
    const words = view.search.normalize().toLowerCase().split(/\s+/);
    sort(view.sort);
    for (const entry of entries) {
      entry.setOpen(view.rows.includes(entry.one.path));
      entry.body.hidden = !words.every((word) => entry.words.includes(word)) ||
        !charts.every((chart) => chart.takes(entry.one, view[chart.key]));
    }
    for (const chart of charts) chart.choose(view[chart.key]);
    chips.replaceChildren(...charts.filter(({ key }) => view[key]).map(({ key, label }) =>
      clickable("button.chip", { title: "Remove this filter" }, () => change({ [key]: "" }), label(view[key]) || view[key])));
    status.textContent = `${number(entries.filter((entry) => !entry.body.hidden).length)} of ${number(all.length)} shown`;
  }
  function change(parts) {
    Object.assign(view, parts);
    history.replaceState(null, "", addressOf(view));
    render();
  }
  function toggle({ one, body, isOpen }) {
    change({ rows: isOpen ? view.rows.filter((path) => path !== one.path) : [...view.rows, one.path] });
    if (!isOpen) body.scrollIntoView({ block: "nearest" });
  }
  function choose(key, value) {
    change({ [key]: view[key] === value ? "" : value });
    // On a small screen the charts hide the table.
    if (view[key] && table.getBoundingClientRect().top > innerHeight - 120) filter.scrollIntoView();
  }
  function followAddress() {
    view = viewInAddress();
    const wanted = entries.find((entry) => entry.one.path === view.rows.at(-1));
    if (all.length === 1) view.rows = [all[0].path];
    if (data.best && view.rows.length === 0) view.rows = [data.best];
    search.value = view.search;
    render();
    if (wanted) wanted.body.scrollIntoView();
  }

  document.querySelector("main").append(element("div", {},
    data.notes.map((note) => element("p.note", {}, sentence(note))),
    data.gone.length > 0 && element("p.note", {}, `Gone since the baseline: ${data.gone.join(", ")}`),
    isClass && element("div.cards", {}, charts.map((chart) => chart.card)),
    element("section.card", {}, isClass && filter, table)));
  search.addEventListener("input", () => change({ search: search.value }));
  addEventListener("hashchange", followAddress);
  followAddress();
}

const data = JSON.parse(document.getElementById("data").textContent);
document.title = `${data.title} · puyocheck`;
document.querySelector("main").append(element("header", {},
  element("p.hint", {}, "puyocheck · Baekjoon 11559, Puyo Puyo"), element("h1", {}, data.title),
  element("p", {}, data.subtitle, data.changes && `. ${data.changes}.`),
  data.comment && element("p.advice.comment", {}, element("b", {}, "Your teacher writes: "), data.comment)));
if (data.player) document.querySelector("main").append(element("section.card", {}, player(data.player)));
else if (data.submissions.length > 0 || !("best" in data)) report(data);
