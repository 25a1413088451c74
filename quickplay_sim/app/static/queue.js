// The page does one thing at a time. While it loads or waits for the app, whatever the user types or presses is held.
// It is then replayed in order, so that it meets the page as it would have if the app had answered at once.
//
// The other scripts are modules, which run only after the page is shown. This one runs before, and so it is a plain
// script, whose `inTurn`, `say` and constants are global.

const NO_ANSWER = "The app does not answer. If it was stopped, start it again and open the new address. What was saved is safe.";
const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

function statusLine(text, isRefusal) {
  return Object.assign(document.createElement("p"), { className: isRefusal ? "refused" : "said", textContent: text });
}

/** Show a line at the foot of the page, in place of the last. */
function say(text, isRefusal = false) {
  document.getElementById("status").replaceChildren(...(text ? [statusLine(text, isRefusal)] : []));
}

// The second press of a double-click or a double-tap does nothing, whatever has moved under it by then.
// This listens before the queue does, so such a press is never held.
{
  const DOUBLE_MS = 400;
  const SLIP_PX = 4;
  const PRESSED_ONCE = "a[href], summary, button:not([data-one-more], th button)";
  let first = null; // This has where and when a control was last pressed.
  let isSecond = false;

  function isOnFirst({ clientX: x, clientY: y }) {
    const { left, right, top, bottom } = first.box;
    return x > left - SLIP_PX && x < right + SLIP_PX && y > top - SLIP_PX && y < bottom + SLIP_PX;
  }

  function onPress(event) {
    if (!event.isTrusted || !event.detail) return; // It is replayed, or comes from the keyboard.
    if (event.type === "mousedown") {
      // A touch screen may not count its taps, and a user may have set a slower double-click than ours.
      isSecond = first && isOnFirst(event) && (event.detail === 2 || event.timeStamp - first.at < DOUBLE_MS);
    }
    if (isSecond) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      const control = event.target.closest(PRESSED_ONCE);
      first = control && { box: control.getBoundingClientRect(), at: event.timeStamp };
    }
  }

  for (const type of ["mousedown", "click", "dblclick"]) addEventListener(type, onPress, true);
  // Nor does a key that is held down press a button again.
  addEventListener("keydown", (event) => {
    if (!event.repeat || event.key !== "Enter" || !event.target.matches("button")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  // After a key, or after the mouse has been elsewhere, a press is meant.
  addEventListener("keydown", (event) => event.isTrusted && (first = null), true);
  addEventListener("mousemove", (event) => first && !isOnFirst(event) && (first = null), true);
}

/** Run a task after those before it. A task that returns false was refused, and whatever waits behind it is dropped. */
const inTurn = (() => {
  const SLOW_MS = 1000;
  const PRESSABLE = "a[href], button, summary, label, [type=checkbox], [type=radio], [type=file]";
  const REPEATABLE = "[data-queue] button, #undo, #redo";
  const PAGE_KEYS = /^(.|Enter|Tab|Backspace|Delete|Escape|F2|Arrow.*|Home|End|PageUp|PageDown)$/;

  const tasks = [];
  const held = []; // Each has a `replay` function, and `words` to name it by if it is dropped.
  let isBusy = false;
  let isReplaying = false;

  function dropHeld(reason) {
    const words = held.splice(0).map((each) => each.words).join("").replace(/\s+/g, " ").trim();
    if (words) document.getElementById("status").append(statusLine(`“${words}” was not entered, since ${reason}.`, true));
  }

  async function runTask(task) {
    const working = statusLine("Working…");
    const timer = setTimeout(() => document.getElementById("status")?.replaceChildren(working), SLOW_MS);
    try {
      return await task();
    } catch {
      say(NO_ANSWER, true);
      return false;
    } finally {
      clearTimeout(timer);
      working.remove();
    }
  }

  function replayNext() {
    isReplaying = true;
    if (held[0].replay() === false) dropHeld("the page changed first");
    held.shift();
    isReplaying = false;
  }

  async function work() {
    isBusy = true;
    document.documentElement.dataset.busy = "";
    while (tasks.length || held.length) {
      if (!tasks.length) {
        replayNext();
      } else if ((await runTask(tasks.shift())) === false) {
        tasks.length = 0;
        dropHeld("what came before it was refused");
      }
    }
    isBusy = false;
    delete document.documentElement.dataset.busy;
  }

  /** Listen for an event that may have to wait. `describe` gives its entry in `held`, or nothing to let it pass. */
  function hold(type, describe) {
    const listener = (event) => {
      const entry = isBusy && !isReplaying && describe(event);
      if (!entry) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      held.push({ words: "", replay() {}, ...entry });
    };
    addEventListener(type, listener, true);
  }

  const nameOf = (element) => element.ariaLabel ?? element.textContent.trim();

  /** Return a function that finds a control again after its part has been redrawn, but never on another page. */
  function finder(element) {
    const main = document.getElementById("main");
    return () => {
      if (element.isConnected) return element;
      if (!main.isConnected) return null;
      if (element.id) return document.getElementById(element.id);
      return [...main.querySelectorAll(element.tagName)].find((each) => nameOf(each) === nameOf(element));
    };
  }

  /** Pressing a button again while it works is impatience, unless it is one that is meant to be pressed often. */
  const isImpatient = (element) => element.matches(".working") && !element.matches(REPEATABLE);

  function isForThePage(event) {
    if (event.ctrlKey || event.metaKey) return !event.altKey && /^[azy]$/i.test(event.key);
    if (event.altKey) return event.code === "KeyL";
    if (event.target.matches("select") && !held.length) return event.key === "Tab"; // A list searches as one types.
    return PAGE_KEYS.test(event.key) && !event.isComposing;
  }

  hold("keydown", (event) => {
    if (!isForThePage(event)) return null;
    const pressed = event.target.form?.querySelector(".working") ?? event.target; // Enter in a field presses its button.
    if (event.repeat || (["Enter", " "].includes(event.key) && !held.length && isImpatient(pressed))) return {};
    const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.key}` : event.key;
    const replay = () => void document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event));
    return { words: key.length === 1 ? key : ` ${key} `, replay };
  });

  // Text may come with no key: a letter with an accent, or dictation. So may a move to another box, which is not held.
  // Such text therefore stays with its box, unless a held key or press is yet to move the focus.
  hold("beforeinput", ({ data, cancelable, target }) => {
    const isInItsBox = held.every((each) => each.isText);
    const replay = () => {
      if (isInItsBox && target.checkVisibility()) target.focus();
      document.execCommand("insertText", false, data);
    };
    return cancelable && data && { words: data, replay, isText: true };
  });

  hold("paste", (event) => {
    const text = event.clipboardData.getData("text");
    const again = new Event("paste", event);
    again.clipboardData = { getData: () => text }; // Firefox empties the clipboardData of a ClipboardEvent that we make.
    const replay = () => {
      if (document.activeElement.dispatchEvent(again)) document.execCommand("insertText", false, text);
    };
    return { words: ` ${text} `, replay };
  });

  // The focus must not move before the keys that were typed first have had their turn.
  hold("mousedown", ({ target, button }) => {
    const control = target.closest(CONTROLS);
    if (button || !control) return null;
    const find = finder(control);
    const replay = () => {
      const again = find();
      if (!again?.checkVisibility()) return;
      again.focus({ preventScroll: true });
      if (again.matches("select") && navigator.userActivation.isActive) again.showPicker?.();
    };
    return { replay };
  });

  /** Follow a link that has gone, by way of a copy, so that the document and what it holds are kept. */
  function follow(link) {
    const copy = document.body.appendChild(link.cloneNode());
    delete copy.dataset.redraw;
    copy.click();
    copy.remove();
  }

  hold("click", (event) => {
    const control = event.target.closest(PRESSABLE);
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return null;
    if (isImpatient(control)) return {};
    const find = finder(control);
    const replay = () => {
      const again = find();
      if (again?.checkVisibility() && !again.closest("[inert]")) again.dispatchEvent(new MouseEvent("click", event));
      else if (control.href) follow(control);
      else return false;
      return true;
    };
    return { words: ` ${nameOf(control)} `, replay };
  });

  hold("change", ({ target }) => {
    if (!target.matches("select, [type=file]")) return null;
    const find = finder(target);
    const replay = () => {
      const again = find();
      if (again && again !== target) again.value = target.value;
      return Boolean(again?.dispatchEvent(new Event("change", { bubbles: true })));
    };
    return { words: ` ${target.selectedOptions?.[0].text ?? target.files[0]?.name ?? ""} `, replay };
  });

  // The browser asks before a reload, or the closing of the tab, takes away what is held.
  addEventListener("beforeunload", (event) => held.some((each) => each.words) && event.preventDefault());

  return (task) => {
    tasks.push(task);
    if (!isBusy) work();
  };
})();

// Modules have all run by the time of this event.
inTurn(() => new Promise((done) => addEventListener("DOMContentLoaded", done)));
