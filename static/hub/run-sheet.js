// The run sheet's keyboard, its guard against double taps, and bringing a new scene into view.

const sheet = document.getElementById("run-sheet");
const openScene = () => sheet.querySelector(".scene");

// The first tap's result may already have put another button under the finger, such as the next "Next scene".
sheet.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(".button, [data-order]");
    const isRepeat = event.detail > 1 && button?.matches(".button");
    if (!isRepeat && button?.getAttribute("aria-disabled") !== "true") return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Alt and an arrow move the scene that has the focus, or else the one that is open.
document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.target.closest("dialog, select")) return;
  const row = event.target.closest(".scene-list > li") ?? sheet.querySelector(".scene-list > .open");
  const button = [...(row?.querySelectorAll("[data-order]") ?? [])].find((each) => each.dataset.order === event.key);
  if (!button) return;
  event.preventDefault();
  button.click();
});

sheet.addEventListener("click", ({ target }) => {
  target.closest(".menu-items :is(a, button)")?.closest(".menu").removeAttribute("open");
});

let shown = openScene().id;
document.addEventListener("live:update", () => {
  const scene = openScene();
  if (scene.id === shown) return;
  shown = scene.id;
  if (document.querySelector("dialog[open]")) return;
  if (scene.getBoundingClientRect().top < 0) scene.scrollIntoView();
  if (document.activeElement === document.body) scene.focus({ preventScroll: true });
});
