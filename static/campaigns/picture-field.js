// Pasting, dropping and cropping for each PictureField. The file is drawn on a canvas, as the policy allows no blob: address.

const PREVIEW_SIDE = 900;
const GRIP = 28; // how near to an edge, in pixels, a finger takes hold of it
const previews = new WeakMap(); // by field

const fileInput = (field) => field.querySelector("[type=file]");
const sliders = (field) => [...field.querySelectorAll("[type=range]")]; // left, top, right, bottom
const trims = (field) => sliders(field).map((slider) => slider.valueAsNumber);
const opposite = (edge) => (edge + 2) % 4;

function draw(field) {
  const canvas = field.querySelector("canvas");
  const { width, height } = canvas;
  const [left, top, right, bottom] = trims(field).map((percent, edge) => (percent / 100) * (edge % 2 ? height : width));
  const frame = [left, top, width - left - right, height - top - bottom];
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#8a8794"; // shows through a transparent picture, whether its figure is dark or light
  pen.fillRect(0, 0, width, height);
  pen.drawImage(previews.get(field), 0, 0, width, height);
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.rect(...frame);
  pen.fillStyle = "#000a";
  pen.fill("evenodd");
  Object.assign(pen, { strokeStyle: "#fff", fillStyle: "#ffd23f", lineWidth: 4 }).strokeRect(...frame);
  for (const x of [left, width - right]) for (const y of [top, height - bottom]) pen.fillRect(x - 16, y - 16, 32, 32);
}

async function preview(field) {
  const input = fileInput(field);
  const [file] = input.files;
  const tooLarge = file?.size > field.dataset.mostMegabytes * 2 ** 20;
  field.querySelector(".picture-problem").textContent = tooLarge ? field.dataset.tooLarge : "";
  if (tooLarge) input.value = "";
  for (const slider of sliders(field)) slider.value = 0;
  // What the browser cannot draw is sent as it is, and the server says what is wrong with it.
  const image = file && !tooLarge && (await createImageBitmap(file).catch(() => null));
  field.querySelector(".picture-crop").hidden = !image;
  if (!image) return;
  const scale = PREVIEW_SIDE / Math.max(image.width, image.height);
  Object.assign(field.querySelector("canvas"), { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  previews.set(field, image);
  draw(field);
}

function setTrim(field, edge, percent) {
  const slider = sliders(field)[edge];
  slider.value = Math.min(percent, slider.max - trims(field)[opposite(edge)]);
}

// A drag that begins near an edge or a corner moves that, and any other moves the whole frame.
function drag(field, canvas, start) {
  const box = canvas.getBoundingClientRect();
  const before = trims(field);
  const span = (edge) => (edge % 2 ? box.height : box.width) / 100;
  const inwards = ({ clientX: x, clientY: y }) => [x - box.left, y - box.top, box.right - x, box.bottom - y];
  const gaps = inwards(start).map((pixels, edge) => Math.abs(pixels - before[edge] * span(edge)));
  const held = [0, 1, 2, 3].filter((edge) => gaps[edge] < GRIP && gaps[edge] <= gaps[opposite(edge)]);
  canvas.setPointerCapture(start.pointerId);
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const moved = inwards(event).map((pixels, edge) => (pixels - inwards(start)[edge]) / span(edge));
    for (const edge of held) setTrim(field, edge, before[edge] + moved[edge]);
    if (!held.length) {
      sliders(field).forEach((slider, edge) => {
        slider.value = before[edge] + Math.max(-before[edge], Math.min(moved[edge], before[opposite(edge)]));
      });
    }
    draw(field);
  };
}

// A file that is pasted or dropped goes to the field that it landed in, or else to the nearest that is not put away.
function take(event, transfer) {
  const [file] = transfer?.files ?? [];
  if (!file || event.defaultPrevented) return;
  const all = [...document.querySelectorAll(".picture-field")];
  const near = event.target.closest?.(".picture-field") ?? event.target.closest?.("form")?.querySelector(".picture-field");
  const field = near ?? all.find((each) => each.offsetParent) ?? all[0];
  if (!field || (event.type === "paste" && event.target.matches?.("textarea, input:not([type=file])") && transfer.getData("text"))) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(file);
  fileInput(field).files = chosen.files;
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  fileInput(field).dispatchEvent(new Event("change", { bubbles: true }));
  if (!event.target.matches?.("textarea")) field.scrollIntoView({ block: "nearest" });
  field.dispatchEvent(new CustomEvent("picture-taken", { bubbles: true, detail: event.target }));
}

function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    if (event.target.matches?.(`.picture-field ${selector}`)) listener(event.target.closest(".picture-field"), event);
  });
}

on("change", "[type=file]", preview);
on("pointerdown", "canvas", (field, event) => drag(field, event.target, event));
on("input", "[type=range]", (field, { target }) => {
  setTrim(field, sliders(field).indexOf(target), target.valueAsNumber);
  draw(field);
});
document.addEventListener("paste", (event) => take(event, event.clipboardData));
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files") && document.querySelector(".picture-field")) event.preventDefault();
});
