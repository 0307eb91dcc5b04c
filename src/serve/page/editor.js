/* global say, element */
/* exported codeEditor */

// A plain textarea, so that pasting, undo and Korean input work as always. The numbers and the marks lie behind it.
function codeEditor(onChange) {
  const field = element("textarea", { "aria-label": say("serve-code"), placeholder: say("serve-paste"), wrap: "off",
    spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" });
  const rows = element("div.rows", { "aria-hidden": "true" });
  let marks = [];

  function draw() {
    const count = field.value.split("\n").length;
    while (rows.children.length > count) rows.lastChild.remove();
    while (rows.children.length < count) rows.append(element("div.line", { "data-line": rows.children.length + 1 }));
    [...rows.children].forEach((row, index) =>
      row.classList.toggle("suspect", marks.some(({ line, last_line: last }) => line <= index + 1 && index + 1 <= last)));
  }
  function mark(places) {
    marks = places;
    draw();
    const first = rows.querySelector(".suspect");
    if (first) field.scrollTop = first.offsetTop - field.clientHeight / 3;
  }
  function fill(text) {
    field.value = text;
    mark([]);
  }

  field.addEventListener("scroll", () => (rows.style.translate = `0 ${-field.scrollTop}px`));
  field.addEventListener("input", () => {
    mark([]);
    onChange();
  });
  return { whole: element("div.editor", {}, rows, field), field, fill, mark };
}
