const LINGER_MS = 5000;
const tray = document.getElementById("toasts");

// An error stays until it is dismissed or the next request begins.
function expire(element) {
  if (!element.matches(".error")) setTimeout(() => element.remove(), LINGER_MS);
}

// No z-index reaches above a modal dialog. A popover that opens after it does.
function raiseAboveDialogs() {
  if (!document.querySelector("dialog[open]") || !tray.showPopover) return; // Safari has popovers from 17
  tray.popover = "manual";
  tray.togglePopover(false);
  tray.showPopover();
}

/** Show a short message. `kind` is "info", "success", "warning" or "error". */
export function toast(text, kind = "info") {
  for (const shown of [...tray.children]) if (shown.querySelector("p").textContent === text) shown.remove();
  const element = document.getElementById("blank-toast").content.firstElementChild.cloneNode(true);
  element.classList.add(kind);
  element.querySelector("p").textContent = text;
  tray.append(element);
  raiseAboveDialogs();
  expire(element);
}

[...tray.children].forEach(expire);
tray.addEventListener("click", (event) => event.target.closest("button")?.closest(".toast").remove());
document.addEventListener("toast", (event) => toast(event.detail.text, event.detail.kind));
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") tray.querySelectorAll(".error").forEach((element) => element.remove());
});
