/* exported element, clickable, sentence, number, badge, VERDICTS */
"use strict";

// "tag.class.class". Strings among the children become text, never markup; empty ones are dropped.
function element(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children.flat().filter((child) => child));
  return made;
}

function clickable(name, attributes, onClick, ...children) {
  const made = element(name, { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

const VERDICTS = {
  AC: "accepted", WA: "wrong answer", TLE: "too slow", MLE: "too much memory",
  OLE: "too much output", RE: "runtime error", CE: "compile error", SKIPPED: "not run",
};

const badge = (verdict) => element(`span.badge.${verdict}`, { title: VERDICTS[verdict] }, verdict);
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const number = (count) => count.toLocaleString("en");
