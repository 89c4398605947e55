// "Your turn" and "answer now", by title, sound and vibration. The server marks the question on #pads.
import { callInTitle } from "../js/title.js";
import { onPreference, isOn, hidePreference } from "./preferences.js";
import { play } from "./stage/sound.js";

const TURN = { sound: "turn", buzz: [120] };
const ANSWER = { sound: "answer", buzz: [80, 60, 80, 60, 160] };

const pads = document.getElementById("pads");
let rungFor = pads.dataset.callId;

// Browsers allow no vibration until the page has been touched.
let touched = false;
for (const type of ["click", "keydown"]) addEventListener(type, ({ isTrusted }) => (touched ||= isTrusted));

// Chrome has `vibrate` on laptops too, where it does nothing.
const canVibrate = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;
if (!canVibrate) hidePreference("vibration");

const showTitle = () => callInTitle("fight", pads.dataset.call);

// No signal for a turn that follows at once on the player's own tap.
let lastTap = -Infinity;
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") lastTap = performance.now();
});

document.addEventListener("live:update", () => {
  showTitle();
  const { callId, callKind } = pads.dataset;
  const fresh = callId && callId !== rungFor && (callKind !== "turn" || performance.now() - lastTap > 1000);
  rungFor = callId;
  if (!fresh || !touched) return;
  const { sound, buzz } = callKind === "turn" || callKind === "initiative" ? TURN : ANSWER;
  play(sound);
  if (isOn("vibration")) navigator.vibrate(buzz);
});

onPreference("title", showTitle);
