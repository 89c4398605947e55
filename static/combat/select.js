// The character select. The form's fields hold all the state, and `draw` makes the page agree with them.
const form = document.getElementById("select");
const TEAM_COLOURS = 4;
const MOST_FIGURES = 3; // of one NPC's copies

const contenders = [...form.querySelectorAll("[data-contender]")].map((item) => ({
  name: item.dataset.contender,
  figureUrl: item.dataset.figure,
  side: item.querySelector(":scope > input"),
  tile: item.querySelector(".tile"),
  bench: item.querySelector("[data-bench]"),
  entrant: item.querySelector(".entrant"),
  count: item.querySelector("[type=number]"),
  description: item.querySelector("[data-summary]").textContent,
  figures: [],
}));

const membersOf = (side) => form.querySelector(`[data-members="${CSS.escape(side)}"]`);

// Only what has changed is touched: moving an element would take its focus, and play its entrance again.
function setChildren(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

function figuresOf(contender) {
  const copies = Math.min(Math.max(contender.count?.valueAsNumber || 1, 1), MOST_FIGURES);
  while (contender.figures.length < copies) {
    const figure = Object.assign(document.createElement("span"), { className: "line-up-figure" });
    figure.append(Object.assign(new Image(), { src: contender.figureUrl, alt: "" }));
    contender.figures.push(figure);
  }
  return contender.figures.slice(0, copies);
}

function drawContender({ side, tile, bench, entrant, count, description }) {
  const isIn = Boolean(membersOf(side.value));
  if (!isIn) {
    side.value = "";
    bench.append(entrant);
    if (count && !count.validity.valid) count.value = 1; // out of sight, it would stop the form with no message
  }
  tile.className = isIn ? `tile team-${((side.value - 1) % TEAM_COLOURS) + 1}` : "tile";
  tile.setAttribute("aria-pressed", isIn);
  tile.querySelector(".tile-side b").textContent = side.value;

  const changes = [];
  for (const control of entrant.querySelectorAll(".switch")) {
    const select = control.querySelector("select");
    const isChanged = select.selectedIndex > 0;
    control.classList.toggle("changed", isChanged);
    control.querySelector("b").textContent = isChanged ? control.dataset.changed : control.dataset.usual;
    if (isChanged) changes.push(select.selectedOptions[0].text);
  }
  entrant.querySelector("[data-summary]").textContent = changes.join(" · ") || description;
}

function drawBackdrop() {
  const id = form.elements.backdrop.value || form.elements.stage.value; // a map brings its own
  const layers = [...form.querySelectorAll(`.backdrop-picker .choice:has([value="${id}"]) img`)].map(({ src }) => src);
  form.querySelector(".line-up-backdrop").style.backgroundImage = layers.reverse().map((url) => `url("${url}")`).join();
}

function draw() {
  contenders.forEach(drawContender);
  for (const group of form.querySelectorAll("[data-figures]")) {
    const members = contenders.filter(({ side }) => side.value === group.dataset.figures);
    setChildren(group, members.flatMap(figuresOf));
    setChildren(membersOf(group.dataset.figures), members.map(({ entrant }) => entrant));
  }
  drawBackdrop();
}

// To the side that they are already on means out of the fight.
function send(contender, side) {
  const joins = contender.side.value !== side;
  contender.side.value = joins ? side : "";
  form.querySelector("[data-announcer]").textContent = `${contender.name} ${joins ? `joins side ${side}` : "is out"}.`;
  draw();
}

function stepFor(key) {
  const columns = contenders.filter(({ tile }) => tile.parentElement.offsetTop === contenders[0].tile.parentElement.offsetTop);
  return { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns.length, ArrowDown: columns.length }[key];
}

contenders.forEach((contender, index) => {
  contender.tile.addEventListener("click", () => send(contender, form.elements.picking.value));
  contender.tile.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (membersOf(event.key)) send(contender, event.key);
    else if (stepFor(event.key)) contenders[index + stepFor(event.key)]?.tile.focus();
    else return;
    event.preventDefault();
  });
});

// The folds are at the foot of the screen, so what they hold would open out of sight.
for (const fold of form.querySelectorAll(".select-options > details")) {
  fold.firstElementChild.addEventListener("click", () => {
    requestAnimationFrame(() => fold.open && fold.scrollIntoView({ block: "nearest" }));
  });
}

form.addEventListener("input", draw);
addEventListener("pageshow", draw); // after Back, the browser has restored the fields by now
draw();
