// In a note's editor, a picture is sent at once and its name is written at the cursor. One that is pasted or dropped
// on the text itself skips the crop.

const fold = document.getElementById("insert-picture");
const file = fold.querySelector("[type=file]");
const text = file.form.elements.body;

fold.addEventListener("picture-taken", ({ detail: landedOn }) => {
  if (landedOn === text && file.files.length) fold.querySelector("button").click();
});
fold.addEventListener("picture-held", ({ detail: { name } }) => {
  text.setRangeText(`![[${name}]]`, text.selectionEnd, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
  file.value = "";
  file.dispatchEvent(new Event("change", { bubbles: true }));
  fold.open = false;
  text.focus();
});
