/* global element, clickable, sentence, number, VERDICTS, player, drawBoard, sourceView, repairView, addressOf */
/* exported details */

const quoted = (title, text) => text && element("div.quoted", {}, element("h3", {}, title), element("pre", { tabindex: 0 }, text));

function boardToCopy(text) {
  const field = element("textarea", { readonly: "", rows: 12, cols: 6, "aria-label": "The board, as input" }, text);
  const result = element("span.hint", { "aria-live": "polite" });
  const copy = clickable("button.action.copy", {}, async () => {
    try {
      await navigator.clipboard.writeText(text);
      result.textContent = "Copied";
    } catch (refusal) {
      // A page served over plain HTTP has no clipboard.
      field.focus();
      result.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  }, "Copy");
  field.addEventListener("focus", () => field.select());
  return element("div.input", {}, element("p.title", {}, "The input"), field, copy, result);
}

function finding(found, source) {
  const hasLines = found.lines.length > 0 || (found.player && found.player.sides.at(-1).frames.some((frame) => frame.line));
  const view = source.length > 0 && found.in_source && hasLines && sourceView(source, found.lines, found.file);
  return element("section.finding", {},
    element("h3", {}, `${sentence(found.text)}.`),
    found.wrongStep && element("p.wrong-step", {}, found.wrongStep),
    element("div.stage", {}, found.player && player(found.player, view ? view.follow : undefined), view && view.whole,
      found.input && boardToCopy(found.input)),
    found.remarks.map((remark) => element("p.note", {}, remark)),
    quoted("Its output", found.output), quoted("Its standard error", found.errors));
}

const scoreRule = (isPaired) => ["The boards are in groups, and each group counts the same.",
  isPaired ? "Each board is paired with another board that has a different answer, and counts only if your program gets both right, so printing a fixed number earns nothing." :
    "These boards all have the same answer, so each counts by itself.",
  "Only a program that passes every board scores 100."].join(" ");

// A stored report of release 1.1 has no shares: each group earned what it passed.
function groupsView(groups) {
  const hasShares = "share" in groups[0];
  const bar = ({ name, passed, tried, total, share, paired }) => element("div.group", {},
    element("span", {}, name), element("meter", { value: hasShares ? share : passed / Math.max(tried, 1), "aria-label": name }),
    element("span.hint", {}, hasShares && element("b", {}, `${Math.floor(100 * share + 1e-9)}%${paired ? " of pairs" : ""} · `),
      `${number(passed)} / ${number(tried)}`, hasShares && " boards right", tried < total && `${hasShares ? "" : " tried"}, of ${number(total)}`));
  return element("section.groups", {}, element("h3", {}, hasShares ? "How the score is made" : "Each group of boards counts the same"),
    hasShares && element("p.rule", {}, scoreRule(groups[0].paired)), groups.map(bar));
}

function failingBoards(groups) {
  const view = ({ name, failure, passed, tried }) => {
    const grid = element("div.board", { role: "img" });
    drawBoard(grid, [...Array(72).keys()], failure, []);
    return element("div.failing", {}, element("p.title", {}, sentence(name)), element("p.hint", {}, passed === tried && "Its boards are paired with this one, from another group. ", `${sentence(failure.text)}.`),
      element("div.stage", {}, grid, boardToCopy(failure.input)));
  };
  const failed = groups.filter((group) => group.failure);
  return failed.length > 0 && element("section", {}, element("h3", {}, "One failing board for each group that lost marks"),
    element("div.stage", {}, failed.map(view)));
}

function details(one) {
  const [first, ...further] = one.findings.map((found) => finding(found, one.source));
  const facts = [one.path, VERDICTS[one.verdict],
    one.tried > 0 && one.tried < one.total && `${number(one.tried)} of ${number(one.total)} boards were tried`];
  return element("div.details", {},
    element("p.hint", {}, facts.filter((fact) => fact).map((fact) => `${fact} · `),
      element("a", { href: addressOf({ rows: [one.path] }) }, "Link to this row")),
    (one.teacher || []).map((word) => element("p.advice.comment", {}, sentence(word))),
    one.was && element("p.note", {}, `It was ${one.was} in the baseline, and is now ${one.verdict}.`),
    one.notes.map((note) => element("p.note", {}, element("b", {}, "Note: "), note)),
    one.groups.length > 0 && groupsView(one.groups),
    one.first_failure && element("p.note", {}, `The first board that it fails is at ${one.first_failure}.`),
    first || (one.verdict === "AC" && element("p", {}, `${sentence(one.headline)}.`)),
    quoted("The compiler says", one.compiler),
    one.diagnosis && element("p.advice", {}, one.diagnosis),
    one.repair && repairView(one.repair), further, failingBoards(one.groups));
}
