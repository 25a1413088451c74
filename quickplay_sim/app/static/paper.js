// Cards typed in from paper. Each box is kept as it is left, and the server says what is wrong with any.

import { post, refusalOf } from "./forms.js";

const PAUSE_MS = 1500; // A box is also kept when typing pauses for this long.
const paper = () => document.getElementById("paper");
const isBox = (element) => element.matches?.("#paper input");
const boxes = () => [...(paper()?.querySelectorAll("input") ?? [])];
let pause = null;

/** Mark the boxes that have faults. Those that are only empty share one message, at the first. */
function mark(faults) {
  paper().querySelectorAll("[data-fault]").forEach((each) => each.remove());
  const firstEmpty = boxes().find((box) => box.name in faults && !box.value.trim());
  for (const box of boxes()) {
    box.ariaInvalid = box.name in faults ? "true" : null;
    if (!box.ariaInvalid || (!box.value.trim() && box !== firstEmpty)) continue;
    const row = box.closest("tr");
    const firstAlike = [...(row?.querySelectorAll("input") ?? [box])].find((each) => faults[each.name] === faults[box.name]);
    if (box !== firstAlike) continue;
    let message = refusalOf([faults[box.name]]);
    if (row) {
      const line = document.createElement("tr");
      Object.assign(line.insertCell(), { colSpan: row.cells.length }).append(message);
      message = line;
    }
    message.dataset.fault = "";
    (row ?? box).after(message);
  }
}

/** Keep the boxes that have changed. A box's `defaultValue` is the text that was last kept. */
function keep() {
  clearTimeout(pause);
  const changed = () => boxes().filter((box) => box.value !== box.defaultValue);
  if (!changed().length) return;
  inTurn(async () => {
    // A grid that grows is sent whole, since its rows may have moved since this page was drawn.
    const withGrids = changed().flatMap((box) => [...(box.closest(".grows")?.querySelectorAll("input") ?? [box])]);
    const sent = [...new Set(withGrids)].map((box) => [box, box.value]);
    if (!sent.length) return true;
    const reply = await post(paper().dataset.keep, new URLSearchParams(sent.map(([box, text]) => [box.name, text])));
    if (reply.refused) {
      say(`That was not kept. ${reply.refused.join(" ")}`, true);
      return false;
    }
    for (const [box, text] of sent) box.defaultValue = text;
    mark(reply.shown.faults);
    return true;
  });
}

function save(button) {
  button.classList.add("working");
  inTurn(async () => {
    const body = new URLSearchParams(new FormData(paper()));
    const reply = await post(paper().dataset.save, body).finally(() => button.classList.remove("working"));
    if (reply.go) {
      say(reply.said);
    } else if (reply.shown) {
      mark(reply.shown.faults);
      say(reply.shown.said, true);
      paper().querySelector("[aria-invalid]")?.focus();
    } else if (!reply.stale) {
      mark({});
      const message = refusalOf(reply.refused);
      message.dataset.fault = "";
      button.parentElement.after(message);
      message.scrollIntoView({ block: "nearest" });
    }
    return Boolean(reply.go);
  });
}

/** Return a box's grid as rows of boxes, with its place there. A grid may be drawn as several tables. */
function gridOf(box) {
  const rows = [...box.closest("[data-grid]").querySelectorAll("tr:has(input)")].map((row) => [...row.querySelectorAll("input")]);
  const row = rows.findIndex((each) => each.includes(box));
  return { rows, row, column: rows[row].indexOf(box) };
}

/** Enter goes down a column, and from its foot to the top of the next. A grid that grows ends at its first blank row. */
function afterEnter(box) {
  const after = (last) => boxes()[boxes().indexOf(last) + 1] ?? document.getElementById("save");
  if (!box.closest("[data-grid]")) return after(box);
  const { rows, row, column } = gridOf(box);
  const isBlank = (line) => line.every((each) => !each.value);
  const isFoot = row + 1 === rows.length || (box.closest(".grows") && isBlank(rows[column ? row + 1 : row]));
  return isFoot ? (rows[0][column + 1] ?? after(rows.at(-1).at(-1))) : rows[row + 1][column];
}

function afterKey({ key, shiftKey }, box) {
  if (key === "Enter" && !shiftKey) return afterEnter(box);
  if (!box.closest("[data-grid]")) return null;
  const { rows, row, column } = gridOf(box);
  const isWhole = box.selectionStart === 0 && box.selectionEnd === box.value.length;
  if (key === "ArrowDown") return rows[row + 1]?.[column];
  if (key === "ArrowUp" || key === "Enter") return rows[row - 1]?.[column];
  if (key === "ArrowLeft" && (isWhole || box.selectionEnd === 0)) return rows[row][column - 1];
  if (key === "ArrowRight" && (isWhole || box.selectionStart === box.value.length)) return rows[row][column + 1];
  return null;
}

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!isBox(box) || event.isComposing) return;
  if (event.key === "F2") box.setSelectionRange(box.value.length, box.value.length);
  const next = afterKey(event, box);
  if (next || event.key === "Enter") event.preventDefault();
  next?.focus();
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
  if (!event.target.matches?.("#paper [data-grid] input") || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const { rows, row, column } = gridOf(event.target);
  const filled = text.split(/\r?\n/).flatMap((line, down) => {
    return line.split("\t").map((cell, across) => [rows[row + down]?.[column + across], cell]);
  });
  if (filled.some(([box]) => !box)) return say("Nothing was pasted, since those cells would run off the card.", true);
  for (const [box, cell] of filled) box.value = cell;
  keep();
});

document.addEventListener("input", ({ target }) => {
  if (!isBox(target)) return;
  clearTimeout(pause);
  pause = setTimeout(keep, PAUSE_MS);
});
document.addEventListener("focusin", ({ target }) => isBox(target) && target.select());
document.addEventListener("focusout", ({ target }) => isBox(target) && keep());
document.addEventListener("click", ({ target }) => target.matches("#paper #save") && save(target));
