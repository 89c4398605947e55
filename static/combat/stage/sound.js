// Plays sounds while the page's <input type="checkbox" id="sound"> is ticked. The device remembers the choice.
//
// A browser keeps an AudioContext suspended until it is resumed during a click or a key press, and iOS stops it again
// when the page is left. So each such event resumes it. A page that nobody would click shows #start-sound until then.
import { synthesiser } from "./sounds.js";

const KEY = "fight-sound";
const box = document.getElementById("sound");
const request = document.getElementById("start-sound");
let audio;
let sound;

const isRunning = () => audio?.state === "running";

/** `weight` goes from 0, for a jab, to 1. A sound that cannot be played now is dropped, so none comes late. */
export function play(name, { weight = 0.5 } = {}) {
  if (box.checked && isRunning()) sound(name, weight);
}

function showRequest() {
  if (request) request.hidden = !box.checked || isRunning();
}

function wake() {
  if (box.checked && !audio) {
    audio = new AudioContext();
    audio.addEventListener("statechange", showRequest);
    sound = synthesiser(audio);
  }
  if (box.checked && !isRunning()) audio.resume();
  showRequest();
}

box.checked = Boolean(request) || !matchMedia("(pointer: coarse)").matches; // phones start silent
try {
  box.checked = { on: true, off: false }[localStorage.getItem(KEY)] ?? box.checked;
  box.addEventListener("change", () => localStorage.setItem(KEY, box.checked ? "on" : "off"));
} catch {
  // Storage is blocked, so the choice lasts as long as the page.
}

for (const type of ["click", "keydown"]) addEventListener(type, ({ isTrusted }) => isTrusted && wake());
if (request) wake(); // a streaming program lets it run with no click
