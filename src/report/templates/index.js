"use strict";
const table = document.getElementById("students");
const filter = document.getElementById("filter");
const lost = document.getElementById("lost");
const students = [...table.tBodies];
const cell = (student, column) => student.rows[0].cells[column];

// Diffs stay in a <template> until asked for, so that a large class opens quickly.
function expand(student, open) {
  if (open && student.rows.length === 1) student.append(student.querySelector("template").content);
  if (student.rows.length > 1) student.rows[1].hidden = !open;
  student.querySelector("button").setAttribute("aria-expanded", String(open));
}

// Letters that have no plain form in Unicode, with what people type for them.
const TYPED_AS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

// Without letter case, accents or punctuation, so that "jose" finds José.
function wordsOf(text) {
  const unaccented = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return unaccented.replace(/./gu, (letter) => TYPED_AS[letter] ?? letter).split(/[^\p{L}\p{N}]+/u);
}

function applyFilter() {
  const wanted = wordsOf(filter.value);
  for (const student of students) {
    const who = wordsOf(`${cell(student, 0).textContent} ${student.dataset.also} ${cell(student, 1).textContent}`).join(" ");
    const checks = cell(student, 3).textContent.split(", ");
    student.hidden = !wanted.every((word) => who.includes(word)) || (lost.value !== "" && !checks.includes(lost.value));
  }
  const shown = students.filter((student) => !student.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${students.length} shown`;
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const order = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (a.dataset.value ? a.dataset.value - b.dataset.value : order.compare(a.textContent, b.textContent));
  students.sort((a, b) => (ascending ? 1 : -1) * compare(cell(a, heading.cellIndex), cell(b, heading.cellIndex)));
  table.append(...students);
}

function goTo(hash) {
  const student = students.find((candidate) => `#${candidate.id}` === hash);
  if (!student) return;
  student.hidden = false;
  expand(student, true);
  student.querySelector("button").focus();
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.closest("thead")) sortBy(button.parentElement);
  else if (button) expand(button.closest("tbody"), button.getAttribute("aria-expanded") === "false");
});
filter.addEventListener("input", applyFilter);
lost.addEventListener("change", applyFilter);
addEventListener("hashchange", () => goTo(location.hash));
// After Back, the browser fills the fields in again later than this script runs, and with no event.
addEventListener("pageshow", () => setTimeout(applyFilter));
applyFilter();
goTo(location.hash);
