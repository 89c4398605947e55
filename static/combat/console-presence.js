// Tells the server that this page is open, for as long as its stream is live. See combat/services/presence.py.

const EVERY_MS = 10_000;
const form = document.getElementById("check-in");
const root = document.documentElement;
// Plain HTTP has no randomUUID.
const page = [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
let timer;

function send(gone) {
  const body = new URLSearchParams(new FormData(form));
  body.set("page", page);
  body.set("gone", gone);
  navigator.sendBeacon(form.action, body);
}

function follow(live) {
  if (live === Boolean(timer)) return;
  clearInterval(timer);
  timer = live && setInterval(() => send(false), EVERY_MS);
  if (root.dataset.live !== "offline") send(!live);
}

const followStream = () => follow(root.dataset.live === "live");
// A practice fight has no GM to tell.
if (form) {
  new MutationObserver(followStream).observe(root, { attributeFilter: ["data-live"] });
  followStream();
}
