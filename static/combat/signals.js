// "Your turn" and "answer now", by title, sound and vibration. The server marks the question on #pads.
import { onPreference, isOn, hidePreference } from "./preferences.js";

const TURN = { notes: [523, 659, 784], buzz: [120] };
const ANSWER = { notes: [988, 740, 988, 740], buzz: [80, 60, 80, 60, 160] };
const NOTE_S = 0.09;

const pads = document.getElementById("pads");
const plainTitle = document.title;
let rungFor = pads.dataset.callId;
let audio;

// Browsers allow neither sound nor vibration until the page has been touched.
let touched = false;
for (const type of ["click", "keydown"]) {
  addEventListener(type, ({ isTrusted }) => {
    touched ||= isTrusted;
    if (touched && isOn("sound")) (audio ??= new AudioContext()).resume();
  });
}

// Chrome has `vibrate` on laptops too, where it does nothing.
const canVibrate = "vibrate" in navigator && matchMedia("(any-pointer: coarse)").matches;
if (!canVibrate) hidePreference("vibration");

function play(notes) {
  notes.forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(audio, { type: "square", frequency });
    const volume = new GainNode(audio, { gain: 0.05 });
    volume.gain.setTargetAtTime(0, at + NOTE_S / 2, NOTE_S / 4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + NOTE_S * 1.5);
  });
}

function showTitle() {
  const { call } = pads.dataset;
  document.title = call && isOn("title") ? `▶ ${call} · ${plainTitle}` : plainTitle;
}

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
  const { notes, buzz } = callKind === "turn" || callKind === "initiative" ? TURN : ANSWER;
  if (isOn("sound") && audio) play(notes);
  if (isOn("vibration")) navigator.vibrate(buzz);
});

onPreference("title", showTitle);
