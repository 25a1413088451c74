// A bet on golf: a price goes when its terms change, and X marks a ball that was picked up.

document.addEventListener("input", ({ target }) => {
  if (target.closest(".new-bet") && target.name !== "name") document.getElementById("quote").replaceChildren();
});

// Enter goes on to the next golfer who has no score, and sends the hole once all have one.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches(".bet [name=score]") || !target.value) return;
  const empty = [...target.form.elements.score].find((box) => !box.value);
  if (empty) event.preventDefault();
  empty?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.pickedUp) document.getElementById(target.dataset.pickedUp).value = "X";
});
