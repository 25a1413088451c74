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
  if (isDigit && document.querySelector(".throwing") && !event.target.matches("input")) focusPrompt({ preventScroll: false });
});
