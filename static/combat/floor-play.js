// Ties the map to the pad in view and to the choice that is open in the drawer. The server has drawn the legal moves.
import { elementsOn, pane, hexesOf, moveCursor, announce, panTo } from "./floor-map.js";
import { tools } from "./floor-tools.js";

const drawer = document.getElementById("drawer");
const openChoice = () => drawer?.querySelector(".in-hand");
const padInView = () => [...document.querySelectorAll(".pad")].find((pad) => pad.offsetParent);
const radio = (form, name, value) => [...form.querySelectorAll(`[name="${name}"]:enabled`)].find((each) => each.value === value);
const words = (text = "") => text.split(" ");
let hoveredChoice; // the choice under the mouse, or with the focus
let lastScene;
let wasOpen = false;

function aimOf(form, marks) {
  const options = [...(form?.querySelectorAll('[name="aim"], [name="on"]') ?? [])];
  const chosen = options.find((option) => option.checked)?.value;
  if (options.length) return marks.find((mark) => mark.dataset.target === chosen);
  const open = marks.filter((mark) => !mark.matches(".barred"));
  return open.length === 1 ? open[0] : null;
}

export function showChoices() {
  const [pad, choiceOpen] = [padInView(), openChoice()];
  const layer = document.getElementById("floor-in-hand");
  layer.replaceChildren(...(choiceOpen?.querySelector("svg").cloneNode(true).children ?? []));
  for (const rest of pane.querySelectorAll("[data-fighter]")) {
    rest.toggleAttribute("hidden", Boolean(drawer?.open) || rest.dataset.fighter !== pad?.dataset.fighter);
  }
  const marks = [...pane.querySelectorAll(".mark")].filter((mark) => !mark.closest("[hidden]"));
  const aim = choiceOpen?.matches("[data-needs-a-hex]") ? null : aimOf(choiceOpen ? choiceOpen.closest("form") : pad, marks);
  for (const mark of marks) mark.classList.toggle("aimed", mark === aim);

  const ways = [...(aim?.querySelectorAll(".way") ?? [])];
  const taken = ways.find((way) => words(way.dataset.choices).includes(hoveredChoice)) ?? ways[0];
  for (const way of pane.querySelectorAll(".mark .way")) way.classList.toggle("taken", way === taken);
  if (!choiceOpen) {
    for (const button of pad?.querySelectorAll(".move > [value]") ?? []) {
      button.classList.toggle("falls-short", words(aim?.dataset.misses).includes(button.value));
    }
  }
  panToScene(pad, aim);
  if (choiceOpen && !wasOpen && (choiceOpen.matches("[data-needs-a-hex]") || choiceOpen.querySelector('[name="to"]').value)) {
    document.getElementById("floor-cards").checked = false;
    pane.focus({ preventScroll: true });
  }
  wasOpen = Boolean(choiceOpen);
}

// When the question or the turn changes, bring those concerned into view. Otherwise leave the panning to the user.
function panToScene(pad, aim) {
  const [turn] = hexesOf(".token.turn");
  const asked = pad?.matches(".asked") && document.getElementById(`token-${pad.dataset.fighter}`)?.dataset.hexes;
  const scene = [pad?.id, asked, turn, Boolean(tools())].join();
  if (scene === lastScene) return;
  lastScene = scene;
  panTo(...[asked, turn, aim?.dataset.hexes, ...hexesOf(".token.own"), ...hexesOf(".token:not(.out)")].filter(Boolean));
  if (asked) moveCursor(asked);
  const hint = pane.querySelector("[data-fighter]:not([hidden]) .range")?.dataset.hint ?? "";
  const target = aim && (aim.matches(".barred") ? aim.dataset.says : `Target: ${aim.dataset.name}`);
  announce(target ? `${target}. ${hint}` : hint || pane.getAttribute("aria-label"));
}

export function panAgain() {
  lastScene = null;
  showChoices();
}

function pickForOpenChoice(hex, form) {
  const [mark] = elementsOn(hex, ".mark");
  const to = form.elements.to;
  if (elementsOn(hex, ".range").length) {
    const agreed = to.value === hex && openChoice().dataset.end === hex;
    if (agreed) return form.querySelector(".drawer-foot button").click();
    to.value = hex;
    to.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (mark) {
    radio(form, "on", mark.dataset.target)?.click();
  } else if (!elementsOn(hex).length) {
    announce("That hex is out of reach. Pick a lit one.");
  }
}

function pickForPad(hex, pad) {
  const [[mark], [range]] = [elementsOn(hex, ".mark"), elementsOn(hex, ".range")];
  if (mark) {
    radio(pad, "aim", mark.dataset.target)?.click();
  } else if (range) {
    pad.addEventListener("formdata", ({ formData }) => formData.set("to", hex), { once: true });
    [...pad.querySelectorAll("[data-open]")].find((each) => each.dataset.open === range.dataset.choice).click();
  }
}

export function pickHex(hex) {
  if (openChoice()) pickForOpenChoice(hex, openChoice().closest("form"));
  else if (padInView()) pickForPad(hex, padInView());
}

// Picking another target clears the picked hex.
drawer?.addEventListener("input", ({ target }) => target.name === "on" && openChoice() && (target.form.elements.to.value = ""), true);
document.addEventListener("change", showChoices);
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const choice = target.closest(".move")?.querySelector("[value]").value;
    if (choice === hoveredChoice) return;
    hoveredChoice = choice;
    showChoices();
  });
}
