// The hex map: a picked hex goes to the GM's drawer if that wants one, and otherwise to the fighter's choices.
import { arrival, markArrival, pickArrival } from "./floor-arrival.js";
import { pane, moveCursor } from "./floor-map.js";
import { pickHex, panAgain, showChoices } from "./floor-play.js";
import { markLifted, tools, useTool } from "./floor-tools.js";

function refresh() {
  if (!pane.querySelector(".floor-map")) return; // it has been undone, and the page is loading again
  moveCursor();
  markLifted();
  markArrival();
  showChoices();
}

pane.addEventListener("floor:pick", ({ detail: hex }) => (tools() ? useTool : arrival() ? pickArrival : pickHex)(hex));

// After the page's other listeners, one of which chooses the pad in view.
document.addEventListener("live:update", () => queueMicrotask(refresh));
document.addEventListener("htmx:oobAfterSwap", refresh);
for (const id of ["floor-fit", "floor-cards"]) document.getElementById(id)?.addEventListener("change", panAgain);
const drawer = document.getElementById("drawer");
if (drawer) new MutationObserver(refresh).observe(drawer, { subtree: true, childList: true, attributes: true });
refresh();
