// No button changes its meaning under a pointer: one that an update has just put there takes no click for a moment.

const UNDER_A_MOUSE_MS = 1000;
const NEW_PAD_MS = 350; // a finger is not seen until it lands, so the whole pad waits

const cabinet = document.getElementById("cabinet");
const padInView = () => [...cabinet.querySelectorAll(".pad")].find((pad) => pad.offsetParent);
let mouse;
let meant;
let lastPad = padInView();

function isUnderMouse(control) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return mouse.x > left && mouse.x < right && mouse.y > top && mouse.y < bottom;
}

// By their boxes, since `elementFromPoint` passes over those that are being held.
const underMouse = () => (mouse ? [...cabinet.querySelectorAll(":is(.pads, .console) :is(button, summary)")].filter(isUnderMouse) : []);

const meaningOf = (control) => [control.form?.dataset.fighter, control.value, control.value ? "" : control.textContent].join();

function hold(element, ms) {
  element.style.pointerEvents = "none";
  setTimeout(() => (element.style.pointerEvents = ""), ms);
}

function holdWhatIsNew() {
  const [pad, controls] = [padInView(), underMouse()];
  if (pad && pad !== lastPad) hold(pad, NEW_PAD_MS);
  for (const control of controls) if (!meant.includes(meaningOf(control))) hold(control, UNDER_A_MOUSE_MS);
  [lastPad, meant] = [pad, controls.map(meaningOf)];
}

cabinet.addEventListener("pointermove", ({ pointerType, x, y }) => {
  mouse = pointerType === "mouse" ? { x, y } : null;
  meant = underMouse().map(meaningOf);
});
cabinet.addEventListener("pointerleave", () => (mouse = null));
cabinet.addEventListener("change", ({ target }) => (target.closest(".step-in") ? holdWhatIsNew() : (lastPad = padInView())));
document.addEventListener("live:update", () => queueMicrotask(holdWhatIsNew)); // once the pad in view has been chosen
