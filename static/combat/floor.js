// The hex map: a picked hex goes to the GM's tools if they are open, and otherwise to the fighter's choices.
import { pane, pointAt } from "./floor-map.js";
import { play, reframe, showChoices } from "./floor-play.js";
import { showLifted, tools, useTool } from "./floor-tools.js";

function refresh() {
  pointAt();
  showLifted();
  showChoices();
}

pane.addEventListener("floor:pick", ({ detail: hex }) => (tools() ? useTool(hex) : play(hex)));

// After the page's other listeners, one of which chooses the pad in view.
document.addEventListener("live:update", () => queueMicrotask(refresh));
document.addEventListener("htmx:oobAfterSwap", refresh);
for (const id of ["floor-fit", "floor-cards"]) document.getElementById(id)?.addEventListener("change", reframe);
const drawer = document.getElementById("drawer");
if (drawer) new MutationObserver(refresh).observe(drawer, { subtree: true, childList: true, attributes: true });
refresh();
