// Fetching pages. The document is never unloaded, since whatever was typed meanwhile would be lost with it.
// A new page replaces the body. A redraw replaces only the elements that are marked data-part.

import { readFields, restoreFields } from "./fields.js";

const POLL_MS = 600;
const SETTLE_MS = 200; // A slow part waits this long, in case another throw or edit follows.
const LONGEST_PRESS_MS = 1000;

const here = () => location.href.split("#")[0];
export let drawnAt = here(); // After Back or Forward, this differs from `here()` until that page is drawn.
// This has, by address, how each page was scrolled and filled in when it was left. It outlasts a visit to a report.
const left = new Map(JSON.parse(sessionStorage.getItem("left")));
const cameFrom = new Map(); // This has, by address, the path of the page that last led there.
let pressEnded = Promise.resolve();

// A button that is replaced while it is pressed would lose its click.
addEventListener("pointerdown", () => {
  pressEnded = new Promise((done) => {
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(done), { once: true });
    setTimeout(done, LONGEST_PRESS_MS);
  });
});

export const hasMouse = () => matchMedia("(pointer: fine)").matches; // On a touch screen, focus raises the keyboard.
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const fetchPart = (address) => fetchPage(address, { headers: { "X-Part": "1" } });

async function fetchPage(address, options) {
  const response = await fetch(address, options);
  if (response.status === 403) throw new Error("The app has a new address.");
  return response;
}

export function fill(element, html) {
  element.replaceChildren(...parse(html).body.childNodes);
}

/** Focus the control that the page's typing is meant for, if it has one. */
export function focusPrompt(options = { preventScroll: true }) {
  [...document.querySelectorAll("[data-focus]")].find((each) => each.checkVisibility())?.focus(options);
}

/** Act for a part after a delay, as soon as the page is idle, unless the part has gone by then. */
function later(part, delay, action) {
  setTimeout(() => {
    if (!part.isConnected) return;
    if ("busy" in document.documentElement.dataset) later(part, delay, action);
    else action();
  }, delay);
}

function loadSlowPart(part) {
  part.setAttribute("aria-busy", "true");
  part.inert = true;
  later(part, SETTLE_MS, async () => {
    try {
      fill(part, await (await fetchPart(part.dataset.load)).text());
    } catch {
      part.textContent = NO_ANSWER;
    }
    part.removeAttribute("aria-busy");
    part.inert = false;
  });
}

/** Note the page's address, and put it in the history unless the user has meanwhile gone Back or Forward. */
function moveTo(address, method) {
  const isCurrent = here() === drawnAt;
  drawnAt = new URL(address, drawnAt).href;
  if (isCurrent && drawnAt !== here()) history[method](null, "", drawnAt);
}

function afterDrawing(address) {
  moveTo(document.getElementById("state").dataset.address || address, "replaceState");
  document.querySelectorAll("[data-load]:not([aria-busy])").forEach(loadSlowPart);
  const polled = document.querySelector("[data-poll]");
  if (polled) later(polled, POLL_MS, () => inTurn(redraw));
}

async function pageOf(response) {
  const page = parse(await response.text());
  page.querySelector("noscript")?.remove();
  await pressEnded;
  return page;
}

function rememberPage() {
  left.set(drawnAt, { top: scrollY, fields: readFields() });
}

async function restorePage({ top, fields }) {
  const changed = restoreFields(fields);
  if (changed.length) {
    const address = new URL(drawnAt);
    for (const { name, value } of changed) address.searchParams.set(name, value);
    await redraw(address.href);
    restoreFields(fields);
  }
  document.dispatchEvent(new Event("opened"));
  scrollTo(0, top);
}

/** Show a new page, or one that the user has gone back to. */
async function showPage(response, returnedTo = null) {
  const page = await pageOf(response);
  if (returnedTo) {
    drawnAt = returnedTo;
  } else {
    rememberPage();
    cameFrom.set(response.url, new URL(drawnAt).pathname);
    moveTo(response.url, "pushState");
  }
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  afterDrawing(response.url);
  await restorePage(left.get(returnedTo) ?? { top: 0, fields: readFields() });
  document.getElementById("main").focus({ preventScroll: true });
  if (hasMouse()) focusPrompt();
}

/** Go to another page of the app. A report is a document of its own, under its own policy. */
export async function visit(address) {
  const response = await fetchPage(address);
  if (response.headers.get("Content-Security-Policy").includes("sandbox")) location.assign(address);
  else await showPage(response);
}

/** Go to a form. If it was the page before this one, go Back, so that it is as it was left. */
export async function returnTo(address) {
  if (cameFrom.get(drawnAt) === new URL(address).pathname) history.back();
  else await visit(address);
}

function swap(old, fresh) {
  if (old.dataset.load && fresh.dataset.load) fresh.replaceChildren(...old.childNodes); // It is dimmed until it loads.
  else if (old.isEqualNode(fresh)) return;
  for (const { id } of old.querySelectorAll("details[id][open]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  old.replaceWith(fresh);
}

function restoreFocus(focused) {
  if (focused.matches("body, main")) {
    if (hasMouse()) focusPrompt();
  } else if (!focused.checkVisibility()) {
    const again = focused.id ? document.getElementById(focused.id) : null;
    if (again?.checkVisibility()) again.focus({ preventScroll: true });
    else focusPrompt();
  }
}

/** Draw this page's parts again. `updaters` has, by id, functions that update a part without replacing it. */
export async function redraw(address = drawnAt, updaters = {}) {
  const response = await fetchPage(address);
  if (!response.ok) return showPage(response).then(() => false);
  const page = await pageOf(response);
  const focused = document.activeElement;
  for (const old of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) (updaters[old.id] ?? swap)(old, fresh);
  }
  document.title = page.title;
  restoreFocus(focused);
  afterDrawing(address);
  document.dispatchEvent(new Event("redrawn"));
  return true;
}

const idle = () => new Promise((done) => later(document.body, 0, done));
const refusals = () => [...document.querySelectorAll(".refusal.shown p:first-child, #status .refused")];

// Back and Forward fetch the page afresh, since its files may have changed.
// What was typed before them is entered first, and any refusal of it is shown on the page that they lead to.
addEventListener("popstate", async () => {
  if (here() === drawnAt) return;
  const seen = refusals();
  rememberPage();
  await idle();
  document.activeElement.blur(); // This saves a cell that is being typed.
  await idle();
  inTurn(async () => {
    const unseen = refusals().filter((each) => !seen.includes(each));
    while (here() !== drawnAt) {
      const address = here();
      await showPage(await fetchPage(address), address);
    }
    if (unseen.length) say(unseen.map((each) => each.textContent).join(" "), true);
  });
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("pagehide", () => {
  rememberPage();
  sessionStorage.setItem("left", JSON.stringify([...left]));
});

afterDrawing(drawnAt);
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward" && left.has(drawnAt)) {
  inTurn(() => restorePage(left.get(drawnAt)));
}
if (hasMouse()) focusPrompt();
