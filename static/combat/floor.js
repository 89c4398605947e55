// The hex map: a picked hex goes to the GM's tools if they are open, and otherwise to the fighter's choices.
import { pane, moveCursor } from "./floor-map.js";
import { pickHex, panAgain, showChoices } from "./floor-play.js";
import { markLifted, tools, useTool } from "./floor-tools.js";

function refresh() {
  moveCursor();
  markLifted();
  showChoices();
}

pane.addEventListener("floor:pick", ({ detail: hex }) => (tools() ? useTool(hex) : pickHex(hex)));

// After the page's other listeners, one of which chooses the pad in view.
document.addEventListener("live:update", () => queueMicrotask(refresh));
document.addEventListener("htmx:oobAfterSwap", refresh);
for (const id of ["floor-fit", "floor-cards"]) document.getElementById(id)?.addEventListener("change", panAgain);
const drawer = document.getElementById("drawer");
if (drawer) new MutationObserver(refresh).observe(drawer, { subtree: true, childList: true, attributes: true });
refresh();
