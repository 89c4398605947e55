// A pad comes with the odds against one target, which data-odds-on names. Whenever another is picked, or the stream
// redraws the pad, those odds are cleared and the pad's hx-get for the right ones is triggered (see pad.jinja).
// A change to that other target alone redraws no pad, so a pad marked data-retargeted asks again after any update.
import "../live/morph-swap.js";

function refreshOdds({ type }) {
  for (const request of document.querySelectorAll(".pad [hx-trigger=retarget]")) {
    const pad = request.closest(".pad");
    if (type === "live:update") htmx.trigger(request, "htmx:abort"); // it asked about the fight as it was
    const aim = pad.querySelector(".aim :checked")?.value;
    if (aim && aim !== pad.dataset.oddsOn) {
      Object.assign(pad.dataset, { oddsOn: aim, retargeted: "" });
      for (const odds of pad.querySelectorAll(".odds")) odds.replaceChildren();
      htmx.trigger(request, "retarget");
    } else if (type === "live:update" && "retargeted" in pad.dataset) {
      htmx.trigger(request, "retarget");
    }
  }
}

document.getElementById("pads").addEventListener("change", refreshOdds);
document.addEventListener("live:update", refreshOdds);
