// A pad comes with the odds against one target. When another is picked, this asks for the odds against that one.

const latest = new WeakMap();

function show(pad, odds) {
  for (const slot of pad.querySelectorAll("[data-odds]")) slot.innerHTML = odds[slot.dataset.odds] ?? "";
}

async function follow(pad) {
  const aim = pad.querySelector(".aim :checked")?.value;
  if (!aim || aim === pad.dataset.oddsOn) return;
  pad.dataset.oddsOn = aim;
  show(pad, {});
  const request = fetch(`${pad.dataset.oddsUrl}?${new URLSearchParams({ aim })}`);
  latest.set(pad, request);
  const odds = await (await request).json();
  if (latest.get(pad) === request && pad.dataset.oddsOn === aim) show(pad, odds);
}

function followAll() {
  // With no answer the buttons simply show no odds, and the page says by itself that it is offline.
  for (const pad of document.querySelectorAll(".pad[data-odds-url]")) follow(pad).catch(() => {});
}

for (const type of ["change", "live:update"]) document.addEventListener(type, followAll);
