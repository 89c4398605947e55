// The live preview while the GM lines a picture up under the hexes. It places it as combat/floor/placement.py will.

const form = document.getElementById("placing");
if (form) {
  const { across, right, down } = form.elements;
  const scale = form.querySelector("[type=range]");
  const map = form.querySelector(".floor-map");
  const image = map.querySelector(".underlay image");
  const { width, height } = map.viewBox.baseVal;
  const hex = parseFloat(map.dataset.hex);

  function draw() {
    if ([across, right, down].some((input) => Number.isNaN(input.valueAsNumber)) || across.valueAsNumber <= 0) return;
    const box = { width: across.valueAsNumber * hex, height: 100 * height };
    box.x = (width - box.width) / 2 + right.valueAsNumber * hex;
    box.y = (height - box.height) / 2 + down.valueAsNumber * hex;
    for (const [name, value] of Object.entries({ ...box, preserveAspectRatio: "xMidYMid meet" })) image.setAttribute(name, value);
    scale.value = across.value;
  }

  scale.addEventListener("input", () => (across.value = scale.value));
  form.addEventListener("input", draw);
  map.addEventListener("pointerdown", (start) => {
    const [x, y, pixels] = [right.valueAsNumber || 0, down.valueAsNumber || 0, hex * map.getScreenCTM().a];
    map.setPointerCapture(start.pointerId);
    map.onpointermove = (event) => {
      if (!map.hasPointerCapture(event.pointerId)) return;
      right.value = (x + (event.clientX - start.clientX) / pixels).toFixed(2);
      down.value = (y + (event.clientY - start.clientY) / pixels).toFixed(2);
      draw();
    };
  });
  draw();
}
