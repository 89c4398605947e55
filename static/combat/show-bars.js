// Keeps the bars from telling of a blow before the stage has shown it. The page has the new numbers at once: they are
// only covered. The stage sets --blow-delay after the page has changed, when a bar may already have begun to move.

const TRAIL_LAG_MS = 800;
const box = document.querySelector(".show-box");
const numbers = new WeakMap();
const timers = new WeakMap();

function coverNumber(value, delay) {
  const [before, now] = [numbers.get(value), value.firstChild.textContent];
  numbers.set(value, now);
  if (!delay || !before || before === now) return;
  value.dataset.was = before;
  clearTimeout(timers.get(value));
  timers.set(value, setTimeout(() => delete value.dataset.was, delay));
}

function waitForBlow() {
  const delay = parseFloat(box.style.getPropertyValue("--blow-delay")) || 0;
  for (const card of box.querySelectorAll(".life-card")) {
    const health = card.querySelector(".health .meter-value");
    if (health) coverNumber(health, delay);
    for (const { effect, currentTime } of card.getAnimations({ subtree: true })) {
      if (currentTime || effect.target.closest(".life-pools > *")) continue; // AP and Ki are spent before the blow
      effect.updateTiming({ delay: delay + TRAIL_LAG_MS * effect.target.matches(".bar-trail") });
    }
  }
}

new MutationObserver(waitForBlow).observe(document.getElementById("show"), { subtree: true, childList: true, characterData: true });
waitForBlow();
