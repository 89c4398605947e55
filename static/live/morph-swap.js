// hx-ext="morph" hx-swap="morph", for a request that refreshes the form it stands in (hx-target="closest form").
// Each element of the reply is morphed into the one with its id in that form, so what is being typed stays.
import { morph } from "./morph.js";
import { betweenPresses } from "./presses.js";

const waiting = new WeakMap(); // by form: the reply that is held back while a finger is down

htmx.defineExtension("morph", {
  handleSwap(style, form, reply) {
    if (style !== "morph") return false;
    waiting.set(form, reply);
    betweenPresses(() => {
      if (waiting.get(form) !== reply || !form.isConnected) return;
      for (const fresh of reply.children) {
        const element = document.getElementById(fresh.getAttribute("id"));
        if (!form.contains(element)) continue;
        morph(element, fresh.outerHTML);
        htmx.process(element);
      }
    });
    return true;
  },
});

// hx-sync="this:replace" sends this before each new request, and a reply that is held back is then out of date too.
document.addEventListener("htmx:abort", ({ target }) => waiting.delete(target.closest("form")));
