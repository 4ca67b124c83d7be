"use strict";
const form = document.querySelector("form");
const by = document.getElementById("by");
const press = (id) => document.getElementById(id)?.click();
let hasUnsavedText = document.querySelector("[role=alert]") !== null && form.querySelector("textarea") !== null;

// Two markers may share one server, so each browser keeps its own marker's name.
by.value = sessionStorage.getItem("by") ?? by.value;
by.addEventListener("input", () => sessionStorage.setItem("by", by.value));

form.addEventListener("input", (event) => (hasUnsavedText ||= event.target !== by));
form.addEventListener("submit", () => (hasUnsavedText = false));
addEventListener("beforeunload", (event) => {
  if (hasUnsavedText) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea");
  const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
  if (event.repeat || event.isComposing) return;
  if (event.altKey && event.code === "KeyN") press("next");
  else if (event.altKey && event.code === "KeyP") press("previous");
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) press("stay");
  else if (event.key === "Enter" && event.target.matches("textarea") && !event.shiftKey) form.requestSubmit();
  // On a question's page, Enter in the name would press the first button, which is Yes.
  else if (event.key === "Enter" && event.target === by) by.blur();
  else if (event.key.toLowerCase() === "y" && isPlain && !isTyping) press("yes");
  else if (event.key.toLowerCase() === "n" && isPlain && !isTyping) press("no");
  else return;
  event.preventDefault();
});

const firstOpen = form.querySelector(".open [type=checkbox]") ?? form.querySelector(".open [name^=points]");
firstOpen?.focus({ preventScroll: true });
