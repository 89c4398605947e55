// The dialog that follows a portrait's upload. The server keeps only the square, so a new crop sends the file again.

let chosen;

document.addEventListener("change", ({ target }) => {
  if (target.id !== "picture" || !target.files.length) return;
  chosen = new DataTransfer();
  chosen.items.add(target.files[0]);
}, true);

document.addEventListener("htmx:load", async ({ target: dialog }) => {
  if (dialog.id !== "crop") return;
  const canvas = dialog.querySelector("canvas");
  const form = dialog.querySelector("form");
  const { picture, size, across, down } = form.elements;
  const bytes = Uint8Array.from(atob(canvas.dataset.webp), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes], { type: "image/webp" }));
  const { width, height } = image;
  const side = () => Math.min(width, height) * size.valueAsNumber;
  const pen = Object.assign(canvas, { width, height }).getContext("2d");

  function draw() {
    const square = [(width - side()) * across.valueAsNumber, (height - side()) * down.valueAsNumber, side(), side()];
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = "#8a8794"; // shows through a transparent picture, whether its figure is dark or light
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.rect(...square);
    pen.fillStyle = "#000a";
    pen.fill("evenodd");
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 3 }).strokeRect(...square);
  }

  function slide(slider, distance, spare) {
    if (spare > 0) slider.valueAsNumber += (distance * width) / canvas.clientWidth / spare;
  }

  let last;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    slide(across, event.clientX - last.clientX, width - side());
    slide(down, event.clientY - last.clientY, height - side());
    last = event;
    draw();
  });
  form.addEventListener("input", draw);
  dialog.addEventListener("close", () => location.reload()); // to show the portrait as it was first saved

  picture.files = chosen.files;
  draw();
  dialog.showModal();
});
