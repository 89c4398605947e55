// hx-swap="redraw": morph the answer into the page, so that focus, the caret and open panels stay,
// and then make every field that is not being edited show what the server has.
import { morph } from "../live/morph.js";

/** Forms with edits that the server has not seen. A redraw leaves their fields alone. */
export const edited = new Set();

/** Whether a field or an option shows something else than the server sent. */
export function isChanged(field) {
  if (field.matches("option")) return field.selected && !field.defaultSelected && field.index > 0;
  if (field.matches("[type=radio], [type=checkbox]")) return field.checked !== field.defaultChecked;
  return field.value.trim() !== field.defaultValue.replaceAll("\r\n", "\n").trim();
}

function showSaved(field) {
  if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.defaultChecked;
  else if (field.matches("select")) field.selectedIndex = field.querySelector("[selected]")?.index ?? 0;
  else if (field.form.hasAttribute("data-autosave") && isChanged(field)) field.value = field.defaultValue;
}

window.htmx.defineExtension("redraw", {
  isInlineSwap: (style) => style === "redraw",
  handleSwap(style, target, fragment) {
    if (style !== "redraw") return false;
    const isUnanswered = (form) => !form.matches(".htmx-request"); // to be asked before the morph takes the class away
    // An edit is checked against the text that it began from, which moves on only with that form's own save.
    const began = [...edited].filter(isUnanswered).flatMap(({ elements: { was } }) => (was ? [[was, was.value]] : []));
    const held = [...target.querySelectorAll("[data-unsaved]")].filter(isUnanswered);
    for (const form of held) form.setAttribute("hx-preserve", "");

    morph(target, fragment.firstElementChild.outerHTML);

    for (const form of held) form.removeAttribute("hx-preserve");
    for (const [was, value] of began) was.value = value;
    for (const field of target.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea")) {
      if (field.form && !edited.has(field.form) && !held.includes(field.form)) showSaved(field);
    }
    return [target];
  },
});
