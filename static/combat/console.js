// The GM's drawers stay as they are typed while the fight moves on. Only what is marked data-fresh follows it.
import { morph } from "../live/morph.js";
import { betweenPresses } from "../live/presses.js";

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

// Looking through a player's eyes, nothing is done for them. With its buttons off, a list needs its own tab stop.
function letListsScroll() {
  for (const list of document.querySelectorAll(".pad-moves, .not-now, .aim")) list.tabIndex = 0;
}

if (document.body.matches(".as-player")) {
  document.addEventListener("htmx:confirm", (event) => event.preventDefault());
  document.addEventListener("live:update", letListsScroll);
  letListsScroll();
}
