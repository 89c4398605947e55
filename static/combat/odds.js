// A pad comes with the odds against one target, which data-odds-on names. Whenever another is picked, or the stream
// redraws the pad, those odds are cleared and the pad's hx-get for the right ones is triggered (see pad.jinja).
import "../live/morph-swap.js";

function refreshOdds({ type }) {
  for (const request of document.querySelectorAll(".pad [hx-trigger=retarget]")) {
    const pad = request.closest(".pad");
    if (type === "live:morphed") htmx.trigger(request, "htmx:abort"); // it asked about the fight as it was
    const aim = pad.querySelector(".aim :checked")?.value;
    if (!aim || aim === pad.dataset.oddsOn) continue;
    pad.dataset.oddsOn = aim;
    for (const odds of pad.querySelectorAll(".odds")) odds.replaceChildren();
    htmx.trigger(request, "retarget");
  }
}

for (const type of ["change", "live:morphed"]) document.getElementById("pads").addEventListener(type, refreshOdds);
