// A tap belongs to what was under the finger when it came down, so updates wait until it has landed.

const LONGEST_PRESS_MS = 5000; // in case the release is never reported
const CLICK_DELAY_MS = 350; // a touch screen's click comes a moment after the release

const waiting = [];
let pressed = false;
let timer;

function run(work) {
  try {
    work();
  } catch (error) {
    reportError(error);
  }
}

function releaseIn(delay) {
  if (!pressed) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressed = false;
    waiting.splice(0).forEach(run);
  }, delay);
}

function press() {
  pressed = true;
  releaseIn(LONGEST_PRESS_MS);
}

const on = (type, listener) => addEventListener(type, listener, { capture: true });

// A <select> opens a menu that swallows the release.
on("pointerdown", (event) => event.button === 0 && !event.target.closest("select") && press());
on("keydown", (event) => event.key === " " && event.target.matches("button, summary") && press());
on("pointerup", () => releaseIn(CLICK_DELAY_MS));
for (const type of ["click", "keyup", "pointercancel", "contextmenu"]) on(type, () => releaseIn(0));

// On a touch screen :active comes late, once the browser is sure that the finger is not scrolling.
on("pointerdown", ({ button, target }) => button === 0 && target.closest("button:enabled")?.classList.add("pressed"));
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  on(type, () => document.querySelectorAll("button.pressed").forEach((each) => each.classList.remove("pressed")));
}

export function betweenPresses(work) {
  if (pressed) waiting.push(work);
  else run(work);
}
