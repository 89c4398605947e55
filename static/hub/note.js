// A note's tasks, which are saved as they are ticked, and the buttons above its text box.
const note = document.querySelector("[data-tick]");

note?.addEventListener("change", ({ target: box }) => {
  const values = { seen: note.dataset.seen, line: box.dataset.line, done: box.checked };
  const undoIfRefused = ({ detail }) => {
    if (detail.xhr.status !== 200) box.checked = !values.done;
  };
  box.addEventListener("htmx:afterRequest", undoIfRefused, { once: true });
  // The history and the form that deletes name the latest version, so they are drawn again.
  const request = { source: box, values, target: "#note-history", select: "#note-history > *", swap: "innerHTML" };
  window.htmx.ajax("POST", note.dataset.tick, request).catch(() => {}); // site.js has said that the server is out of reach
});

// <button data-before="…"> writes that before the selection, or with data-whole-lines before its first line.
// With data-after too, the two go on lines of their own, above and below.
for (const button of document.querySelectorAll("[data-before]")) {
  button.addEventListener("click", () => {
    const field = document.getElementById("id_body");
    const { before: opening, after: closing, wholeLines } = button.dataset;
    const [before, after] = closing ? [`${opening}\n`, `\n${closing}`] : [opening, ""];
    let { selectionStart: start, selectionEnd: end } = field;
    if (wholeLines !== undefined) {
      start = field.value.slice(0, start).lastIndexOf("\n") + 1;
      end = `${field.value}\n`.indexOf("\n", end);
    }
    field.focus();
    field.setRangeText(before + field.value.slice(start, end) + after, start, end);
    field.setSelectionRange(end + before.length, end + before.length);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
