// Shows the animation that is chosen for a move. "Automatic" has no picture.
document.addEventListener("change", ({ target }) => {
  const choice = target.closest(".animation-choice");
  if (!choice) return;
  const picture = choice.querySelector("img");
  picture.hidden = !target.value;
  if (target.value) picture.src = `${choice.dataset.cards}${target.value}.svg`;
});
