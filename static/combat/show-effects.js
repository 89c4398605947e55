// Animates the cues of the big screen and of replays, one after another. They add no information, so any may be skipped.

const MOST_WAITING = 12;
const layer = document.getElementById("show-effects");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let waiting = [];
let playing = null;

export const cuesOf = (moment) => [...moment.children].map(({ dataset }) => ({ ...dataset }));
export const lastCues = () => [...document.querySelectorAll("#cues > li:last-child")].flatMap(cuesOf);

const firstVisible = (...ids) => ids.map((id) => document.getElementById(id)).find((each) => each?.getBoundingClientRect().width);

function addEffect(className, text, lasts) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(Object.assign(document.createElement("p"), { textContent: text }));
  layer.append(element);
  setTimeout(() => element.remove(), lasts);
  return element;
}

function replaceEffect(kind, text, lasts, variant = "") {
  layer.querySelector(`.${kind}`)?.remove();
  return addEffect(`${kind} ${variant}`, text, lasts);
}

function move(element, keyframes, duration) {
  if (!reducedMotion.matches) element?.animate(keyframes, { duration, easing: "ease-out" });
}

function pop({ cue, shout, who }) {
  const spot = firstVisible(`token-${who}`, `actor-${who}`, `life-${who}`);
  if (!spot) return;
  const [box, whole] = [spot.querySelector(".face") ?? spot, layer].map((each) => each.getBoundingClientRect());
  const { style } = addEffect(`fx-pop ${cue}`, shout, 1400);
  style.left = `${box.left - whole.left + box.width / 2}px`;
  style.top = `${box.top - whole.top + box.height / 2}px`;
}

function lunge({ who }) {
  const actor = firstVisible(`actor-${who}`);
  move(actor, { translate: ["0", actor?.matches(".left") ? "18%" : "-18%", "0"] }, 320);
  return 380;
}

function blow(cue) {
  pop(cue);
  for (const part of ["actor", "life"]) move(firstVisible(`${part}-${cue.who}`), { translate: ["0", "-3%", "2.5%", "-1.5%", "0"] }, 300);
  if (cue.combo > 1) replaceEffect("fx-combo", cue.combo, 1600);
  return 450;
}

function banner(text, variant) {
  replaceEffect("fx-banner", text, 1300, variant);
  return 1000;
}

// Each returns how long the next one should wait.
const ANIMATIONS = {
  attack: lunge,
  "next-hit": lunge,
  counter: (cue) => Math.max(lunge(cue), banner(`Counter! ${cue.shout}`, "counter")),
  super({ shout, who }) {
    const face = document.getElementById(`life-${who}`)?.querySelector(".face");
    replaceEffect("fx-super", shout, 1800).prepend(face?.cloneNode(true) ?? "");
    return 1700;
  },
  blow,
  crash: blow,
  save: (cue) => (pop(cue), 450),
  heal: (cue) => (pop(cue), 450),
  round: ({ shout }) => banner(`${shout}: fight!`),
  challenger: ({ shout }) => banner(`New challenger: ${shout}`, "challenger"),
  "knock-out": ({ shout }) => (document.querySelector(".finale-scene") ? 0 : banner(shout, "knock-out")),
};

async function playQueue(speed) {
  while (waiting.length) {
    const cue = waiting.shift();
    const pause = ANIMATIONS[cue.cue]?.(cue) ?? 0;
    await new Promise((resume) => setTimeout(resume, pause / speed));
  }
}

/** Resolves once the last of them has been played. */
export function playCues(cues, speed = 1) {
  waiting = [...waiting, ...cues].slice(-MOST_WAITING);
  return (playing ??= playQueue(speed).finally(() => (playing = null)));
}

export function stopCues() {
  waiting = [];
  layer.replaceChildren();
}
