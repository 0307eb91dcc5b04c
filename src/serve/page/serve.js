/* global data, say, element, clickable, sentence, badge, VERDICTS, details, finding, player, codeEditor, boardEditor, saved, jobRunner */

const LANGUAGE_NAMES = { c: "C11", cpp: "C++17", java: "Java", python: "Python 3", pypy: "PyPy 3", javascript: "JavaScript (Node.js)",
  rust: "Rust", go: "Go", kotlin: "Kotlin" };

const editor = codeEditor(keepCode);
const language = element("select", { id: "language" }, data.languages.map(({ name }) => element("option", { value: name }, LANGUAGE_NAMES[name] || name)));
const picker = element("input", { type: "file", hidden: "" });
const verdictView = element("div.outcome", {}, element("p.hint", {}, say("serve-no-result")));
const boardView = element("div.outcome", {});
const grading = jobRunner("grading", showVerdict);
const boardRun = jobRunner("board-run", showBoard);
const ownBoard = boardEditor(saved.get("board") ?? data.sample.trim(), (text) => {
  saved.set("board", text);
  showWhatIsOld();
});
const shownJobs = new Map(); // by their views

function showWhatIsOld() {
  for (const [view, { source, query }] of shownJobs) {
    const isOld = source !== editor.field.value || query.language !== language.value;
    view.querySelector(".old")?.remove();
    if (query.board && query.board !== ownBoard.read()) view.replaceChildren();
    if (isOld && view.firstChild) view.prepend(element("p.note.old", {}, say("serve-edited")));
  }
}

function keepCode() {
  saved.set("code", editor.field.value.slice(0, 4 * data.largest_source));
  saved.set("language", language.value);
  showWhatIsOld();
}

// The list shows the choice, and the student can change it.
function suggestLanguage(text) {
  const signs = { java: /^\s*import java\./m, cpp: /^\s*(using namespace std|#\s*include\s*<(iostream|bits))/m, python: /^def \w+\(.*:\s*$/m };
  const likely = data.languages.find(({ name }) => signs[name]?.test(text));
  if (likely && language.value !== "pypy") language.value = likely.name;
}

function isTooLarge(bytes, runner) {
  if (bytes > data.largest_source) runner.refuse(say("serve-too-large", { limit: data.largest_source / 1024 }));
  return bytes > data.largest_source;
}

function submit(runner, view, query = {}) {
  view.replaceChildren();
  view.parentNode.scrollIntoView({ block: "nearest" });
  if (!isTooLarge(new Blob([editor.field.value]).size, runner)) runner.submit(editor.field.value, { language: language.value, ...query });
}

// Korean Windows saves CP949, which browsers call euc-kr.
async function openFile(file) {
  if (!file || isTooLarge(file.size, grading)) return;
  const text = await file.text();
  editor.fill(text.includes("\ufffd") ? new TextDecoder("euc-kr").decode(await file.arrayBuffer()) : text);
  const known = data.languages.find(({ extensions }) => extensions.some((extension) => file.name.toLowerCase().endsWith(extension)));
  if (known) language.value = known.name;
  keepCode();
}

function markedPlaces({ compiler, findings }) {
  const [, ...found] = compiler.match(/Main\.\w+:(\d+):(?:\d+:)? (?:fatal )?error|Main\.py"?, line (\d+)/) || [];
  const line = Number(found.find((digits) => digits));
  return line ? [{ line, last_line: line }] : findings.slice(0, 1).flatMap(({ places }) => places);
}

const verdictHeading = (verdict) => element("h2.verdict", { tabindex: -1 }, badge(verdict), ` ${sentence(VERDICTS[verdict])}`);

function showVerdict(job) {
  const { result, hint, source } = job;
  const next = result.has_hints && data.hints[data.hints.indexOf(hint) + 1];
  const hadFocus = verdictView.contains(document.activeElement);
  const button = next && clickable("button.action.primary.next-hint", {}, () => grading.askFor(next), say(`serve-hint-${next}`));
  verdictView.replaceChildren(element("div.controls", {}, element("div", { role: "status" }, verdictHeading(result.verdict)), button),
    details(result), result.has_hints && !next ? element("p.hint", {}, say("serve-last-hint")) : "");
  verdictView.querySelector(".player .primary")?.click();
  // The numbers are those of the code that was submitted.
  if (source === editor.field.value) editor.mark(markedPlaces(result));
  shownJobs.set(verdictView, job);
  showWhatIsOld();
  if (hadFocus) (button || verdictView.querySelector("h2")).focus();
}

function showBoard(job) {
  const { result } = job;
  boardView.replaceChildren(...result.findings.length > 0
    ? [...result.notes.map((note) => element("p.note", {}, note)), finding(result.findings[0], [], null)]
    : [verdictHeading(result.verdict), details(result)]);
  shownJobs.set(boardView, job);
  showWhatIsOld();
}

function problemCard() {
  const example = player(data.example);
  const card = element("details.card.problem-text", saved.get("problem-closed") ? {} : { open: "" }, element("summary", {}, say("serve-problem")),
    element("div.stage", {}, element("div.words", {}, ["board", "rules", "task", "example"].map((part) => element("p", {}, say(`serve-problem-${part}`)))),
      element("div.quoted", {}, element("p.title", {}, say("page-input")), element("pre", {}, data.sample)), example));
  card.addEventListener("toggle", () => saved.set("problem-closed", !card.open));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) example.querySelector(".play").click();
  return card;
}

function runOwnBoard() {
  const board = ownBoard.read();
  if (board) submit(boardRun, boardView, { board });
}

function forget() {
  if (!confirm(say("serve-forget"))) return;
  sessionStorage.clear();
  location.reload();
}

const otherLocale = data.locale === "ko" ? ["en", "English"] : ["ko", "한국어"];
document.title = `${say("serve-title")} · puyocheck`;
document.querySelector("main").append(
  element("header.top", {}, element("div", {}, element("p.hint", {}, say("page-problem")), element("h1", {}, say("serve-title"))),
    element("a", { href: `?locale=${otherLocale[0]}`, lang: otherLocale[0] }, otherLocale[1])),
  problemCard(),
  element("div.desk", {},
    element("section.card", {}, element("h2", {}, say("serve-code")), editor.whole,
      element("div.controls", {}, element("label", { for: "language" }, say("serve-language")), language,
        clickable("button.action", {}, () => picker.click(), say("serve-open")), picker,
        clickable("button.action.primary.submit", { title: "Ctrl+Enter" }, () => submit(grading, verdictView), say("serve-submit")))),
    element("section.card.result", {}, element("h2", {}, say("serve-result")), grading.status, verdictView)),
  element("section.card.own", {}, element("h2", {}, say("serve-own-board")), element("p.hint", {}, say("serve-draw")),
    element("div.desk", {}, element("div", {}, ownBoard.whole, element("div.controls", {},
      clickable("button.action", {}, ownBoard.clear, say("serve-clear")), clickable("button.action.primary.run", {}, runOwnBoard, say("serve-run")))),
    element("div", {}, boardRun.status, boardView))),
  element("p.hint", {}, say("serve-privacy"), " ", clickable("button.action.forget", {}, forget, say("serve-forget"))));

editor.fill(saved.get("code") || "");
language.value = [saved.get("language"), "python", data.languages[0].name].find((wanted) => data.languages.some(({ name }) => name === wanted));
language.addEventListener("change", keepCode);
picker.addEventListener("change", () => openFile(picker.files[0]).then(() => (picker.value = "")));
editor.field.addEventListener("paste", (event) => suggestLanguage(event.clipboardData.getData("text")));
editor.field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(grading, verdictView);
});
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") openFile(event.dataTransfer.files[0]);
  });
}
grading.resume();
boardRun.resume();
