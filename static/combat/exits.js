// Surrender and flee are in the menu at the top. Each entry presses its hidden twin in the pad that is in view.

const exits = document.getElementById("exits");
const menu = exits.closest("details");

function entryFor({ textContent, dataset, form }) {
  const entry = Object.assign(document.createElement("button"), { type: "button", textContent });
  entry.addEventListener("click", () => {
    menu.open = false;
    form.querySelector(`.exit[data-open="${dataset.open}"]`).click();
  });
  return entry;
}

function offer() {
  const pad = [...document.querySelectorAll(".pad")].find((each) => menu.open && each.offsetParent);
  exits.replaceChildren(...[...(pad?.querySelectorAll(".exit") ?? [])].map(entryFor));
}

menu.addEventListener("toggle", offer);
document.addEventListener("live:update", () => queueMicrotask(offer)); // once the pad in view has been chosen
