// The big screen animates what is new, keeps the display awake, and moves on from a finished fight.
import { playCues, cuesOf } from "./show-effects.js";

const REFRESH_MS = 5000;
const IDLE_MS = 2500;
const moments = () => [...document.querySelectorAll("#cues > li")];
let known = new Set(moments().map(({ id }) => id));

document.addEventListener("live:update", ({ detail: { catchUp } }) => {
  const now = moments();
  // Only what follows a known moment is new: an undo brings old ones back at the front.
  const fresh = now.slice(now.findLastIndex(({ id }) => known.has(id)) + 1 || -1);
  known = new Set(now.map(({ id }) => id));
  if (!catchUp) playCues(fresh.flatMap(cuesOf));
  fitBracket();
});

// Nobody scrolls a TV, so a bracket gets the largest type at which all of it shows.
function fitBracket() {
  const box = document.getElementById("bracket-fit");
  for (let size = 2.4; box && size > 0.3; size *= 0.93) {
    box.style.setProperty("--fit", size);
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  }
}
document.fonts.ready.then(fitBracket);
addEventListener("resize", fitBracket);

// Nothing is published when a finale's time is up, so the screen asks.
setInterval(() => {
  if (document.querySelector(".finale-scene")) document.dispatchEvent(new Event("live:refresh"));
}, REFRESH_MS);

// Browsers offer this only over HTTPS and on the server's own computer.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

let idle;
function showControls() {
  document.body.classList.add("stirred");
  clearTimeout(idle);
  idle = setTimeout(() => document.body.classList.remove("stirred"), IDLE_MS);
}
for (const type of ["pointermove", "pointerdown"]) document.addEventListener(type, showControls);
document.getElementById("full-screen")?.addEventListener("click", () => document.documentElement.requestFullscreen?.());
