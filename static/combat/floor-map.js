// Picking a hex on the map, by finger, mouse or arrow keys. It knows where hexes are, and nothing of the game.

export const pane = document.getElementById("floor-window");
const caption = document.getElementById("floor-says");
const map = () => pane.querySelector(".floor-map");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MARGIN = 34; // from a hex's middle: a token, and a glimpse of what is beyond
let cursor;

const coordinates = (hex) => hex.split(",").map(Number);

function centreOf(hex) {
  const [column, row] = coordinates(hex);
  const [width, step, tip] = map().dataset.hex.split(" ").map(Number);
  return new DOMPoint(width * (column + (1 + (row % 2)) / 2), step * row + tip);
}

function hexUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
  const { columns, rows, hex: sizes } = map().dataset;
  let [found, nearest] = [null, Number(sizes.split(" ")[2])];
  for (let n = 0; n < columns * rows; n++) {
    const hex = `${n % columns},${Math.floor(n / columns)}`;
    const centre = centreOf(hex);
    const gap = Math.hypot(centre.x - x, centre.y - y);
    if (gap <= nearest) [found, nearest] = [hex, gap];
  }
  return found;
}

/** What is shown on a hex, topmost first. */
export const elementsOn = (hex, selector = "") =>
  [...pane.querySelectorAll(`${selector}[data-hexes~="${hex}"]`)].filter((each) => !each.closest("[hidden]")).reverse();

export function announce(text) {
  if (caption.textContent !== text) caption.textContent = text;
}

export function describe(hex) {
  const things = elementsOn(hex).map((each) => each.dataset.says);
  announce(`${things.join(". ") || "Open floor"}. Hex ${hex.replace(",", ", ")}.`);
}

/** Pans, if need be, to as many of the hexes as fit. The first matters most. */
export function panTo(...hexes) {
  const screen = map().getScreenCTM();
  if (!screen || !hexes.length) return;
  const box = pane.getBoundingClientRect();
  const points = hexes.map((hex) => centreOf(hex).matrixTransform(screen));
  const margin = MARGIN * screen.a;
  const shift = (axis, from, to) => {
    let [least, most] = [points[0][axis], points[0][axis]];
    for (const point of points) {
      const [low, high] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
      if (high - low + 2 * margin <= to - from) [least, most] = [low, high];
    }
    return least - margin >= from && most + margin <= to ? 0 : (least + most - from - to) / 2;
  };
  pane.scrollBy(shift("x", box.left, box.right), shift("y", box.top, box.bottom));
}

export function moveCursor(hex = cursor) {
  cursor = hex;
  if (!hex) return;
  const { x, y } = centreOf(hex);
  document.getElementById("floor-cursor").setAttribute("transform", `translate(${x} ${y})`);
}

function walkTo(hex) {
  moveCursor(hex);
  panTo(hex);
  describe(hex);
}

function pick(hex) {
  moveCursor(hex);
  describe(hex);
  pane.dispatchEvent(new CustomEvent("floor:pick", { detail: hex }));
}

export const hexesOf = (selector) => [...pane.querySelectorAll(selector)].map((each) => each.dataset.hexes);
const cursorOrStart = () => cursor ?? [...hexesOf(".token.own"), ...hexesOf(".token"), "0,0"][0];

pane.addEventListener("click", (event) => {
  const hex = hexUnder(event);
  if (hex) pick(hex);
});

pane.addEventListener("focus", () => pane.matches(":focus-visible") && walkTo(cursorOrStart()));

pane.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const from = cursorOrStart();
  if (event.key in ARROWS) {
    const limits = [map().dataset.columns, map().dataset.rows];
    walkTo(coordinates(from).map((n, axis) => Math.max(0, Math.min(limits[axis] - 1, n + ARROWS[event.key][axis]))).join());
  } else if (event.key.toLowerCase() === "n") {
    const places = [...new Set(hexesOf(".token"))];
    walkTo(places[(places.indexOf(from) + 1) % places.length] ?? from);
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) pick(from);
  } else {
    return;
  }
  event.preventDefault();
});
