/* exported element, clickable */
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
