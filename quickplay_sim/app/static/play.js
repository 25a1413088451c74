// At the table, what is typed goes to the dice, and never presses the last button again.

import { focusPrompt, hasMouse } from "./page.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest(".throwing button:not([data-one-more])");
  if (!button || !event.detail) return; // A button that is pressed from the keyboard keeps the focus.
  button.blur();
  if (hasMouse()) focusPrompt();
});

document.addEventListener("keydown", (event) => {
  const isDigit = /^[0-9]$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isDigit || !document.querySelector(".throwing") || event.target.matches("input, select")) return;
  focusPrompt({ preventScroll: false });
  if (document.activeElement.matches("input")) return;
  // No box is waiting, so the Enter that follows must not press a button in the throw's place.
  const button = document.activeElement.closest("button");
  say(`What you typed was not entered, since no throw is wanted now.${button ? ` Press ${button.textContent} first.` : ""}`, true);
  document.activeElement.blur();
});

// A roll has a key of its own, so that a stray Enter can never make one.
document.addEventListener("keydown", (event) => {
  const box = document.querySelector("[data-roll-key]");
  if (event.key?.toLowerCase() !== "r" || event.ctrlKey || event.metaKey || event.altKey || !box?.checkVisibility()) return;
  if (box.value || (event.target !== box && event.target.matches("input"))) return;
  event.preventDefault();
  if (!event.repeat) document.getElementById("roll").click();
});

// A form that stands in for a throw is put away once it is used, so that the next dice cannot be typed into it.
document.addEventListener("redrawn", () => {
  for (const fold of document.querySelectorAll("[data-once][open]")) {
    const hadFocus = fold.contains(document.activeElement);
    fold.open = false;
    if (hadFocus) focusPrompt();
  }
});
