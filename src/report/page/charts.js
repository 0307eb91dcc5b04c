/* global element, clickable, number, badge, VERDICTS */
/* exported chartsFor */

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) || 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

// A student counts once, however many of their files have the value.
function oncePerStudent(all, valuesOf) {
  const owner = (one) => (one.student ? [one.student, one.id] : [one.path]);
  const pairs = all.flatMap((one) => valuesOf(one).map((value) => [JSON.stringify([value, ...owner(one)]), value]));
  return [...new Map(pairs).values()];
}

// A bar chart whose rows filter the table. At most one row of a chart is chosen.
function chart(all, { key, title, valuesOf, label, footnote }, onChoice) {
  const MOST_AT_FIRST = 5; // more would push the table down the page
  const counts = tally(key === "cause" ? oncePerStudent(all, valuesOf) : all.flatMap(valuesOf));
  const rows = counts.map(([value, count]) => {
    const bar = element(`span.bar.${key === "verdict" ? value : "plain"}`, {});
    bar.style.width = `${(100 * count) / counts[0][1]}%`;
    return clickable("button.measure", { "aria-pressed": false }, () => onChoice(key, value),
      element("span.label", {}, key === "verdict" && badge(value), label(value)), element("span.track", {}, bar), element("b", {}, number(count)));
  });
  const rest = key === "cause" && rows.length > MOST_AT_FIRST + 1 ? rows.slice(MOST_AT_FIRST) : [];
  const card = rows.length > 0 && element(`section.card.${key}-chart`, {}, element("h2", {}, title),
    rows.slice(0, rows.length - rest.length),
    rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), rest),
    footnote && element("p.hint", {}, footnote));
  const choose = (chosen) => rows.forEach((row, index) => row.setAttribute("aria-pressed", counts[index][0] === chosen));
  return { key, card, label, choose, takes: (one, chosen) => !chosen || valuesOf(one).includes(chosen) };
}

function chartsFor(all, onChoice) {
  const mistakes = (one) => one.mistakes.map((cause) => cause.id);
  const titles = new Map(all.flatMap((one) => one.mistakes.map((cause) => [cause.id, cause.title])));
  const unexplained = all.filter((one) => one.failed && mistakes(one).length === 0).length;
  return [
    { key: "verdict", title: "Verdicts", valuesOf: (one) => [one.verdict], label: (verdict) => VERDICTS[verdict] },
    { key: "cause", title: "Commonest faults", valuesOf: mistakes, label: (id) => titles.get(id),
      footnote: unexplained > 0 && `${number(unexplained)} ${unexplained > 1 ? "failures have" : "failure has"} none of these.` },
    { key: "change", title: "Since the baseline", valuesOf: (one) => (one.change ? [one.change] : []), label: (change) => change.replace("-", " ") },
  ].map((kind) => chart(all, kind, onChoice));
}
