// What stage.py puts into a page to measure it.

window.expectUpdate = () => {
  window.updated = new Promise((resolve) => addEventListener("live:update", () => resolve(), { once: true }));
};

window.stageAtRest = () =>
  new Promise((resolve) => {
    const stage = document.getElementById("stage");
    const check = () => stage.hasAttribute("data-playing") || resolve();
    new MutationObserver(check).observe(stage, { attributes: true });
    check();
  });

/** A new pad ignores taps for a moment, on purpose: see static/combat/steady.js. */
window.padTakesTaps = async () => {
  const isHeld = () => [...document.querySelectorAll(".pad")].some(({ style }) => style.pointerEvents);
  while (isHeld()) await new Promise(requestAnimationFrame);
};

/** Marks each frame in the trace: "playing" while `isPlaying()`, and otherwise "idle". */
window.markFrames = (isPlaying) => {
  requestAnimationFrame(function markFrame() {
    console.timeStamp(isPlaying() ? "playing" : "idle");
    requestAnimationFrame(markFrame);
  });
};

/** The least that a moving picture costs: one plain layer, the size of the stage, sliding in an empty page. */
window.slideAnEmptyLayer = ({ width, height }) => {
  const layer = document.body.appendChild(document.createElement("div"));
  Object.assign(layer.style, { position: "fixed", inset: 0, width: `${width}px`, height: `${height}px`, background: "purple" });
  layer.animate({ translate: ["-20px", "20px"] }, { duration: 500, direction: "alternate", iterations: Infinity });
};

/** Sets `pressed` to the milliseconds from the next touch until a frame in which the button looks different is drawn. */
window.timePress = (button) => {
  const look = () => ["translate", "backgroundColor", "boxShadow", "filter"].map((name) => getComputedStyle(button)[name]).join();
  const before = look();
  window.pressed = new Promise((resolve) => {
    addEventListener("pointerdown", ({ timeStamp }) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp); // a message waits until the frame is painted
      requestAnimationFrame(function check() {
        if (look() !== before || performance.now() - timeStamp > 1000) port2.postMessage(null);
        else requestAnimationFrame(check);
      });
    }, { once: true, capture: true });
  });
};
