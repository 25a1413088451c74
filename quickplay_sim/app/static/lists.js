// Sorting a table by a column, and finding a name in a long list.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let sorted = null; // The column and the direction are kept for when the table is redrawn.

function sort(table, column, direction) {
  const heading = table.tHead.rows[0].cells[column];
  if (!heading) return;
  const text = (row) => row.cells[column].textContent.trim();
  const number = (row) => (text(row) ? parseFloat(text(row)) : direction * Number.MAX_VALUE); // Blanks go last.
  const isWords = heading.classList.contains("left");
  const order = (a, b) => (isWords ? text(a).localeCompare(text(b)) : number(a) - number(b));
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) => direction * order(a, b)));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  sorted = [column, direction];
}

function filter(input) {
  for (const each of document.querySelectorAll(input.dataset.filter)) {
    each.hidden = !plain(each.textContent).includes(plain(input.value.trim()));
  }
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("[data-sortable] thead th");
  if (heading) sort(heading.closest("table"), heading.cellIndex, heading.ariaSort === "ascending" ? -1 : 1);
});

document.addEventListener("input", ({ target }) => target.dataset.filter && filter(target));

function arrangeAgain() {
  const table = document.querySelector("[data-sortable]");
  if (table && sorted) sort(table, ...sorted);
  document.querySelectorAll("[data-filter]").forEach(filter);
}

document.addEventListener("redrawn", arrangeAgain);
document.addEventListener("opened", () => {
  sorted = null;
  arrangeAgain();
});
