// <a data-dialog> opens its form over the page. <button data-fill="id" value="…"> writes its value into a field.
const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

async function open(url) {
  body.replaceChildren();
  await window.htmx.ajax("GET", url, { source: body, target: body });
  if (body.firstElementChild && !dialog.open) dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  const filler = event.target.closest("[data-fill]");
  if (filler) {
    const field = document.getElementById(filler.dataset.fill);
    field.value = filler.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (dialog && event.target.closest("[data-dialog-close]")) {
    event.preventDefault();
    dialog.close();
  } else if (dialog && link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    open(link.href);
  }
});

body.addEventListener("htmx:afterSwap", () => body.querySelector("[aria-invalid=true]")?.focus());
body.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && dialog?.close());
