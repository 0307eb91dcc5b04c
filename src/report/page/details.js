/* global say, element, clickable, sentence, number, player, drawBoard, excerpt, sourceView, repairView */
/* exported details, finding */

const quoted = (title, text) => text && element("div.quoted", {}, element("h3", {}, title), element("pre", { tabindex: 0 }, text));

function boardToCopy(text) {
  const field = element("textarea", { readonly: "", rows: 12, cols: 6, "aria-label": say("title-input") }, text);
  const result = element("span.hint", { "aria-live": "polite" });
  const copy = clickable("button.action.copy", {}, async () => {
    try {
      await navigator.clipboard.writeText(text);
      result.textContent = say("page-copied");
    } catch (refusal) {
      // A page served over plain HTTP has no clipboard.
      field.focus();
      result.textContent = document.execCommand("copy") ? say("page-copied") : say("page-press-copy");
    }
  }, say("page-copy"));
  field.addEventListener("focus", () => field.select());
  return element("div.input", {}, element("p.title", {}, say("page-input")), field, copy, result);
}

const paragraph = (name, text) => text && element(name, {}, text);

// What happened, where and why come first, and then the board and the source to explore.
function finding(found, source, repair) {
  const marked = found.places.filter((place) => place.in_source);
  const hasLines = marked.length > 0 || (found.player && found.player.sides.at(-1).frames.some((frame) => frame.line));
  const view = source.length > 0 && found.in_source && hasLines && sourceView(source, marked, found.file);
  const placeView = (place) => element("div.place", {}, element("p.where", {}, place.where), excerpt(place), paragraph("p.why", place.why));
  return element("section.finding", {},
    element("h3", {}, found.what), paragraph("p.wrong-step", found.inside),
    found.places.filter((place) => place.is_tested).map(placeView), paragraph("p.search", found.search),
    found.places.filter((place) => !place.is_tested).map(placeView), paragraph("p.advice", found.likeness), paragraph("p.advice", found.advice),
    repair && repairView(repair),
    element("div.stage", {}, found.player && player(found.player, view ? view.follow : undefined), view && view.whole,
      found.input && boardToCopy(found.input)),
    paragraph("p.hint", found.remark), quoted(say("title-output"), found.output), quoted(say("title-errors"), found.errors));
}

// A stored report of release 1.1 has no shares: each group earned what it passed.
function groupsView(groups) {
  const hasShares = "percent" in groups[0];
  const bar = ({ name, passed, tried, total, percent, paired }) => element("div.group", {},
    element("span", {}, name), element("meter", { value: hasShares ? percent / 100 : passed / Math.max(tried, 1), "aria-label": name }),
    element("span.hint", {},
      hasShares && element("b", {}, say(paired ? "page-share-of-pairs" : "page-share", { percent }), " · "),
      say(tried < total ? "page-boards-right-of" : "page-boards-right", { passed: number(passed), tried: number(tried), total: number(total) })));
  const rule = groups[0].paired ? "page-rule-paired" : "page-rule-single";
  return element("section.groups", {}, element("h3", {}, say("page-score")),
    element("p.rule", {}, say(hasShares ? rule : "page-rule-stored")), groups.map(bar));
}

function failingBoards(groups) {
  const view = ({ name, failure, passed, tried }) => {
    const grid = element("div.board", { role: "img" });
    drawBoard(grid, [...Array(72).keys()], failure, []);
    return element("div.failing", {}, element("p.title", {}, sentence(name)), element("p.hint", {}, passed === tried && `${say("page-partner")} `, failure.text),
      element("div.stage", {}, grid, boardToCopy(failure.input)));
  };
  const failed = groups.filter((group) => group.failure);
  return failed.length > 0 && element("section", {}, element("h3", {}, say("page-failing-boards")),
    element("div.stage", {}, failed.map(view)));
}

function details(one) {
  const [first, ...further] = one.findings.map((found, index) => finding(found, one.source, index === 0 && one.repair));
  return element("div.details", {},
    (one.teacher || []).map((word) => element("p.advice.comment", {}, sentence(word))),
    one.was && element("p.note", {}, say("page-was", { was: one.was, now: one.verdict })),
    one.notes.map((note) => element("p.note", {}, element("b", {}, say("page-note")), note)),
    paragraph("p", one.opening), quoted(say("title-compiler"), one.compiler), first, further,
    first && element("p.hint", {}, [say("page-passed", { passed: number(one.passed), tried: number(one.tried) }), one.stopped, one.first_failure].join(" ")),
    one.groups.length > 0 && groupsView(one.groups), failingBoards(one.groups));
}
