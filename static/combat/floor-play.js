// Ties the map to the pad in view and to the choice that is open in the drawer. The server has drawn what is possible.
import { on, pane, placesOf, pointAt, say, show } from "./floor-map.js";
import { tools } from "./floor-tools.js";

const drawer = document.getElementById("drawer");
const inHand = () => drawer?.querySelector(".in-hand");
const padInView = () => [...document.querySelectorAll(".pad")].find((pad) => pad.offsetParent);
const radio = (form, name, value) => [...form.querySelectorAll(`[name="${name}"]:enabled`)].find((each) => each.value === value);
const words = (text = "") => text.split(" ");
let considered; // the choice under the mouse, or with the focus
let framed;
let wasInHand = false;

function aimOf(form, marks) {
  const options = [...(form?.querySelectorAll('[name="aim"], [name="on"]') ?? [])];
  const chosen = options.find((option) => option.checked)?.value;
  if (options.length) return marks.find((mark) => mark.dataset.target === chosen);
  const open = marks.filter((mark) => !mark.matches(".barred"));
  return open.length === 1 ? open[0] : null;
}

export function showChoices() {
  const [pad, hand] = [padInView(), inHand()];
  const layer = document.getElementById("floor-in-hand");
  layer.replaceChildren(...(hand?.querySelector("svg").cloneNode(true).children ?? []));
  for (const rest of pane.querySelectorAll("[data-fighter]")) {
    rest.toggleAttribute("hidden", Boolean(drawer?.open) || rest.dataset.fighter !== pad?.dataset.fighter);
  }
  const marks = [...pane.querySelectorAll(".mark")].filter((mark) => !mark.closest("[hidden]"));
  const aim = hand?.matches("[data-needs-a-hex]") ? null : aimOf(hand ? hand.closest("form") : pad, marks);
  for (const mark of marks) mark.classList.toggle("aimed", mark === aim);

  const ways = [...(aim?.querySelectorAll(".way") ?? [])];
  const taken = ways.find((way) => words(way.dataset.choices).includes(considered)) ?? ways[0];
  for (const way of pane.querySelectorAll(".mark .way")) way.classList.toggle("taken", way === taken);
  if (!hand) {
    for (const button of pad?.querySelectorAll(".move > [value]") ?? []) {
      button.classList.toggle("falls-short", words(aim?.dataset.misses).includes(button.value));
    }
  }
  frame(pad, aim);
  if (hand && !wasInHand && (hand.matches("[data-needs-a-hex]") || hand.querySelector('[name="to"]').value)) {
    document.getElementById("floor-cards").checked = false;
    pane.focus({ preventScroll: true });
  }
  wasInHand = Boolean(hand);
}

// When the question or the turn changes, bring those concerned into view. Otherwise leave the panning to the user.
function frame(pad, aim) {
  const [turn] = placesOf(".token.turn");
  const asked = pad?.matches(".asked") && document.getElementById(`token-${pad.dataset.fighter}`)?.dataset.hexes;
  const scene = [pad?.id, asked, turn, Boolean(tools())].join();
  if (scene === framed) return;
  framed = scene;
  show(...[asked, turn, aim?.dataset.hexes, ...placesOf(".token.own"), ...placesOf(".token:not(.out)")].filter(Boolean));
  if (asked) pointAt(asked);
  const hint = pane.querySelector("[data-fighter]:not([hidden]) .range")?.dataset.hint ?? "";
  const target = aim && (aim.matches(".barred") ? aim.dataset.says : `Target: ${aim.dataset.name}`);
  say(target ? `${target}. ${hint}` : hint || pane.getAttribute("aria-label"));
}

export function reframe() {
  framed = null;
  showChoices();
}

function pickInHand(hex, form) {
  const [mark] = on(hex, ".mark");
  const to = form.elements.to;
  if (on(hex, ".range").length) {
    const agreed = to.value === hex && inHand().dataset.end === hex;
    if (agreed) return form.querySelector(".drawer-foot button").click();
    to.value = hex;
    to.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (mark) {
    radio(form, "on", mark.dataset.target)?.click();
  } else if (!on(hex).length) {
    say("That hex is out of reach. Pick a lit one.");
  }
}

function pickAtRest(hex, pad) {
  const [[mark], [range]] = [on(hex, ".mark"), on(hex, ".range")];
  if (mark) {
    radio(pad, "aim", mark.dataset.target)?.click();
  } else if (range) {
    pad.addEventListener("formdata", ({ formData }) => formData.set("to", hex), { once: true });
    [...pad.querySelectorAll("[data-open]")].find((each) => each.dataset.open === range.dataset.choice).click();
  }
}

export function play(hex) {
  if (inHand()) pickInHand(hex, inHand().closest("form"));
  else if (padInView()) pickAtRest(hex, padInView());
}

// A hex that suited one target says nothing about the next.
drawer?.addEventListener("input", ({ target }) => target.name === "on" && inHand() && (target.form.elements.to.value = ""), true);
document.addEventListener("change", showChoices);
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const choice = target.closest(".move")?.querySelector("[value]").value;
    if (choice === considered) return;
    considered = choice;
    showChoices();
  });
}
