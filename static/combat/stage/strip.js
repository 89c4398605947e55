// The side view on the fight page. Its script and its art are fetched once the page is usable, and only if it is wanted.
import { isOn, onPreference } from "../preferences.js";

const isShown = () => isOn("stage");
let stage;

async function unfold() {
  if (!isShown()) stage?.stop();
  else if (stage) stage.showMoment();
  else (stage = await import("./stage.js").catch(() => null))?.watch(isShown); // offline, the fight goes on without it
}

addEventListener("load", () => onPreference("stage", unfold));
