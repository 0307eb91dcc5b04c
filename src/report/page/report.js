/* global element, clickable, player */

const VERDICTS = {
  AC: "accepted", WA: "wrong answer", TLE: "time limit", MLE: "memory limit",
  OLE: "output limit", RE: "runtime error", CE: "compile error", SKIPPED: "not run",
};

const badge = (verdict) => element(`span.badge.${verdict}`, { title: VERDICTS[verdict] }, verdict);
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const quoted = (title, text) => text && element("div", {}, element("h3", {}, title), element("pre", { tabindex: 0 }, text));

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) || 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function details(one) {
  const findings = one.findings.map((found) => element("section.finding", {},
    element("div", {}, element("h3", {}, found.text), player(found.replays)),
    element("div.texts", {}, quoted("The input, to copy", found.input), quoted("Its output", found.output),
      quoted("Its standard error", found.errors))));
  return element("div.details", {},
    element("p.hint", {}, `${one.path} · ${one.language} · ${VERDICTS[one.verdict]}`),
    one.diagnosis && element("p.advice", {}, one.diagnosis.text),
    one.notes.map((note) => element("p.note", {}, element("b", {}, "Note: "), note.text)),
    findings.length === 0 && element("p", {}, `${sentence(one.headline)}.`),
    quoted("The compiler says", one.compiler), findings);
}

function columnsFor(submissions) {
  const any = (key) => submissions.some((one) => one[key]);
  const share = (one) => (one.tried ? one.passed / one.tried : -1);
  const why = (one) => one.causes.join(", ") || (one.verdict === "AC" ? "" : one.headline);
  return [
    { title: "Submission", key: (one) => one.student || one.path, cell: (one) => one.student || one.path, style: "name" },
    { title: "Verdict", key: (one) => Object.keys(VERDICTS).indexOf(one.verdict), cell: (one) => badge(one.verdict), style: "verdict" },
    any("change") && { title: "Change", key: (one) => one.change, cell: (one) => one.change.replace("-", " "), style: "change" },
    { title: "Passed", key: share, style: "number.wide",
      cell: (one) => (one.tried ? `${one.passed.toLocaleString("en")} / ${one.tried.toLocaleString("en")}` : "–") },
    { title: "Language", key: (one) => one.language, cell: (one) => one.language, style: "wide" },
    { title: "Why", key: why, cell: why, style: "why" },
  ].filter((column) => column);
}

// One tbody a submission: its row and, once opened, its details.
function entryFor(one, columns) {
  const body = element("tbody", {});
  const toggle = () => {
    const opens = body.rows.length === 1;
    opener.setAttribute("aria-expanded", opens);
    body.classList.toggle("open", opens);
    if (opens) body.append(element("tr.more", {}, element("td", { colspan: columns.length }, details(one))));
    else body.deleteRow(1);
  };
  const opener = element("button.opener", { type: "button", "aria-expanded": false }, columns[0].cell(one));
  const row = element("tr.summary", {}, columns.map((column, index) => element(`td.${column.style}`, {}, index ? column.cell(one) : opener)));
  row.addEventListener("click", toggle);
  body.append(row);
  const words = [one.path, one.student, one.language, one.verdict, one.change, ...one.causes].join(" ");
  return { one, body, toggle, words: words.normalize().toLowerCase() };
}

function sortableTable(columns, entries) {
  const order = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (typeof a === "number" ? a - b : order.compare(a, b));
  const heads = columns.map((column) => element(`th.${column.style}`, { scope: "col" }));
  const table = element("table", {}, element("thead", {}, element("tr", {}, heads)), entries.map((entry) => entry.body));
  heads.forEach((head, index) => head.append(clickable("button", {}, () => {
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heads) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    entries.sort((a, b) => sign * compare(columns[index].key(a.one), columns[index].key(b.one)));
    table.append(...entries.map((entry) => entry.body));
  }, columns[index].title)));
  return table;
}

// A bar chart whose rows filter the table. At most one row of a chart is chosen.
function chart(title, counts, label, onChoice) {
  const rows = counts.map(([value, count]) => {
    const bar = element(`span.bar.${value in VERDICTS ? value : "plain"}`, {});
    bar.style.width = `${(100 * count) / counts[0][1]}%`;
    const row = clickable("button.measure", { "aria-pressed": false }, () => {
      const chosen = row.getAttribute("aria-pressed") === "false";
      for (const other of rows) other.setAttribute("aria-pressed", other === row && chosen);
      onChoice(chosen ? value : null);
    }, element("span.label", {}, label(value)), element("span.track", {}, bar), element("b", {}, count.toLocaleString("en")));
    return row;
  });
  return rows.length > 0 && element("section.card", {}, element("h2", {}, title), rows);
}

function report(data) {
  const all = data.submissions;
  const columns = columnsFor(all);
  const entries = all.map((one) => entryFor(one, columns));
  const search = element("input", { type: "search", placeholder: "Name, file or fault", "aria-label": "Filter the table" });
  const status = element("span.hint", { role: "status" });
  const chosen = {};
  function filter() {
    const words = search.value.normalize().toLowerCase().split(/\s+/);
    for (const { one, body, words: text } of entries) {
      body.hidden = !(words.every((word) => text.includes(word)) && (!chosen.verdict || one.verdict === chosen.verdict) &&
        (!chosen.change || one.change === chosen.change) && (!chosen.cause || one.causes.includes(chosen.cause)));
    }
    status.textContent = `${entries.filter((entry) => !entry.body.hidden).length.toLocaleString("en")} of ${all.length.toLocaleString("en")} shown`;
  }
  const choose = (key) => (value) => {
    chosen[key] = value;
    filter();
  };
  search.addEventListener("input", filter);
  filter();
  if (entries.length === 1) entries[0].toggle();
  const changes = tally(all.map((one) => one.change).filter((change) => change));
  return [
    data.notes.map((note) => element("p.note", {}, sentence(note.text))),
    data.gone.length > 0 && element("p.note", {}, `Gone since the baseline: ${data.gone.join(", ")}`),
    all.length > 1 && element("div.cards", {},
      chart("Verdicts", tally(all.map((one) => one.verdict)), (verdict) => [badge(verdict), ` ${VERDICTS[verdict]}`], choose("verdict")),
      chart("Commonest faults", tally(all.flatMap((one) => one.causes)).slice(0, 7), (id) => id, choose("cause")),
      chart("Since the baseline", changes, (change) => change.replace("-", " "), choose("change"))),
    element("section.card", {}, all.length > 1 && element("div.filter", {}, search, status), sortableTable(columns, entries)),
  ].flat();
}

const data = JSON.parse(document.getElementById("data").textContent);
document.title = `${data.title} · puyocheck`;
document.querySelector("main").append(element("div", {},
  element("header", {}, element("p.hint", {}, "puyocheck · Baekjoon 11559, Puyo Puyo"), element("h1", {}, data.title), element("p", {}, data.subtitle)),
  data.submissions ? report(data) : element("section.card", {}, player(data.replays))));
