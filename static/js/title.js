// Puts what the user is wanted for in front of the tab's title, unless they have switched that off in a fight's menu.

const plain = document.title;
const calls = new Map();

function isWanted() {
  const box = document.querySelector('[data-preference="title"]');
  try {
    return box ? box.checked : localStorage.getItem("fight-title") !== "off";
  } catch {
    return true; // storage is blocked
  }
}

/** Each `source` has one call at most, and takes it back with an empty one. */
export function callInTitle(source, text) {
  calls.set(source, text);
  const call = [...calls.values()].find(Boolean);
  document.title = call && isWanted() ? `▶ ${call} · ${plain}` : plain;
}
