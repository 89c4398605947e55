// The fighters on the stage. A cue gives a pose and a place: the pose is snapped to, and the place glided to.
import { drawing, element, fit, forget, isBroken, isReady, length } from "./art.js";

// What a cue leaves out. See `Figure` in combat/stage/cues.py.
const USUAL = { x: 0, y: 0, turn: 0, pivot: [0, 0], left: false, back: 0, layer: 0, bob: false, hidden: false };
const BACK_RISE = 78;
const BACK_SHRINK = 0.4;

const onFloor = ({ x, back }) => ({
  transform: `translate(${length(x)}, ${length(-BACK_RISE * back)}) scale(${1 - BACK_SHRINK * back})`,
});
const inAir = ({ y, turn }) => ({ transform: `translateY(${length(-y)}) rotate(${turn}deg)` });

export class Figure {
  #glides = [];
  #from;
  #to;

  constructor(key, floor) {
    this.key = key;
    this.picture = element("div", "figure-picture");
    this.facing = element("div", "figure-facing", this.picture);
    this.body = element("div", "figure-body", this.facing);
    this.root = element("div", "stage-figure", element("div", "figure-shadow"), this.body);
    this.root.dataset.fighter = key;
    floor.append(this.root);
  }

  /** Where a glide that is under way has got to. */
  #place() {
    const done = this.#glides[0]?.effect.getComputedTiming().progress ?? 1;
    const between = (name) => [name, this.#from[name] + (this.#to[name] - this.#from[name]) * done];
    return Object.fromEntries(["x", "y", "turn", "back"].map(between));
  }

  show(cue, { poses, box, faint }, ms) {
    const to = { ...USUAL, ...cue };
    const from = this.#to ? this.#place() : to;
    if (!to.turn) from.turn -= 360 * Math.round(from.turn / 360); // a somersault is not wound back
    this.#pose(poses, to.pose, box);
    for (const glide of this.#glides) glide.cancel();
    [this.#from, this.#to] = [from, to];

    for (const [name, on] of Object.entries({ left: to.left, back: to.back, bob: to.bob, unseen: to.hidden, frozen: to.frozen, faint })) {
      this.root.classList.toggle(name, Boolean(on));
    }
    Object.assign(this.root.style, onFloor(to), { zIndex: to.back ? Math.round(9 - 4 * to.back) : 20 + to.layer });
    Object.assign(this.body.style, inAir(to), { transformOrigin: to.pivot.map(length).join(" ") });
    const falls = to.y < from.y;
    this.#glides = !ms ? [] : [
      this.root.animate([onFloor(from), onFloor(to)], { duration: ms, easing: to.y || from.y ? "linear" : "ease-out" }),
      this.body.animate([inAir(from), inAir(to)], { duration: ms, easing: falls ? "ease-in" : "ease-out" }),
    ];
  }

  // The pose before stays up until this one has loaded, so that nobody is ever a blank.
  #pose(poses, pose, box) {
    const { image, loaded } = drawing(`${poses}${pose}.svg`, this.key);
    this.wanted = image;
    const put = () => {
      if (!isReady(image) || image.parentNode || (this.wanted !== image && this.picture.firstChild)) return;
      fit(image, box);
      this.picture.replaceChildren(image);
      this.root.dataset.pose = pose;
    };
    if (isReady(image)) put();
    else loaded.then(put);
  }

  /** Whether the pose that they should be in has failed to load. */
  get hasFailed() {
    return isBroken(this.wanted);
  }

  remove() {
    this.root.remove();
    forget(this.key);
  }

  /** The tremble of a hit-stop. */
  jolt(ms) {
    this.facing.animate({ translate: [0, 9, -7, 5, -3, 0].map(length) }, ms);
  }
}
