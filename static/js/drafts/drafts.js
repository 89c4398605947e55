// Keeps what is typed into a form with a long text until the server has accepted it. No form has to ask for this.
//
// A draft is {base, typed}: the fields as the server sent them, and those that were changed. It is put back only into a
// form with the same base. Otherwise the server has something newer, so the draft is shown beside it and its writer chooses.
import { changedFrom, fill, same, served, shown, textsIn } from "./fields.js";
import { submitIfInReach } from "./reach.js";
import { account, keys, ignoringErrors, read, remove, write } from "./storage.js";

const TEXTS = "textarea[name]:not([readonly]), :is([data-autosave], .dialog-form) [type=text][name]";
const ERRORS = "[aria-invalid=true], .errorlist, .notice[role=alert]";
const SENT = "draft sent";

const seen = new WeakSet();
const bases = new WeakMap(); // of the forms that have a draft: a redraw or a refusal changes what they seem to have begun from

/** Where the form's draft is stored, if it gets one. */
function keyOf(form) {
  if (!account || !form?.matches("form:is([method=post], [hx-post])") || form.querySelector("[type=password]")) return undefined;
  const text = form.querySelector(TEXTS);
  if (!text) return undefined;
  const { pathname, search } = new URL(form.getAttribute("action") ?? form.getAttribute("hx-post") ?? "", location.href);
  return JSON.stringify([pathname + search, form.getAttribute("id"), text.name]);
}

const trim = (text) => text.trim();
const formWith = (key) => [...document.forms].find((form) => keyOf(form) === key);

const hasNewText = (form) => textsIn(changedFrom(served(form), form), form).length > 0;

function keep(form, more = {}) {
  if (!bases.has(form)) bases.set(form, served(form));
  const base = bases.get(form);
  const typed = changedFrom(base, form);
  if (Object.keys(typed).length) write(keyOf(form), { base, typed, ...more });
  else remove(keyOf(form));
}

function addNotice(form, template, actions) {
  const notice = document.getElementById(template).content.firstElementChild.cloneNode(true);
  notice.addEventListener("click", ({ target }) => {
    const action = actions[target.closest("button")?.value];
    if (!action) return;
    notice.remove();
    action();
    form.querySelector(TEXTS).focus();
  });
  const heading = form.querySelector(":scope > header");
  if (heading) heading.after(notice);
  else form.prepend(notice);
  return notice;
}

function putBack(form, draft) {
  const changed = fill(form, draft.typed);
  for (const field of changed) field.closest("details")?.setAttribute("open", "");
  // It may have arrived though no answer came. Sent again as it was, it must count once.
  const once = form.querySelector("[name=once]");
  if (once && draft.once) {
    const fresh = once.value;
    once.value = draft.once;
    keep(form, { once: draft.once });
    form.addEventListener("input", () => (once.value = fresh), { once: true });
  }
  if (!form.matches("[data-autosave]")) addNotice(form, "draft-restored", { discard: () => fill(form, draft.base) });
}

function offer(form, key) {
  const { base, typed } = read(key);
  // A tick such as "GM only" comes along even if the form had it from the start.
  const ticks = Object.entries(base).filter(([, values]) => same(values, ["on"]));
  const use = () => {
    remove(key);
    fill(form, { ...Object.fromEntries(ticks), ...typed });
  };
  const notice = addNotice(form, "draft-offered", { use, discard: () => remove(key) });
  notice.querySelector("blockquote").textContent = textsIn(typed, form).join("\n\n");
}

function restore(form) {
  const key = keyOf(form);
  const draft = read(key);
  const now = served(form);
  const typedAlready = hasNewText(form); // on a slow phone, before this script arrived
  if (draft && !bases.has(form)) {
    const unsaved = Object.entries(draft.typed).filter(([name, values]) => !same(values.map(trim), now[name]?.map(trim)));
    remove(key);
    if (same(draft.base, now) && !typedAlready) putBack(form, draft);
    else if (textsIn(Object.fromEntries(unsaved), form).length) write(`${key} ${draft.at}`, draft); // clear of new typing
  }
  if (typedAlready) keep(form);
  for (const aside of keys()) if (aside.startsWith(`${key} `) && read(aside)) offer(form, aside);
}

function restoreNewForms() {
  for (const form of [...document.forms].filter(keyOf)) {
    // Left to itself, a browser puts old text into a new page, with no regard to what the server has by then.
    form.setAttribute("autocomplete", "off");
    if (!seen.has(form)) restore(form);
    seen.add(form);
  }
}

/** Replaces whatever the browser has put into the forms with their drafts. */
function startOver() {
  for (const form of [...document.forms].filter(keyOf)) {
    HTMLFormElement.prototype.reset.call(form);
    for (const notice of form.querySelectorAll(".draft-restored, .draft-offered")) notice.remove();
    if (seen.delete(form)) bases.delete(form);
  }
  restoreNewForms();
}

/** The server drew the form again with what was sent, so it still has the base that its draft began from. */
function carryOn(key) {
  const [form, draft] = [formWith(key), read(key)];
  if (form && draft) bases.set(form, draft.base);
}

const keepAsSent = (form) => keep(form, { once: form.querySelector("[name=once]")?.value });

// A plain form is accepted when its answer is a redirect with no error. Pages that ask to confirm may come between.
function followPlainPost(navigation) {
  const { key, from } = ignoringErrors(() => JSON.parse(sessionStorage.getItem(SENT))) ?? {};
  ignoringErrors(() => sessionStorage.removeItem(SENT));
  if (!account || from !== document.referrer || navigation?.type === "back_forward") return undefined;
  if (!navigation?.redirectCount) {
    carryOn(key);
    return key;
  }
  if (!document.querySelector("#toasts .error")) remove(key);
  return undefined;
}

function followHtmxPost(form, xhr, url) {
  const [key, sent] = [keyOf(form), shown(form)];
  keepAsSent(form);
  // This runs after htmx has swapped the answer in, and before it announces the new elements.
  xhr.addEventListener("loadend", () => {
    const answered = xhr.status >= 200 && xhr.status < 300 && xhr.responseURL === url; // and not by the sign-in page
    if (!answered || formWith(key)?.querySelector(ERRORS)) return carryOn(key);
    bases.delete(form);
    form.querySelector(".draft-restored")?.remove();
    if (form.isConnected && !same(shown(form), sent) && hasNewText(form)) keep(form);
    else remove(key);
  });
}

document.addEventListener("input", ({ target }) => keyOf(target.form) && keep(target.form));

const [navigation] = performance.getEntriesByType("navigation");
const awaitingConfirmation = followPlainPost(navigation);

if (["reload", "back_forward"].includes(navigation?.type)) startOver();
else restoreNewForms();
// WebKit empties these forms when Back takes their page out of its cache, some fields only after this event.
addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(startOver));
for (const change of ["htmx:load", "live:update"]) document.addEventListener(change, restoreNewForms);

addEventListener("submit", (event) => keyOf(event.target) && !event.target.matches("[hx-post]") && submitIfInReach(event), true);

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !form.matches("main [method=post]")) return;
  const key = keyOf(form) ?? awaitingConfirmation;
  if (keyOf(form)) keepAsSent(form);
  if (key) ignoringErrors(() => sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] })));
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "get" && keyOf(elt)) followHtmxPost(elt, xhr, new URL(requestConfig.path, location.href).href);
});
