// This device's choices: <input type="checkbox" data-preference="title">.

const boxOf = (name) => document.querySelector(`[data-preference="${name}"]`);

for (const box of document.querySelectorAll("[data-preference]")) {
  const key = `fight-${box.dataset.preference}`;
  try {
    box.checked = localStorage.getItem(key) !== "off";
    box.addEventListener("change", () => localStorage.setItem(key, box.checked ? "on" : "off"));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

export const isOn = (name) => boxOf(name).checked;

/** Hides a preference that this device does not support. */
export function hidePreference(name) {
  boxOf(name).checked = false;
  boxOf(name).closest("label").hidden = true;
}

/** Calls `apply` now, and whenever the choice changes. */
export function onPreference(name, apply) {
  boxOf(name).addEventListener("change", apply);
  apply();
}
