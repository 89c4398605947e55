// Plays the cues that combat.stage writes into the page. It decides nothing about the fight, so any of it may be skipped.
import { drawing, isBroken } from "./art.js";
import { Effects, mayFlash } from "./effects.js";
import { Figure } from "./figures.js";
import { play as playSound } from "./sound.js";

const ART_WAIT_MS = 400; // for a take's drawings; it then starts without those that are late
const HURRY = 1.8; // the speed while another take is waiting
const MOST_BEHIND_MS = 4500;
const SETTLE_MS = 220;
const RETRY_MS = 5000;
const CALM_HOLD_MS = 1100;
const LINGER_MS = 700; // of the side view after a blow, where it stands in for a map

const stage = document.getElementById("stage");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const effects = new Effects(stage, calm);
const figures = new Map();
const seen = new Set();
let set, script, lingering;
let queue = []; // its first take is the one being played
let run = null;

stage.toggleAttribute("data-ready", true);

const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
const read = (id) => JSON.parse(document.getElementById(id)?.textContent || "null");

function showFigure(cue, ms) {
  if (!set.cast[cue.who]) return;
  if (!figures.has(cue.who)) figures.set(cue.who, new Figure(cue.who, effects.floor));
  figures.get(cue.who).show(cue, { box: set.box, ...set.cast[cue.who] }, calm.matches ? 0 : ms);
}

const CUES = {
  figure: showFigure,
  jolt: (cue, ms) => figures.get(cue.who)?.jolt(ms),
  effect: (cue, ms) => effects.effect(cue, ms),
  words: (cue, ms) => effects.words(cue, ms),
  "cut-in": (cue, ms) => set.cast[cue.who] && effects.cutIn(cue, set.cast[cue.who], ms),
  versus: (cue, ms) => effects.versus(ms),
  dim: (cue, ms) => effects.dim(ms),
  flash: (cue, ms) => effects.flash(ms),
  shake: (cue, ms) => effects.shake(cue, ms),
  zoom: (cue, ms) => effects.zoom(cue, ms),
  sound: ({ name, weight }) => playSound(name, { weight }),
};

function perform(cue, speed) {
  if (cue.flashes && !mayFlash()) return;
  CUES[cue.do](cue, (cue.ms ?? 0) / speed);
  document.dispatchEvent(new CustomEvent("stage:cue", { detail: cue }));
}

function load(cues) {
  const wanted = cues.map(({ do: kind, who, pose, src }) => {
    if (src) return drawing(src);
    if (kind === "cut-in" && set.cast[who]) return drawing(set.cast[who].face, who);
    return pose && set.cast[who] && drawing(`${set.cast[who].poses}${pose}.svg`, who);
  });
  return Promise.all(wanted.map((each) => each?.loaded));
}

/** With reduced motion a take is one picture: its words, and everyone as they are at its peak. */
function asOnePicture({ cues, peak }) {
  if (peak === undefined) return { cues: cues.filter((cue) => cue.do === "sound").map((cue) => ({ ...cue, at: 0 })), ms: 0 };
  const poses = new Map(cues.filter((cue) => cue.do === "figure" && cue.at <= peak).map((cue) => [cue.who, cue]));
  const rest = cues.filter((cue) => ["words", "sound", "cut-in", "versus"].includes(cue.do) && cue.at <= peak && peak <= cue.at + (cue.ms ?? 0));
  return { cues: [...poses.values(), ...rest].map((cue) => ({ ...cue, at: 0, ms: CALM_HOLD_MS })), ms: CALM_HOLD_MS };
}

function showStill(ms) {
  const still = script?.still ?? [];
  for (const [key, figure] of figures) {
    if (still.some(({ who }) => who === key)) continue;
    figure.remove();
    figures.delete(key);
  }
  for (const cue of still) showFigure(cue, ms);
  if (script && !calm.matches) load(script.soon);
}

function mark(take) {
  stage.toggleAttribute("data-playing", Boolean(take));
  if (take?.peak !== undefined) {
    lingering = clearTimeout(lingering);
    stage.toggleAttribute("data-blow", true);
  } else {
    lingering ??= setTimeout(() => stage.removeAttribute("data-blow"), LINGER_MS);
  }
}

async function playTake(take, mine) {
  await Promise.race([load(take.cues), sleep(ART_WAIT_MS)]);
  let [at, due] = [0, performance.now()];
  for (const cue of [...take.cues, { at: take.ms }]) {
    const speed = mine.speed * (queue.length > 1 ? HURRY : 1);
    [at, due] = [cue.at, due + (cue.at - at) / speed];
    if (due - performance.now() > 4) await sleep(due - performance.now());
    if (run !== mine) return;
    if (cue.do) perform(cue, speed);
  }
}

async function playQueue(mine) {
  while (queue.length) {
    mark(queue[0]);
    await playTake(queue[0], mine);
    if (run !== mine) return;
    queue.shift();
  }
  run = null;
  mark(null);
  showStill(SETTLE_MS);
}

/** Drops whatever is being played. */
export function stop() {
  [queue, run] = [[], null];
  effects.clear();
  mark(null);
}

/** Makes the page's bars wait for the blow. */
function delayBars(speed) {
  const blow = queue.findLast((take) => take.blow !== undefined);
  stage.parentElement.style.setProperty("--blow-delay", `${Math.round((blow?.blow ?? 0) / speed)}ms`);
}

function enqueue(takes, speed) {
  queue.push(...takes.map((take) => (calm.matches ? { ...take, blow: undefined, ...asOnePicture(take) } : take)));
  for (const take of queue) load(take.cues);
  delayBars(speed);
  if (run) return run.done;
  if (!queue.length) return showStill(0);
  const mine = (run = { speed });
  return (mine.done = playQueue(mine));
}

const standing = () => script?.standing ?? [];

function readPage() {
  [set, script] = [read("stage-cast"), read("stage-cues")];
  return script?.takes ?? [];
}

/** Shows the moment that is in the page, and with `act` plays what led to it. Resolves when that is over. */
export function showMoment({ act = false, speed = 1 } = {}) {
  const takes = readPage();
  for (const id of standing()) seen.add(id);
  stop();
  return enqueue(act ? takes.slice(-1) : [], speed);
}

/** Plays what is new in the page. After an undo, or when too far behind, it skips ahead. */
function follow() {
  const takes = readPage();
  let fresh = takes.slice(takes.findLastIndex(({ id }) => seen.has(id)) + 1);
  for (const id of standing()) seen.add(id);
  const waiting = [...queue, ...fresh].slice(1, -1).reduce((sum, { ms }) => sum + ms, 0);
  if (waiting > MOST_BEHIND_MS || queue.some(({ id }) => !standing().includes(id))) {
    stop();
    fresh = fresh.slice(-1);
  }
  enqueue(fresh, 1);
}

/** Asks again for art that failed to load, since the next cue may be minutes away. */
function retry() {
  for (const image of stage.querySelectorAll("#stage-set img")) if (isBroken(image)) image.setAttribute("src", image.getAttribute("src"));
  if (!run && [...figures.values()].some((figure) => figure.hasFailed)) showStill(0);
}

/** Keeps the stage in step with a live page, for as long as `isShown` says that it can be seen. */
export function watch(isShown = () => true) {
  document.addEventListener("live:update", ({ detail: { regions, catchUp } }) => {
    if (!isShown() || !regions.some(({ id }) => id.startsWith("stage-"))) return;
    const isNews = read("stage-cues")?.takes.some(({ id }) => !seen.has(id));
    if (document.hidden || (catchUp && isNews)) showMoment();
    else follow();
  });
  setInterval(() => isShown() && !document.hidden && retry(), RETRY_MS);
  showMoment({ act: Boolean(readPage().at(-1)?.cues.some((cue) => cue.do === "versus")) });
}
