// In a crowd the bars scroll. Whoever the fight turns to is brought into view, once, so that scrolling away still works.

const corners = document.getElementById("fighters");
let lit;

function spotlight() {
  const waiting = corners.querySelectorAll(".waited-on");
  const card = waiting.length === 1 ? waiting[0] : null;
  if (card && card.id !== lit) {
    const [box, frame] = [card, corners].map((element) => element.getBoundingClientRect());
    const [below, above] = [box.bottom + 6 - frame.bottom, frame.top + 2 - box.top];
    if (below > 0 || above > 0) corners.scrollBy({ top: above > 0 ? -above : below, behavior: "instant" });
  }
  lit = card?.id;
}

// On a player's phone their own bars stay put.
if (!corners.querySelector(".own") || matchMedia("(min-width: 56rem)").matches) {
  document.addEventListener("live:update", spotlight);
  document.fonts.ready.then(spotlight);
}
