// Animates new lines of the log: damage pops, the combo counter and called-out names. The server marks each line
// with data-cue, data-shout and data-who.

const SHOW_MS = 1300;
const layer = document.getElementById("effects");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let hits = 0;

function show(className, text) {
  const element = Object.assign(document.createElement("p"), { className, textContent: text });
  layer.append(element);
  setTimeout(() => element.remove(), SHOW_MS);
  return element;
}

function showOnly(kind, text, variant = "") {
  layer.querySelector(`.${kind}`)?.remove();
  show(`${kind} ${variant}`, text);
}

function pop({ cue, shout, who }, earlier) {
  const places = [`token-${who}`, `card-${who}`].map((id) => document.getElementById(id));
  const card = places.find((each) => each?.getBoundingClientRect().width);
  if (!card) return;
  const [box, arena] = [card, layer].map((element) => element.getBoundingClientRect());
  const { style } = show(`pop ${cue}`, shout);
  const aside = [0, 1, -1][earlier % 3];
  const [across, down] = card.matches(".token") ? [0, aside] : [0.28 * aside, 0]; // beside a token stands someone else
  style.left = `${box.left - arena.left + box.width * (0.5 + across)}px`;
  style.top = `${box.top - arena.top + box.height * (0.5 + down)}px`;
  if (["blow", "crash"].includes(cue) && !reducedMotion.matches) card.animate({ translate: ["0", "-6px", "5px", "-3px", "0"] }, 260);
}

document.addEventListener("live:update", ({ detail: { entries, catchUp } }) => {
  if (catchUp) return;
  let pops = 0;
  for (const { dataset } of entries.flatMap((entry) => [...entry.querySelectorAll("[data-cue]")])) {
    const { cue, shout } = dataset;
    if (["attack", "counter", "super"].includes(cue)) hits = 0;
    if (["blow", "crash", "save", "heal"].includes(cue)) pop(dataset, pops++);
    if (cue === "blow" && ++hits > 1) showOnly("combo", `${hits} hit combo!`);
    if (cue === "super") showOnly("call-out", `${shout}!`, "super");
    // The arena itself names an attack that waits for its answer, and the last knock-out.
    if (document.querySelector(".clash, .finale") || layer.querySelector(".call-out.super")) continue;
    if (cue === "attack" || cue === "counter") showOnly("call-out", `${shout}!`);
    if (cue === "round") showOnly("call-out", `${shout}: fight!`);
    if (cue === "knock-out") showOnly("call-out", shout);
  }
});
