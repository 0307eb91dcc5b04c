/* global data, say, element, clickable, sentence, number, badge, VERDICTS, details, player, submissionTable, chartsFor, addressOf, viewInAddress */

function tableReport() {
  const all = data.submissions;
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
    const HEADINGS_AND_A_ROW = 120; // pixels
    if (view[key] && table.getBoundingClientRect().top > innerHeight - HEADINGS_AND_A_ROW) filter.scrollIntoView();
  }
  function followAddress() {
    view = viewInAddress();
    const wanted = entries.find((entry) => entry.one.path === view.rows.at(-1));
    search.value = view.search;
    render();
    if (wanted) wanted.body.scrollIntoView();
  }

  main.append(element("div.cards", {}, charts.map((chart) => chart.card)), element("section.card", {}, filter, table));
  search.addEventListener("input", () => change({ search: search.value }));
  addEventListener("hashchange", followAddress);
  followAddress();
}

// A student's files, or the only one of a run. The one that counts comes first.
function plainReport() {
  const ordered = [...data.submissions].sort((a, b) => (b.path === data.best) - (a.path === data.best));
  main.append(...ordered.map((one) => element("section.card.submission", {},
    element("h2", {}, badge(one.verdict), ` ${sentence(VERDICTS[one.verdict])} `, element("span.hint", {}, one.path.split("/").at(-1))),
    details(one))));
}

const main = document.querySelector("main");
document.title = `${data.title} · puyocheck`;
main.append(element("header", {},
  element("p.hint", {}, say("page-problem")), element("h1", {}, data.title),
  element("p", {}, data.subtitle, data.changes && `. ${data.changes}.`),
  data.comment && element("p.advice.comment", {}, element("b", {}, say("page-teacher")), data.comment)));
if (data.player) {
  main.append(element("section.card", {}, player(data.player)));
} else {
  main.append(element("div", {}, data.notes.map((note) => element("p.note", {}, sentence(note))),
    data.gone.length > 0 && element("p.note", {}, `Gone since the baseline: ${data.gone.join(", ")}`)));
  if (data.submissions.length > 1 && !("best" in data)) tableReport();
  else plainReport();
}
