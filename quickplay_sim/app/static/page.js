// Drawing a page again in place. Elements marked data-part are replaced by the server's, and the rest stay as they are.

const POLL_MS = 600;
const SETTLE_MS = 200; // slow parts wait this long, in case another throw or edit follows

export const NO_ANSWER = "The app does not answer. If it was stopped, start it again and open the new address. What was saved is safe.";

let queue = Promise.resolve(true);
let waiting = 0;
let pointerUp = Promise.resolve();

// A button that is replaced while it is pressed would lose its click.
addEventListener("pointerdown", () => {
  pointerUp = new Promise((done) => {
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(done), { once: true });
    setTimeout(done, 1000);
  });
});

/** Run tasks one at a time, so that each is sent with the version that the last one left. */
export function inTurn(task) {
  waiting += 1;
  document.body.dataset.busy = "";
  queue = queue
    .then(task)
    .catch(() => say(NO_ANSWER, true))
    .finally(() => {
      waiting -= 1;
      if (!waiting) delete document.body.dataset.busy;
    });
  return queue;
}

export const hasMouse = () => matchMedia("(pointer: fine)").matches; // on a phone, focus would raise the keyboard
export const isBusy = () => waiting > 0;
export const lastTask = () => queue;

export function say(text, isRefusal = false) {
  const line = document.createElement("p");
  line.className = isRefusal ? "refused" : "said";
  line.textContent = text;
  document.getElementById("status").replaceChildren(...(text ? [line] : []));
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const isVisible = (element) => Boolean(element?.isConnected && element.getClientRects().length);

export function fill(element, html) {
  element.replaceChildren(...parse(html).body.childNodes);
}

function load(part) {
  part.setAttribute("aria-busy", "true");
  part.inert = true;
  setTimeout(async () => {
    await queue;
    if (!part.isConnected) return;
    try {
      fill(part, await (await fetch(part.dataset.load, { headers: { "X-Part": "1" } })).text());
    } catch {
      part.textContent = NO_ANSWER;
    }
    part.removeAttribute("aria-busy");
    part.inert = false;
  }, SETTLE_MS);
}

export function focusSomething(options) {
  [...document.querySelectorAll("[data-focus]")].find(isVisible)?.focus(options);
}

function afterDrawing() {
  const address = document.getElementById("state").dataset.address;
  if (address) history.replaceState(null, "", address);
  document.querySelectorAll("[data-load]:not([aria-busy])").forEach(load);
  if (document.querySelector("[data-again]")) setTimeout(() => inTurn(() => redraw()), POLL_MS);
}

function swap(old, fresh) {
  if (old.dataset.load && fresh.dataset.load) fresh.replaceChildren(...old.childNodes); // dimmed until the new comes
  else if (old.isEqualNode(fresh)) return;
  for (const details of old.querySelectorAll("details[id][open]")) fresh.querySelector(`#${details.id}`)?.setAttribute("open", "");
  old.replaceWith(fresh);
}

/** `updaters` has, by id, functions that bring a part up to date without replacing it. */
export async function redraw(address = location.href, updaters = {}) {
  const response = await fetch(address);
  if (response.status === 403) throw new Error("refused");
  if (!response.ok) return location.assign(address);
  const page = parse(await response.text());
  await pointerUp;
  const focused = document.activeElement;
  for (const old of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) (updaters[old.id] ?? swap)(old, fresh);
  }
  document.title = page.title;
  history.replaceState(null, "", address);
  if (focused !== document.body && !isVisible(focused)) {
    const again = focused.id && document.getElementById(focused.id);
    if (isVisible(again)) again.focus({ preventScroll: true });
    else focusSomething({ preventScroll: true });
  } else if (focused === document.body && hasMouse()) {
    focusSomething({ preventScroll: true });
  }
  afterDrawing();
  document.dispatchEvent(new Event("redrawn"));
  return true;
}

export function start() {
  afterDrawing();
  if (hasMouse()) focusSomething({ preventScroll: true });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
