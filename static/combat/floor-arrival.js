// While the GM brings someone in, a picked hex is where they arrive. Only the GM's own page marks it.
import { pane } from "./floor-map.js";

export const arrival = () => document.getElementById("arrival");

export function markArrival() {
  pane.classList.toggle("placing", Boolean(arrival()?.closest("form").elements.at.value));
}

export function pickArrival(hex) {
  arrival().closest("form").elements.at.value = hex;
  arrival().textContent = `Arriving at hex ${hex}.`;
}
