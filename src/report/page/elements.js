/* exported data, say, element, clickable, sentence, number, badge, VERDICTS */
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// One of the messages of results/message_table.h.
const say = (id, values = {}) => data.messages[id].replace(/\{(\w+)\}/g, (_, name) => values[name]);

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

const VERDICTS = Object.fromEntries(["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "SKIPPED"].map((name) => [name, say(`page-${name}`)]));

const badge = (verdict) => element(`span.badge.${verdict}`, { title: VERDICTS[verdict] }, verdict);
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const number = (count) => count.toLocaleString("en");
