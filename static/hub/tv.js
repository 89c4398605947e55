// Nobody scrolls a TV. A shown text gets the largest type at which it fits, and one that is still too long rolls by.

const LARGEST = 2.9;
const SMALLEST = 1.9;
const MS_PER_LINE = 2500;
const REST_MS = 8000;
let rolling;

function fit() {
  const box = document.querySelector(".tv-text");
  rolling?.cancel();
  if (!box) return;
  const text = box.firstElementChild;
  const spare = () => box.clientHeight + 1 - text.offsetHeight;
  for (let size = LARGEST; size >= SMALLEST; size -= 0.1) {
    box.style.setProperty("--fit", size);
    if (spare() >= 0) return;
  }
  const duration = (-spare() / parseFloat(getComputedStyle(box).lineHeight)) * MS_PER_LINE + 2 * REST_MS;
  const [top, end, rest] = ["0 0", `0 ${spare()}px`, REST_MS / duration];
  rolling = text.animate({ translate: [top, top, end, end], offset: [0, rest, 1 - rest, 1] }, { duration, iterations: Infinity });
}

document.getElementById("on-tv").addEventListener("live:morphed", fit);
document.getElementById("on-tv").addEventListener("load", fit, { capture: true });
addEventListener("resize", fit);
document.fonts.ready.then(fit);
