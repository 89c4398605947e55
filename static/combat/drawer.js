// The drawer holds one form at a time, outside every pushed region. Anything swapped into #drawer opens it, and a
// form that the server accepts closes it. A form with data-pad belongs to one question, and goes when that does.
import { morph } from "../live/morph.js";
import { betweenPresses } from "../live/presses.js";
import { toast } from "../js/toasts.js";

const drawer = document.getElementById("drawer");
let latest;

function open() {
  if (!drawer.open) drawer.show();
}

function close() {
  latest = null;
  drawer.close();
  drawer.replaceChildren();
}

async function preview(form, choice) {
  const query = new URLSearchParams(new FormData(form));
  if (choice) query.set("choice", choice);
  const request = (latest = fetch(`${form.dataset.choiceUrl}?${query}`, { headers: { "HX-Request": "true" } }));
  const response = await request;
  const html = await response.text();
  if (!response.ok || response.redirected) return toast("The fight has moved on since that tap.", "warning");
  betweenPresses(() => {
    if (request !== latest) return;
    if (choice) drawer.replaceChildren();
    morph(drawer, html);
    htmx.process(drawer);
    open();
  });
}

const unreachable = () => toast("The server is out of reach. Check your connection and try again.", "error");

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) preview(opener.form, opener.dataset.open).catch(unreachable);
  if (target.closest("[data-close]")) close();
});

drawer.addEventListener("input", ({ target: { form } }) => {
  if (form.dataset.choiceUrl) preview(form).catch(unreachable);
});
drawer.addEventListener("htmx:afterSwap", open);
drawer.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.open && close());

document.addEventListener("live:update", () => {
  const form = drawer.querySelector("[data-pad]");
  if (!form) return;
  if (document.getElementById(form.dataset.pad)) preview(form).catch(unreachable);
  else close();
});
