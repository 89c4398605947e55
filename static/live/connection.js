// One stream, reopened for as long as the page is in view. It is read with fetch because
// EventSource cannot tell "you may not" from "the server is down".

const RETRY_MS = [250, 1000, 1000, 2000, 3000];
const POLL_MS = 1000;
const BUSY_MS = 5000;
const HIDDEN_POLL_MS = 3000;
const LEAVING_MS = 15000;
const MISSED_BEATS = 2.5;

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const [name, data] = block.split("\n");
      yield [name.slice("event: ".length), JSON.parse(data.slice("data: ".length))];
    }
  }
}

const nothing = () => {};

/** A page that `stays` is never sent elsewhere or reloaded: its stream just ends, and what is typed there is safe. */
export function keepConnected({ url, after, shown, watchful, stays, onUpdate = nothing, onState = nothing }) {
  const site = document.querySelector("[data-live-site]")?.dataset.liveSite;
  let attempt;
  let timer; // the watchdog while connected, the next try while not
  let failures = 0;
  let heartbeatMs = 5000;
  let leftAt = -Infinity;

  function disconnect() {
    clearTimeout(timer);
    attempt?.abort();
  }

  function reconnectIn(delay) {
    disconnect();
    timer = setTimeout(connect, delay);
  }

  function lost(state = "offline") {
    onState(state);
    reconnectIn(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  // Firefox and WebKit cut the stream as soon as the page is being left, and WebKit refuses a new one until it has gone.
  // So one break alone does not mean offline, and nor do those just after a link or a form was used.
  const broken = () => lost(failures && performance.now() - leftAt > LEAVING_MS ? "offline" : "connecting");

  function noteLeaving({ type, target, defaultPrevented }) {
    if (!defaultPrevented && (type === "submit" || target.closest("a[href]:not([href^='#'])"))) leftAt = performance.now();
  }

  function turnedAway(reason) {
    onState("offline", reason);
    reconnectIn(BUSY_MS);
  }

  function watch() {
    clearTimeout(timer);
    timer = setTimeout(lost, heartbeatMs * MISSED_BEATS);
  }

  function pause() {
    disconnect();
    onState("paused");
  }

  // Browsers allow six connections to a host, so a hidden tab closes its stream. A `watchful` one polls instead.
  function pauseWhileHidden() {
    pause();
    if (watchful) timer = setTimeout(open, HIDDEN_POLL_MS);
  }

  function leave(destination) {
    disconnect();
    if (stays) return;
    if (destination) location.assign(destination);
    else location.reload();
  }

  async function follow(signal) {
    const address = new URL(url, location.href);
    if (after) address.searchParams.set("after", after);
    if (shown) address.searchParams.set("shown", shown);
    if (site !== undefined) address.searchParams.set("site", site);
    const response = await fetch(address, { signal, redirect: "manual", cache: "no-store" });
    if (response.type === "opaqueredirect" || response.status === 400) return leave(); // signed out, or out of date
    if (response.status === 403 || response.status === 404) return leave("/");
    if (!response.ok) return lost();

    let catchUp = true;
    for await (const [name, data] of events(response)) {
      if (signal.aborted) return;
      if (name === "leave") return leave(data.url);
      if (name === "reconnect") return reconnectIn(POLL_MS);
      if (name === "busy") return turnedAway(data.text);
      if (name === "heartbeat") heartbeatMs = data.every * 1000;
      if (name === "site") document.dispatchEvent(new CustomEvent("live:site", { detail: data }));
      if (name === "update") {
        after = data.after;
        shown = null;
        failures = 0;
        onUpdate(data, catchUp);
        onState("live");
        catchUp = false;
        if (document.hidden) return pauseWhileHidden();
      }
      watch();
    }
    if (!signal.aborted) broken();
  }

  function connect() {
    if (document.hidden) pauseWhileHidden();
    else open();
  }

  function open() {
    disconnect();
    attempt = new AbortController();
    const { signal } = attempt;
    watch();
    follow(signal).catch(() => signal.aborted || broken());
  }

  document.addEventListener("visibilitychange", connect);
  document.addEventListener("live:refresh", connect);
  for (const type of ["click", "submit"]) addEventListener(type, noteLeaving);
  addEventListener("online", connect);
  addEventListener("offline", () => lost());
  addEventListener("pagehide", pause);
  addEventListener("pageshow", (event) => event.persisted && connect());
  onState("connecting");
  connect();
}
