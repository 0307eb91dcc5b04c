/* global element, clickable, sentence, number, badge, VERDICTS, details, addressOf */
/* exported submissionTable */

// As much of the path's end as tells a file from the student's others.
function fileLabel(one, siblings) {
  const tail = (path, parts) => path.split("/").slice(-parts).join("/");
  const isShared = (parts) => siblings.some((other) => other.path !== one.path && tail(other.path, parts) === tail(one.path, parts));
  let parts = 1;
  while (isShared(parts)) ++parts;
  return tail(one.path, parts);
}

function columnsFor(all) {
  const owner = (one) => `${one.student}\n${one.id}`;
  const byStudent = new Map(all.map((one) => [owner(one), []]));
  for (const one of all) byStudent.get(owner(one)).push(one);
  const score = (one) => ("teachers_score" in one ? one.teachers_score : one.score);
  const hasScores = all.some((one) => one.groups.length > 0);
  const small = (text) => text && element("small", {}, text);
  const titles = (one) => one.causes.map((cause) => cause.title).join(" · ");
  const headline = (one) => (one.verdict === "AC" ? "" : sentence(one.headline));
  return [
    { title: "Submission", style: "name", key: (one) => `${one.student} ${one.path}`.trim(),
      cell: (one) => (one.student ? [one.student, small(fileLabel(one, byStudent.get(owner(one))))] : one.path) },
    all.some((one) => one.id) && { title: "ID", style: "id", key: (one) => one.id, cell: (one) => [one.id, small(one.is_group && "group")] },
    { title: "Verdict", style: "verdict", key: (one) => Object.keys(VERDICTS).indexOf(one.verdict), cell: (one) => badge(one.verdict) },
    all.some((one) => one.change) && { title: "Change", style: "change", key: (one) => one.change,
      cell: (one) => [one.change.replace("-", " "), small(one.was && `was ${one.was}`)] },
    hasScores && { title: "Score", style: "score", key: (one) => (score(one) === null ? -1 : score(one)),
      cell: (one) => [score(one) !== null && `${score(one)}`, small(one.late && "late"), small("teachers_score" in one && "set by you")] },
    { title: "Passed", style: "number", key: (one) => (one.tried ? one.passed / one.tried : -1),
      cell: (one) => one.tried > 0 && `${number(one.passed)} / ${number(one.tried)}` },
    { title: "Language", style: "language", key: (one) => one.language, cell: (one) => one.language },
    { title: "Why", style: "why", key: (one) => titles(one) || headline(one),
      cell: (one) => [titles(one), small(headline(one)), hasScores && one.review && element("small.review", {}, `Review: ${one.review}`)] },
  ].filter((column) => column);
}

function wordsIn(node) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const parts = [];
  while (walker.nextNode()) parts.push(walker.currentNode.data);
  return parts.join(" ").normalize().toLowerCase();
}

const rowLink = (one) => element("p.hint.row-link", {}, `${one.path} · ${VERDICTS[one.verdict]} · `, element("a", { href: addressOf({ rows: [one.path] }) }, "Link to this row"));

// One tbody a submission: its row and, once opened, its details. `words` are those that it shows.
function entryFor(one, columns, onToggle) {
  const opener = element("button.opener", { type: "button", "aria-expanded": false }, columns[0].cell(one));
  const row = element("tr.summary", {}, columns.map((column, index) => element(`td.${column.style}`, {}, index ? column.cell(one) : opener)));
  const body = element("tbody", {}, row);
  const entry = { one, body, isOpen: false, words: wordsIn(body) };
  entry.setOpen = (opens) => {
    if (opens === entry.isOpen) return;
    opener.setAttribute("aria-expanded", opens);
    body.classList.toggle("open", opens);
    if (opens) body.append(element("tr.more", {}, element("td", { colspan: columns.length }, rowLink(one), details(one))));
    else body.deleteRow(1);
    Object.assign(entry, { isOpen: opens, words: wordsIn(body) });
  };
  row.addEventListener("click", () => onToggle(entry));
  return entry;
}

// An order is a column's title, with a minus before it if it descends.
function submissionTable(all, onToggle, onOrder) {
  const columns = columnsFor(all);
  const entries = all.map((one) => entryFor(one, columns, onToggle));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  let shown = "";
  const heads = columns.map(({ title, style }) => element(`th.${style}`, { scope: "col" },
    clickable("button", {}, () => onOrder(shown === title ? `-${title}` : title), title)));
  const table = element("table", {}, element("thead", {}, element("tr", {}, heads)), entries.map((entry) => entry.body));
  function sort(order) {
    if (order === shown) return;
    shown = order;
    const sign = order.startsWith("-") ? -1 : 1;
    const index = columns.findIndex((column) => column.title === order.replace("-", ""));
    const sorted = [...entries];
    for (const head of heads) head.removeAttribute("aria-sort");
    if (index >= 0) {
      heads[index].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      sorted.sort((a, b) => sign * compare(columns[index].key(a.one), columns[index].key(b.one)));
    }
    table.append(...sorted.map((entry) => entry.body));
  }
  return { table, entries, sort };
}
