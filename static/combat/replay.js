// Steps, plays and scrubs through a replay. The server draws each frame, and each is fetched once.
import { toast } from "../js/toasts.js";
import { morph } from "../live/morph.js";
import "./show-bars.js";
import { showMoment, stop } from "./stage/stage.js";

const BEAT_MS = 800; // the least that a moment lasts
const SWIPE_PX = 40;
const [scrubber, play, speed, place] = ["scrubber", "play", "speed", "place"].map((id) => document.getElementById(id));
const plot = document.querySelector(".replay-chart .plot");
const last = Number(scrubber.max);
const frames = new Map();

let shown = Number(scrubber.value);
let wanted = shown;
let animated = false; // whether to play the wanted frame's cues
let latestCall;
let drawing = null;
let playing = null;

function frame(number) {
  if (!frames.has(number)) {
    const fetched = fetch(`${number}/`, { redirect: "error" }).then((response) => (response.ok ? response.text() : Promise.reject()));
    fetched.catch(() => frames.delete(number));
    frames.set(number, fetched);
  }
  return frames.get(number);
}

function draw(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const region of template.content.children) morph(document.getElementById(region.id), region.outerHTML);
}

function movePlayhead(number) {
  scrubber.value = place.textContent = wanted = number;
  const along = `${(100 * (number - 1)) / Math.max(1, last - 1)}%`;
  for (const end of ["x1", "x2"]) plot?.querySelector(".cursor").setAttribute(end, along);
  for (const link of document.querySelectorAll("[data-at]")) link.ariaCurrent = Number(link.dataset.at) === number ? "true" : null;
}

// One request at a time, so a fast scrub skips the frames that it passes.
async function catchUp() {
  try {
    while (shown !== wanted) {
      const number = wanted;
      draw(await frame(number));
      shown = number;
      if (shown !== wanted) showMoment();
    }
    history.replaceState(null, "", `?at=${shown}`);
    if (shown < last) frame(shown + 1);
  } catch {
    pause();
    movePlayhead(shown);
    animated = false;
    toast("That moment could not be loaded. Check the connection, or reload the page.", "error");
  }
}

async function go(number, { act = false } = {}) {
  stop();
  movePlayhead(Math.min(Math.max(number, 1), last));
  const call = (latestCall = Symbol());
  animated = act;
  await (drawing ??= catchUp().finally(() => (drawing = null)));
  if (call === latestCall) await showMoment({ act: animated, speed: Number(speed.value) });
}

function pause() {
  playing = null;
  play.textContent = "Play";
}

async function run() {
  const turn = (playing = Symbol());
  const beat = () => new Promise((resume) => setTimeout(resume, BEAT_MS / speed.value));
  play.textContent = "Pause";
  if (wanted === last || wanted === 1) await Promise.all([go(1, { act: true }), beat()]);
  while (playing === turn && wanted < last) await Promise.all([go(wanted + 1, { act: true }), beat()]);
  if (playing === turn) pause();
}

function jump(number, options) {
  pause();
  go(number, options);
}

const MOVES = {
  first: () => jump(1),
  back: () => jump(wanted - 1),
  on: () => jump(wanted + 1, { act: wanted < last }),
  last: () => jump(last),
  play: () => (playing ? pause() : run()),
};
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last", " ": "play" };

scrubber.addEventListener("input", () => jump(Number(scrubber.value)));

document.addEventListener("click", (event) => {
  MOVES[event.target.closest("[data-go]")?.dataset.go]?.();
  const highlight = event.target.closest("[data-at]");
  if (!highlight || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  jump(Number(highlight.dataset.at), { act: true });
  document.getElementById("show").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const keepsKey = event.key === " " ? "button, select, summary" : "select";
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.target.closest(keepsKey)) return;
  event.preventDefault();
  MOVES[KEYS[event.key]]();
});

function seek(event) {
  if (event.type === "pointermove" && !event.buttons) return;
  const { left, width } = plot.querySelector(".rule").getBoundingClientRect();
  jump(1 + Math.round(((event.clientX - left) / width) * (last - 1)));
}
for (const type of ["click", "pointermove"]) plot?.addEventListener(type, seek);

let swipeFrom = null;
const box = document.querySelector(".show-box");
box.addEventListener("pointerdown", ({ clientX }) => (swipeFrom = clientX));
box.addEventListener("pointerup", ({ clientX }) => {
  if (swipeFrom !== null && Math.abs(clientX - swipeFrom) > SWIPE_PX) MOVES[clientX < swipeFrom ? "on" : "back"]();
  swipeFrom = null;
});

movePlayhead(shown);
showMoment();
