// A bet on golf: a price goes when its terms change, and X marks a ball that was picked up.

document.addEventListener("input", ({ target }) => {
  if (target.closest(".new-bet") && target.name !== "name") document.getElementById("quote").replaceChildren();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.pickedUp) document.getElementById(target.dataset.pickedUp).value = "X";
});
