// What comes and goes on the stage: sparks, projectiles, words, the cut-in and the camera's moves.
import { drawing, element, fit, isReady, length } from "./art.js";

const MOST_FLASHES = 3; // in any second, at any speed
const flashes = [];

export function mayFlash() {
  const now = performance.now();
  if (flashes.length === MOST_FLASHES && now - flashes[0] <= 1050) return false;
  if (flashes.push(now) > MOST_FLASHES) flashes.shift();
  return true;
}

// Keyframes by a cue's `style`.
const MOTIONS = {
  burst: { scale: [0.45, 1, 1.1, 1.2], opacity: [1, 1, 1, 0], offset: [0, 0.18, 0.7, 1] },
  fade: { opacity: [1, 1, 0], offset: [0, 0.55, 1] },
  swell: { scale: [0.7, 1, 1.05, 1, 1.08], opacity: [0, 1, 1, 1, 0], offset: [0, 0.15, 0.5, 0.8, 1] },
  rise: { scale: ["0.7 0.1", "1 1", "1 1.05", "0.3 1.1"], opacity: [1, 1, 1, 0], offset: [0, 0.2, 0.75, 1] },
  beam: { scale: ["0.05 0.6", "1 1", "1 1.1", "1 0.1"], offset: [0, 0.15, 0.8, 1] },
  fly: { scale: [0.6, 1, 1], offset: [0, 0.2, 1] },
  name: { scale: [1.7, 1, 1], opacity: [0, 1, 1], offset: [0, 0.08, 1] },
  combo: { scale: [1.8, 1, 1, 1], opacity: [1, 1, 1, 0], offset: [0, 0.1, 0.85, 1] },
  pop: { scale: [2, 1, 1, 1], translate: ["0 0", "0 0", "0 -0.15em", "0 -0.4em"], opacity: [1, 1, 1, 0], offset: [0, 0.1, 0.75, 1] },
  slam: { scale: [3, 1, 1.06, 1.3], opacity: [0, 1, 1, 0], offset: [0, 0.12, 0.88, 1] },
  band: { scale: ["1 0", "1 1", "1 1", "1 0"], offset: [0, 0.1, 0.9, 1] },
  "from-left": { translate: ["-60cqw 0", "-2cqw 0", "1cqw 0"], offset: [0, 0.2, 1] },
  "from-right": { translate: ["60cqw 0", "2cqw 0", "-1cqw 0"], offset: [0, 0.2, 1] },
  dim: { opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.9, 1] },
  flash: { opacity: [0.75, 0] },
};
// Words take the place of any that are where they go.
const PLACES = { name: "middle", banner: "middle", "knock-out": "middle", combo: "side" };
const WORDS = { name: "name", combo: "combo", banner: "slam", "knock-out": "slam" };

export class Effects {
  /** With `calm`, things only appear and go. */
  constructor(stage, calm) {
    [this.camera, this.floor, this.front] = ["camera", "floor", "front"].map((name) => stage.querySelector(`.stage-${name}`));
    this.stage = stage;
    this.calm = calm;
  }

  #move(target, keyframes, ms) {
    if (!this.calm.matches) target.animate(keyframes, { duration: ms, fill: "forwards" });
  }

  #add(parent, made, ms) {
    made.classList.add("passing");
    parent.append(made);
    setTimeout(() => made.remove(), ms);
    return made;
  }

  effect({ src, box, x, y, to, left, turn = 0, size = 1, stretch = 1, behind, style }, ms) {
    if (!isReady(drawing(src).image)) return;
    const image = drawing(src).image.cloneNode();
    fit(image, box);
    const shape = element("div", "", image);
    const root = this.#add(this.floor, element("div", `stage-effect${behind ? " behind" : ""}`, shape), ms);
    const at = (across, up) =>
      `translate(${length(across)}, ${length(-up)}) scaleX(${left ? -1 : 1}) rotate(${turn}deg) scale(${size * stretch}, ${size})`;
    root.style.transform = at(...(to && this.calm.matches ? to : [x, y]));
    if (to) this.#move(root, { transform: [at(x, y), at(...to)] }, ms);
    if (MOTIONS[style]) this.#move(shape, MOTIONS[style], ms);
  }

  words({ style, text, x, y, left }, ms) {
    const words = element("p", "", text);
    const root = element("div", `stage-words as-${style}${left ? " left" : ""}${text.length > 16 ? " long" : ""}`, words);
    root.dataset.place = x === undefined ? PLACES[style] : `${style} ${Math.sign(x)}`;
    this.stage.querySelector(`[data-place="${root.dataset.place}"]`)?.remove();
    if (x !== undefined) root.style.translate = `${length(x)} ${length(-y)}`;
    this.#add(x === undefined ? this.front : this.floor, root, ms);
    this.#move(words, MOTIONS[WORDS[style] ?? "pop"], ms);
  }

  cutIn({ who, text, left }, { name, face, colour }, ms) {
    const { image } = drawing(face, who);
    const words = element("p", text.length > 16 ? "long" : "", element("small", "", name), text);
    const band = element("div", `cut-in-band${left ? " left" : ""}`, image, words);
    const root = this.#add(this.front, element("div", "cut-in", band), ms);
    root.style.setProperty("--glow", colour);
    this.#move(root, MOTIONS.dim, ms);
    this.#move(band, MOTIONS.band, ms);
    this.#move(image, MOTIONS[left ? "from-right" : "from-left"], ms);
    this.#move(words, MOTIONS[left ? "from-left" : "from-right"], ms);
  }

  /** Darkens the backdrop, behind the fighters. */
  dim(ms) {
    this.#move(this.#add(this.floor, element("div", "stage-dim"), ms), MOTIONS.dim, ms);
  }

  flash(ms) {
    this.#move(this.#add(this.front, element("div", "stage-flash"), ms), MOTIONS.flash, ms);
  }

  /** A copy, since the page's own is hidden as soon as initiative is in, which may be at once. */
  versus(ms) {
    const splash = this.stage.querySelector("#stage-set .splash")?.cloneNode(true);
    if (splash) this.#add(this.front, Object.assign(splash, { hidden: false, id: "" }), ms);
  }

  shake({ size }, ms) {
    const offsets = [[0, 0], [-1, 0.6], [0.8, -0.5], [-0.5, -0.3], [0.3, 0.2], [0, 0]];
    this.camera.animate({ translate: offsets.map((each) => each.map((share) => length(share * size)).join(" ")) }, ms);
  }

  zoom({ x, size }, ms) {
    this.camera.style.transformOrigin = `calc(50% + ${length(x)}) 60%`;
    this.camera.animate({ scale: [1, size, size, 1], offset: [0, 0.06, 0.75, 1], easing: "ease-out" }, ms);
  }

  clear() {
    for (const each of this.stage.querySelectorAll(".passing")) each.remove();
    for (const each of this.camera.getAnimations()) each.cancel();
  }
}
