// Sending forms without leaving the page, so that a refusal is shown where it was typed and nothing else is lost.

import { fill, inTurn, isBusy, lastTask, redraw, say } from "./page.js";

const SLOW_MS = 1000;
const LEAVING_MS = 5000; // while the next page loads, a second click must not send the form again

export function refusalOf(lines) {
  const box = document.createElement("div");
  box.className = "refusal shown";
  box.setAttribute("role", "alert");
  for (const line of lines) box.appendChild(document.createElement("p")).textContent = line;
  return box;
}

function clearRefusals(form) {
  form.querySelectorAll(".refusal.shown").forEach((each) => each.remove());
  form.querySelectorAll("[aria-invalid]").forEach((each) => each.removeAttribute("aria-invalid"));
}

function refuse(form, reply) {
  if (form.hidden) return say(reply.refused.join(" "), true);
  const input = reply.field && form.querySelectorAll(`[name="${reply.field[0]}"]`)[reply.field[1]];
  const box = refusalOf(reply.refused);
  say("");
  (input?.closest(".field") ?? form).append(box);
  if (input) {
    input.closest("details")?.setAttribute("open", "");
    input.setAttribute("aria-invalid", "true");
    input.focus();
  }
  box.scrollIntoView({ block: "nearest" });
}

/** Post with the page's query and version, and do what the reply says. A refusal is left to the caller. */
export async function post(action, body, updaters) {
  body.set("version", document.getElementById("state").dataset.version);
  const reply = await (await fetch(action + location.search, { method: "POST", body })).json();
  if (reply.go) {
    location.assign(reply.go);
    await new Promise((done) => setTimeout(done, LEAVING_MS));
  } else if (reply.stale) {
    await redraw();
    say(reply.refused.join(" "), true);
  } else if (!reply.refused && !reply.shown) {
    await redraw(reply.address ?? undefined, updaters);
    say(reply.said);
  }
  return reply;
}

function send(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new FormData(form, button);
  const typed = "queue" in form.dataset ? form.querySelector("input") : null;
  const text = typed?.value;
  if (typed) typed.value = ""; // ready for the next throw
  else if (button?.classList.contains("working") && button.id !== "undo" && button.id !== "redo") return;
  button?.classList.add("working");
  const refusals = form.refusals ?? 0;
  inTurn(async () => {
    try {
      if (typed && (form.refusals ?? 0) !== refusals) {
        // It was typed after one that was refused, and would now count for the wrong hole.
        return say(`“${text}” was not entered, since the one before it was refused.`, true);
      }
      clearRefusals(form);
      const slow = setTimeout(() => say("Working…"), SLOW_MS);
      const reply = await post(action, body).finally(() => clearTimeout(slow));
      if (reply.shown) say("");
      if (reply.shown) fill(document.getElementById(form.dataset.show), reply.shown);
      if (!reply.refused) return true;
      form.refusals = refusals + 1;
      if (reply.stale) return false;
      if (typed && !typed.value) typed.value = text;
      refuse(form, reply);
      typed?.select();
      return false;
    } finally {
      button?.classList.remove("working");
    }
  });
}

/** Fetched here, so that a refusal does not take the page away. */
function download(address, onRefusal) {
  say("Making the file…");
  return inTurn(async () => {
    const response = await fetch(address, { headers: { "X-Part": "1" } });
    const name = response.headers.get("X-Name");
    if (!name) {
      const holder = document.createElement("div");
      fill(holder, await response.text());
      return onRefusal([...holder.querySelectorAll("p")].map((each) => each.textContent));
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = decodeURIComponent(name);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    document.querySelector("dialog[open]")?.close();
    say(`${link.download} is in your browser's downloads. ${decodeURIComponent(response.headers.get("X-Warnings"))}`);
    return true;
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (!("download" in form.dataset)) return send(form, event.submitter);
  clearRefusals(form);
  const address = `${form.getAttribute("action")}${location.search}&${new URLSearchParams(new FormData(form))}`;
  download(address, (refused) => refuse(form, { refused }));
});

/** Keep a link's choice of hole, but follow the course if an edit has just made a copy of it. */
function follow(link) {
  const address = (document.getElementById(link.id) ?? link).href;
  return "redraw" in link.dataset ? inTurn(() => redraw(address)) : location.assign(address);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([href^='#'], [download])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if ("download" in link.dataset) {
    event.preventDefault();
    download(link.href, (lines) => say(lines.join(" "), true));
  } else if (isBusy() || "redraw" in link.dataset) {
    event.preventDefault();
    if (!isBusy() || (await lastTask()) !== false) follow(link); // a refused edit must be seen
  }
});

document.addEventListener("click", (event) => {
  const data = event.target.closest("button")?.dataset ?? {};
  if (data.open) document.getElementById(data.open).showModal();
  if ("close" in data) event.target.closest("dialog").close();
  if (data.oneMore) {
    const input = document.getElementById(data.oneMore);
    input.value = (Number(input.value) || 0) + 1;
  }
  if (data.another) {
    const list = document.getElementById(data.another);
    const input = list.appendChild(list.firstElementChild.cloneNode(true)).querySelector("input");
    clearRefusals(list.lastElementChild);
    input.value = "";
    input.focus();
  }
});

function upload(form) {
  const files = [...form.elements.files.files];
  const most = Number(form.dataset.most);
  clearRefusals(form);
  if (files.reduce((sum, file) => sum + file.size, 0) > most) {
    refuse(form, { refused: [`That is over the limit of ${most / 2 ** 20} MB at a time.`] });
  } else if (files.length) {
    say("Reading…");
    send(form);
  }
  form.reset();
}

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target.form);
  if ("refresh" in target.dataset) {
    inTurn(() => {
      const address = new URL(location.href);
      address.searchParams.set(target.name, target.value);
      return redraw(address.href);
    });
  }
});

// A file may be dropped anywhere on a page that takes one.
const dropForm = document.querySelector("[data-drop]");
if (dropForm) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      dropForm.classList.toggle("ready", name === "dragover");
      if (name !== "drop") return;
      dropForm.elements.files.files = event.dataTransfer.files;
      upload(dropForm);
    });
  }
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
