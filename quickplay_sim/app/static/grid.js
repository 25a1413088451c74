// A hole card, edited as a spreadsheet is. The server judges every cell.

import { post, refusalOf } from "./forms.js";
import { redraw } from "./page.js";

const card = () => document.getElementById("card");
const isCell = (element) => element.matches?.("#card input");
let lastCell = null;

function cellAt(grid, column, reading) {
  const cells = [...grid.querySelectorAll(`input[data-column="${column}"]`)];
  return cells.find(({ dataset }) => Number(dataset.low) <= reading && reading <= Number(dataset.high));
}

/** Update the cells and leave the rows where they are, though the server may now join some. */
function updateInPlace(old, fresh) {
  for (const input of old.querySelectorAll("input")) {
    const now = cellAt(fresh, input.dataset.column, Number(input.dataset.low));
    if (!now) continue;
    input.parentElement.className = now.parentElement.className;
    const label = input.ariaLabel.replace(", locked", "");
    input.ariaLabel = input.parentElement.classList.contains("locked") ? `${label}, locked` : label;
    if (input.value === input.defaultValue && input.value !== now.value) {
      input.value = input.defaultValue = now.value;
      if (input === document.activeElement) input.select();
    }
  }
}

/** Add a cell's column and readings to a form's fields. */
function placeOf(input, body = new FormData()) {
  const { column, low, high } = input.dataset;
  body.append("column", column);
  body.append("readings", low === high ? low : `${low} to ${high}`);
  return body;
}

function clearRefusal(input) {
  input.refusalRow?.remove();
  input.removeAttribute("aria-invalid");
  input.refused = undefined;
}

function showRefusal(input, lines, typed) {
  const row = document.createElement("tr");
  const cell = row.insertCell();
  cell.colSpan = input.closest("tr").cells.length;
  cell.append(refusalOf([...lines, "Mend it, or press Esc to put it back."]));
  input.closest("tr").after(row);
  input.setAttribute("aria-invalid", "true");
  Object.assign(input, { refusalRow: row, refused: typed });
  say("");
  input.focus();
}

/** Save a cell, if it has changed. Its `defaultValue` is the text that was last sent. */
function commit(input) {
  const typed = input.value;
  const saved = input.defaultValue;
  if (typed === input.refused) return;
  clearRefusal(input);
  if (typed === saved) return;
  input.defaultValue = typed;
  const body = placeOf(input);
  body.set("cell", typed);
  inTurn(async () => {
    let reply = null;
    try {
      reply = await post(card().dataset.edit, body, { card: updateInPlace });
    } finally {
      if (!reply || reply.refused) input.defaultValue = saved;
    }
    if (reply.refused && !reply.stale) showRefusal(input, reply.refused, typed);
    return !reply.refused;
  });
}

function postInTurn(action, body, ifRefused) {
  inTurn(async () => {
    const reply = await post(card().dataset[action], body, { card: updateInPlace });
    if (reply.refused && !reply.stale) say(`${ifRefused} ${reply.refused.join(" ")}`, true);
    return !reply.refused;
  });
}

/** A block from a spreadsheet fills the rows as they are shown, from this cell on. It is one step to undo. */
function paste(input, lines) {
  const rows = [...card().querySelectorAll("tbody tr:has(input)")];
  const top = rows.indexOf(input.closest("tr"));
  const left = input.parentElement.cellIndex;
  const body = new FormData();
  for (const [down, line] of lines.entries()) {
    for (const [across, text] of line.split("\t").entries()) {
      const cell = rows[top + down]?.cells[left + across]?.querySelector("input");
      if (!cell) return say("Nothing was pasted, since those cells would run off the card.", true);
      placeOf(cell, body).append("cell", text);
    }
  }
  clearRefusal(input);
  input.value = input.defaultValue;
  postInTurn("edit", body, "Nothing was pasted.");
}

function step(input, down, across) {
  const { column } = input.dataset;
  const line = down ? card().querySelectorAll(`[data-column="${column}"]`) : input.closest("tr").querySelectorAll("input");
  const next = line[[...line].indexOf(input) + down + across];
  commit(input);
  (next ?? input).focus();
  (next ?? input).select();
}

function lock(input) {
  if (!input?.isConnected) return say("First choose a cell on the card.", true);
  commit(input);
  postInTurn("lock", placeOf(input), "The lock is as it was.");
}

/** The link is looked up in its turn, since saving the cell may move the page to a copy of the course. */
function changeHole(input, sibling) {
  commit(input);
  inTurn(() => {
    const link = document.querySelector("#strip [aria-current]")[sibling];
    return !link || redraw(link.href);
  });
}

function actionFor(event, input) {
  const isWhole = input.selectionStart === 0 && input.selectionEnd === input.value.length;
  if (event.altKey) return event.code === "KeyL" ? () => lock(input) : null;
  switch (event.key) {
    case "Enter":
      return () => step(input, event.shiftKey ? -1 : 1, 0);
    case "ArrowDown":
      return () => step(input, 1, 0);
    case "ArrowUp":
      return () => step(input, -1, 0);
    case "ArrowLeft":
      return isWhole || input.selectionEnd === 0 ? () => step(input, 0, -1) : null;
    case "ArrowRight":
      return isWhole || input.selectionStart === input.value.length ? () => step(input, 0, 1) : null;
    case "F2":
      return () => input.setSelectionRange(input.value.length, input.value.length);
    case "Escape":
      return () => {
        clearRefusal(input);
        input.value = input.defaultValue;
        input.select();
      };
    case "PageDown":
      return () => changeHole(input, "nextElementSibling");
    case "PageUp":
      return () => changeHole(input, "previousElementSibling");
    default:
      return null;
  }
}

document.addEventListener("keydown", (event) => {
  const action = isCell(event.target) && actionFor(event, event.target);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
  if (!isCell(event.target) || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  paste(event.target, text.split(/\r?\n/));
});

document.addEventListener("focusin", ({ target }) => {
  if (!isCell(target)) return;
  lastCell = target;
  target.select();
});

// A click selects a cell whole, unless it is being typed in. WebKit would drop the selection when the button is let go.
document.addEventListener("mousedown", (event) => {
  const { target } = event;
  if (event.button || !target.matches(".grid input")) return;
  if (target === document.activeElement && target.value !== target.defaultValue) return;
  event.preventDefault();
  target.focus();
  target.select();
});

document.addEventListener("focusout", ({ target }) => isCell(target) && commit(target));
document.addEventListener("click", ({ target }) => target.id === "lock-cell" && lock(lastCell));

document.addEventListener("opened", () => (lastCell = null));

// On another card, the same reading may lie in a row with another name.
document.addEventListener("redrawn", () => {
  if (!lastCell || lastCell.isConnected || document.activeElement !== document.body) return;
  cellAt(card(), lastCell.dataset.column, Number(lastCell.dataset.low))?.focus({ preventScroll: true });
});
