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
