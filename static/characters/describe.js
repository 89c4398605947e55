// Counts the signature moves, and lets no more be ticked than there is room for.
const moves = document.getElementById("moves");
const boxes = [...moves.querySelectorAll("input:not([data-barred])")];
const most = Number(moves.dataset.most);

function count() {
  const picked = boxes.filter((box) => box.checked).length;
  for (const box of boxes) box.disabled = picked >= most && !box.checked;
  document.getElementById("picked-moves").textContent = `${picked} of ${most} moves`;
}

moves.addEventListener("change", count);
addEventListener("pageshow", count); // Back restores the ticks without an event
count();

// Back may fetch this page anew. It keeps the key that it was sent with, so that the same answers make no second fighter.
const { form } = moves;
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (cameBack && history.state?.once) form.elements.once.value = history.state.once;
form.addEventListener("submit", () => history.replaceState({ once: form.elements.once.value }, ""));
