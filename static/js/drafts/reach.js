// A plain form that cannot reach the server gives way to the browser's error page, which in Chrome also takes its place
// in the history. So it asks first whether the server is there, and stays if it is not.
import { toast } from "../toasts.js";

let reached = false;

// A laptop that has gone to sleep refuses nothing, so without a limit the button would seem dead for minutes.
const PATIENCE_MS = 15_000;

function serverAnswers() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  return fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: giveUp.signal }).then(({ ok }) => ok, () => false);
}

/** Takes a submit event before any other listener, and repeats it once the server has answered. */
export async function submitIfInReach(event) {
  const { target: form, submitter } = event;
  if (reached || !form.requestSubmit) return; // Safari has it from 16
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!(await serverAnswers())) return toast("Not saved: the server is out of reach. What you typed is kept. Try again.", "error");
  reached = true;
  form.requestSubmit(submitter);
  reached = false;
}
