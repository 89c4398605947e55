// The look editor. After a move to another step, its tab has the focus and its first options are in view.
import "./redraw.js";

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") return;
  const tab = document.querySelector("#look-step [aria-current]");
  tab.focus({ preventScroll: true });
  tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;
  const step = document.getElementById("look-step");
  const top = step.getBoundingClientRect().top;
  if (top < Math.max(0, tab.parentElement.getBoundingClientRect().top)) step.scrollIntoView();
});

// The page catches up only with a change made elsewhere. htmx asks again when a request has waited behind a press.
document.getElementById("catch-up").addEventListener("htmx:confirm", (event) => {
  const [saved, preview] = ["saved-look", "preview"].map((id) => document.getElementById(id));
  if (saved.textContent === preview.getAttribute("src")) event.preventDefault();
});
