// The GM's console: errors in its drawers, its menu, and looking through a player's eyes.
import { toast } from "../js/toasts.js";

const drawer = document.getElementById("drawer");

// A form that came back with errors has its ticks as attributes, which morphing in the blank form would take away.
drawer.addEventListener("htmx:beforeSwap", ({ target }) => {
  for (const tick of target.querySelectorAll("[data-fresh] [checked]")) {
    const { checked } = tick;
    tick.defaultChecked = false;
    tick.checked = checked;
  }
});

drawer.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig.verb === "get") return;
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
