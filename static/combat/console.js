// The GM's drawers stay as they are typed while the fight moves on. Only what is marked data-fresh follows it.
import { morph } from "../live/morph.js";
import { betweenPresses } from "../live/presses.js";
import { toast } from "../js/toasts.js";

const drawer = document.getElementById("drawer");
let latest;

async function follow(form) {
  const request = (latest = fetch(form.dataset.follows, { headers: { "HX-Request": "true" } }));
  const response = await request;
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  betweenPresses(() => {
    if (request !== latest) return;
    for (const part of form.querySelectorAll("[data-fresh]")) {
      const fresh = page.getElementById(part.id);
      // A form that came back with errors has its ticks as attributes, which the blank one would take away.
      for (const tick of part.querySelectorAll("[checked]")) {
        const { checked } = tick;
        tick.defaultChecked = false;
        tick.checked = checked;
      }
      if (fresh) morph(part, fresh.outerHTML);
    }
  });
}

document.addEventListener("live:update", ({ detail }) => {
  const form = drawer.querySelector("[data-follows]");
  // If it fails, the page is offline and says so.
  if (form && detail.regions.some(({ id }) => id === "fighters" || id === "console")) follow(form).catch(() => {});
});

drawer.addEventListener("htmx:afterSettle", () => {
  drawer.querySelector(".errorlist, [role=alert]")?.scrollIntoView({ block: "center" });
  drawer.querySelector("input[aria-invalid], select[aria-invalid]")?.focus({ preventScroll: true });
});

document.addEventListener("htmx:afterRequest", ({ target }) => target.closest("#gm-more")?.removeAttribute("open"));

// Through a player's eyes everything opens as it does for them, and nothing is sent.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb === "get" || !document.body.matches(".as-player")) return;
  event.preventDefault();
  toast("You are only looking. Go back to your console to act.", "warning");
});
