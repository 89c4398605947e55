// With many fighters their cards scroll. This scrolls to whoever is waited on, once, so that scrolling away still works.

const corners = document.getElementById("fighters");
let lastId;

function scrollToWaitedOn() {
  const waiting = corners.querySelectorAll(".waited-on");
  const card = waiting.length === 1 ? waiting[0] : null;
  if (card && card.id !== lastId) {
    const [box, frame] = [card, corners].map((element) => element.getBoundingClientRect());
    const [below, above] = [box.bottom + 6 - frame.bottom, frame.top + 2 - box.top];
    if (below > 0 || above > 0) corners.scrollBy({ top: above > 0 ? -above : below, behavior: "instant" });
  }
  lastId = card?.id;
}

// On a player's phone their own bars stay put.
if (!corners.querySelector(".own") || matchMedia("(min-width: 56rem)").matches) {
  document.addEventListener("live:update", scrollToWaitedOn);
  document.fonts.ready.then(scrollToWaitedOn);
}
