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

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const student of students) {
    const who = `${cell(student, 0).textContent} ${cell(student, 1).textContent}`.toLowerCase();
    const checks = cell(student, 3).textContent.split(", ");
    student.hidden = !who.includes(wanted) || (lost.value !== "" && !checks.includes(lost.value));
  }
  const shown = students.filter((student) => !student.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${students.length} shown`;
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const order = new Intl.Collator(undefined, { numeric: true });
  const key = (student) => cell(student, heading.cellIndex).dataset.value ?? cell(student, heading.cellIndex).textContent;
  students.sort((a, b) => (ascending ? 1 : -1) * order.compare(key(a), key(b)));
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
applyFilter();
goTo(location.hash);
