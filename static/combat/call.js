// "You're up" and "Answer now", on every page. The page's own stream brings the call, and a page with none opens one.
import { callInTitle } from "../js/title.js";
import { keepConnected } from "../live/connection.js";
import { betweenPresses } from "../live/presses.js";

const HIDDEN_POLL_MS = 5000;
const call = document.getElementById("call");
let shown = "";

function show(html) {
  if (html === shown) return;
  call.innerHTML = shown = html;
  callInTitle("call", call.querySelector("[data-title]")?.dataset.title);
}

// A hidden tab has no stream, and its title is all that the user can see of it.
async function ask() {
  const address = `${call.dataset.now}?${new URLSearchParams({ site: call.dataset.liveSite })}`;
  const response = await fetch(address, { redirect: "manual" }).catch(() => null); // offline: the next try may do
  if (response?.ok && document.hidden) show(await response.text());
}

document.addEventListener("live:site", ({ detail: { regions } }) => {
  if ("call" in regions) betweenPresses(() => show(regions.call));
});
setInterval(() => document.hidden && ask(), HIDDEN_POLL_MS);

if (!document.querySelector("[data-live-url]")) keepConnected({ url: call.dataset.stream, stays: true });
