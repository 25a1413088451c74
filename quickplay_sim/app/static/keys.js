// A browser does nothing for a key that queue.js replays, so this does what the key would have done.

const isText = (element) => typeof element.selectionStart === "number";

function tab(from, step) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const isStop = (each) => each.tabIndex >= 0 && each.checkVisibility() && !each.closest("[inert]");
  const stops = [...scope.querySelectorAll(CONTROLS)].filter((each) => each === from || isStop(each));
  const next = stops[stops.indexOf(from) + step];
  next?.focus();
  if (next?.matches("input")) next.select();
}

function enter(element) {
  if (element.matches("textarea")) document.execCommand("insertText", false, "\n");
  else if (element.matches("input")) element.form?.querySelector("button:not([type], [form])")?.click();
  else element.click();
}

function edit(input, key) {
  const { selectionStart: start, selectionEnd: end } = input;
  const step = start < end ? 0 : 1;
  const caret = { ArrowLeft: Math.max(start - step, 0), ArrowRight: end + step, Home: 0, End: input.value.length }[key];
  if (key.length === 1) document.execCommand("insertText", false, key);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Delete") document.execCommand("forwardDelete");
  else if (caret !== undefined) input.setSelectionRange(caret, caret);
}

// This listens on the window, so the page's own uses of a key come first.
addEventListener("keydown", (event) => {
  if (event.isTrusted || event.defaultPrevented || event.altKey) return;
  const { key } = event;
  const element = document.activeElement;
  if (event.ctrlKey || event.metaKey) {
    if (key === "a") element.select?.();
  } else if (key === "Tab") tab(element, event.shiftKey ? -1 : 1);
  else if (key === "Enter") enter(element);
  else if (key === "Escape") element.closest("dialog")?.close();
  else if (isText(element)) edit(element, key);
  else if (element.matches("select")) say("The list was not ready for those keys. Choose again.", true);
  else if (key === " " && !element.matches("a")) element.click();
});
