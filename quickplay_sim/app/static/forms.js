// Sending forms and following links. A refusal is shown where it was typed, and the rest of the form stays as it is.

import { addRow, clearRefusals } from "./fields.js";
import { drawnAt, fetchPart, fill, parse, redraw, returnTo, visit } from "./page.js";

export function refusalOf(lines) {
  const box = document.createElement("div");
  box.className = "refusal shown";
  box.setAttribute("role", "alert");
  for (const line of lines) box.appendChild(document.createElement("p")).textContent = line;
  return box;
}

function refuse(form, { refused, field }) {
  document.getElementById(form.dataset.show)?.replaceChildren(); // An earlier answer must not pass for this one's.
  if (!form.checkVisibility()) return say(refused.join(" "), true);
  const input = field && form.querySelectorAll(`[name="${field[0]}"]`)[field[1]];
  const box = refusalOf(refused);
  say("");
  (input?.closest(".field") ?? form).append(box);
  if (input) {
    input.closest("details")?.setAttribute("open", "");
    input.setAttribute("aria-invalid", "true");
    input.focus();
    if (input.matches("input")) input.select();
  }
  box.scrollIntoView({ block: "nearest" });
}

/** Post with the page's query and version, and do what the reply says. A refusal is left to the caller. */
export async function post(action, body, updaters) {
  body.set("version", document.getElementById("state").dataset.version);
  const reply = await (await fetch(action + new URL(drawnAt).search, { method: "POST", body })).json();
  if (reply.go) {
    await visit(reply.go);
  } else if (reply.stale) {
    await redraw();
    say(reply.refused.join(" "), true);
  } else if (!reply.refused && !reply.shown) {
    await redraw(reply.address ?? undefined, updaters);
    say(reply.said);
  }
  return reply;
}

/** Run the task that a button or a link has asked for, and mark the control until it ends. */
function workFor(control, task) {
  control?.classList.add("working");
  inTurn(() => task().finally(() => control?.classList.remove("working")));
}

let refusedThrow = ""; // This lasts until the page next changes.
for (const name of ["redrawn", "opened"]) document.addEventListener(name, () => (refusedThrow = ""));

function send(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new FormData(form, button);
  const size = [...body.values()].reduce((sum, value) => sum + new Blob([value]).size, 0);
  if (size > Number(form.dataset.most)) return refuse(form, { refused: [form.dataset.tooBig] });
  const throwInput = "queue" in form.dataset ? form.querySelector("input") : null;
  const typed = throwInput?.value;
  const replaced = refusedThrow;
  workFor(button, async () => {
    const reply = await post(action, body);
    if (reply.refused && !reply.stale) {
      refuse(form, reply);
      throwInput?.select();
      refusedThrow = typed;
    } else if (throwInput) {
      // A quick typist may not have seen the refusal, and their entries would then be out of step.
      if (replaced && !reply.stale) say(`“${replaced}” was refused, and this entry took its place.`);
      throwInput.value = "";
    } else if (reply.shown) {
      say("");
      fill(document.getElementById(form.dataset.show), reply.shown);
    }
    return !reply.refused;
  });
}

/** Fetch a file, so that a refusal does not take the page away. The page stays free while the file is made. */
async function download(address, onRefusal, dialog) {
  say("Making the file…");
  try {
    const response = await fetchPart(address);
    const name = response.headers.get("X-Name");
    if (!name) return onRefusal([...parse(await response.text()).querySelectorAll("p")].map((each) => each.textContent));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = decodeURIComponent(name);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    dialog?.close();
    say(`${link.download} is in your browser's downloads. ${decodeURIComponent(response.headers.get("X-Warnings"))}`);
  } catch {
    say(NO_ANSWER, true);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  clearRefusals(form);
  if (!("download" in form.dataset)) return send(form, event.submitter);
  const address = `${form.getAttribute("action")}${new URL(drawnAt).search}&${new URLSearchParams(new FormData(form))}`;
  download(address, (refused) => refuse(form, { refused }), form.closest("dialog"));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if ("download" in link.dataset) download(link.href, (lines) => say(lines.join(" "), true));
  else if (link.matches(".returns")) workFor(link, () => returnTo(link.href));
  else workFor(link, () => ("redraw" in link.dataset ? redraw(link.href) : visit(link.href)));
});

document.addEventListener("click", (event) => {
  const data = event.target.closest("button")?.dataset ?? {};
  if (data.open) document.getElementById(data.open).showModal();
  if ("close" in data) event.target.closest("dialog").close();
  if (data.oneMore) {
    const input = document.getElementById(data.oneMore);
    input.value = (Number(input.value) || 0) + 1;
  }
  if (data.another) addRow(document.getElementById(data.another)).querySelector("input").focus();
});

// Enter in a list of golfers goes on to what is still needed, or to the next row. In a blank row, it sends the form.
document.addEventListener("keydown", (event) => {
  const row = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-rows] > *");
  const boxes = row ? [...row.querySelectorAll("input")] : [];
  if (!boxes.some((box) => box.value.trim()) || event.isComposing) return;
  event.preventDefault();
  const needed = boxes.find((box) => "needed" in box.dataset && !box.value.trim());
  (needed ?? (row.nextElementSibling ?? addRow(row.parentElement)).querySelector("input")).focus();
});

function upload(form) {
  clearRefusals(form);
  if (form.elements.files.files.length) {
    say("Reading…");
    send(form);
  }
  form.reset();
}

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target.form);
  if ("refresh" in target.dataset) {
    const address = new URL(drawnAt);
    address.searchParams.set(target.name, target.value);
    inTurn(() => redraw(address.href));
  }
});

// A file may be dropped anywhere on a page that takes one.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const form = document.querySelector("[data-drop]");
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("ready", name === "dragover");
    if (name !== "drop") return;
    form.elements.files.files = event.dataTransfer.files;
    upload(form);
  });
}

// Text that is being typed keeps the browser's own undo.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  const isTyping = target.matches("input, textarea") && target.value !== target.defaultValue;
  if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key) || target.closest("dialog")) return;
  const button = document.getElementById(key === "y" || event.shiftKey ? "redo" : "undo");
  if (button) event.preventDefault();
  button?.click();
});
