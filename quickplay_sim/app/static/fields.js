// What a user has typed, chosen and opened on a page, kept so that Back can show it as it was left.

// A card's cells are in no form, since each is saved as it is typed.
const FIELDS = ":is(form :is(input, select, textarea), input[form], [data-filter]):not([type=file], [type=hidden])";

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const growingLists = () => [...document.querySelectorAll("[data-another]")].map((each) => document.getElementById(each.dataset.another));

/** Add a row to a list of fields, like its first as that was drawn. */
export function addRow(list) {
  const row = list.appendChild(list.firstElementChild.cloneNode(true));
  for (const input of row.querySelectorAll("input")) input.value = input.defaultValue;
  clearRefusals(row);
  return row;
}

export function clearRefusals(form) {
  form.querySelectorAll(".refusal.shown").forEach((each) => each.remove());
  form.querySelectorAll("[aria-invalid]").forEach((each) => each.removeAttribute("aria-invalid"));
}

/** Pair each element with a key that it will have again when the page is drawn afresh. */
function keyed(selector, nameOf) {
  const counts = {};
  return [...document.querySelectorAll(selector)].map((element) => {
    const name = nameOf(element);
    counts[name] = (counts[name] ?? 0) + 1;
    return [`${name} ${counts[name]}`, element];
  });
}

const fields = () => keyed(FIELDS, (each) => [each.form?.getAttribute("action"), each.name, isTick(each) && each.value].join());
const folds = () => keyed("details", (each) => each.id || each.firstElementChild.textContent);

export function readFields() {
  const values = {};
  for (const [key, field] of fields()) {
    if (isTick(field)) values[key] = { checked: field.checked };
    else if (field.value !== field.defaultValue) values[key] = { value: field.value };
  }
  return {
    values,
    rows: Object.fromEntries(growingLists().map((list) => [list.id, list.children.length])),
    open: Object.fromEntries(folds().map(([key, fold]) => [key, fold.open])),
  };
}

/** Fill the page in again. Return the lists that it must be redrawn for, since they were drawn with another choice. */
export function restoreFields({ values, rows, open }) {
  for (const list of growingLists()) {
    while (list.children.length < rows[list.id]) addRow(list);
  }
  for (const [key, fold] of folds()) fold.open = open[key] ?? fold.open;
  const changed = [];
  for (const [key, field] of fields()) {
    const drawn = field.value;
    Object.assign(field, values[key]);
    if (field.selectedIndex === -1 && values[key]?.value) {
      say(`“${values[key].value.replace("./", "")}” can no longer be chosen. Choose again.`, true);
    }
    if (field.selectedIndex === -1) field.value = drawn;
    if ("refresh" in field.dataset && field.value !== drawn) changed.push(field);
  }
  return changed;
}
