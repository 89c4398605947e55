// Offers names while a link is typed: after [[ or @ in a <textarea data-links>, and in the whole of an <input data-names>.
const { completion: url } = document.querySelector("[data-completion]").dataset;
const FIELDS = "textarea[data-links], input[data-names]";
const LINK = /(?:^|[^!])(\[\[([^[\]|#\n]{0,60}))$/; // ![[ begins a picture
const MENTION = /(?:^|[^\p{L}\p{N}_/.@])(@([^\s@[\]][^@[\]\n]{0,40})?)$/u;
const PAUSE_MS = 100;

const list = Object.assign(document.createElement("ul"), { id: "completions", className: "completions", hidden: true });
list.setAttribute("role", "listbox");
list.setAttribute("aria-label", "Names");
let offer = null; // the field, which name is chosen, and whether more has been typed since
let settled = null; // where a name was last taken or refused, so that typing on from it offers nothing
let timer, request;

function begunIn(field) {
  if (field.matches("input")) return { start: 0, end: field.value.length, typed: field.value, as: "name" };
  const end = field.selectionEnd;
  const before = field.value.slice(Math.max(0, end - 80), end);
  const link = LINK.exec(before);
  const [, whole, typed = ""] = link ?? MENTION.exec(before) ?? [];
  if (!whole) return null;
  const closed = link && field.value.startsWith("]]", end) ? 2 : 0;
  return { start: end - whole.length, end: end + closed, typed, as: link ? "link" : "mention" };
}

function close() {
  clearTimeout(timer);
  request?.abort();
  offer?.field.removeAttribute("aria-activedescendant");
  offer?.field.removeAttribute("aria-controls");
  [offer, list.hidden] = [null, true];
}

async function ask(field, begun) {
  request = new AbortController();
  const query = new URLSearchParams({ q: begun.typed, among: field.dataset.names ?? "" });
  try {
    const response = await fetch(`${url}?${query}`, { signal: request.signal, redirect: "error" });
    const options = response.ok ? (await response.text()).trim() : "";
    if (options && field === document.activeElement) show(field, options);
    else close();
  } catch (error) {
    if (error.name !== "AbortError") close(); // offline or signed out: typing the whole name works all the same
  }
}

function show(field, options) {
  offer = { field };
  list.innerHTML = options;
  field.parentElement.classList.add("completes");
  field.after(list);
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  list.hidden = false;
  const { left, top } = underCaret(field);
  list.style.top = `${field.offsetTop + top}px`;
  list.style.left = `${field.offsetLeft + Math.max(0, Math.min(left, field.offsetWidth - list.offsetWidth))}px`;
  choose(0);
  list.scrollIntoView({ block: "nearest" });
}

// A textarea does not say where its caret is, so its text is laid out again, unseen.
function underCaret(field) {
  if (field.matches("input")) return { left: 0, top: field.offsetHeight };
  const mirror = Object.assign(document.createElement("div"), { className: "caret-mirror" });
  const style = getComputedStyle(field);
  for (const name of ["fontFamily", "fontSize", "lineHeight", "letterSpacing", "paddingTop", "paddingLeft", "paddingRight"]) {
    mirror.style[name] = style[name];
  }
  mirror.style.width = `${field.clientWidth}px`;
  const caret = Object.assign(document.createElement("span"), { textContent: "|" });
  mirror.append(field.value.slice(0, begunIn(field)?.start), caret);
  field.after(mirror);
  const place = { left: caret.offsetLeft, top: Math.min(caret.offsetTop + caret.offsetHeight + 6 - field.scrollTop, field.offsetHeight) };
  mirror.remove();
  return place;
}

function choose(place) {
  offer.chosen = (place + list.children.length) % list.children.length;
  [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === offer.chosen));
  const item = list.children[offer.chosen];
  offer.field.setAttribute("aria-activedescendant", item.id);
  item.scrollIntoView({ block: "nearest" });
}

function take(item) {
  const { field } = offer;
  const begun = begunIn(field);
  if (begun) {
    const text = item.dataset[begun.as];
    const gap = text.startsWith("@") && !/^[\s.,;:!?]/.test(field.value.slice(begun.end)) ? " " : "";
    field.setRangeText(text + gap, begun.start, begun.end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    settled = { field, start: begun.start, text: field.value.slice(begun.start, field.selectionEnd) };
  }
  close();
}

const isSettled = (field, { start }) => settled?.field === field && settled.start === start && field.value.startsWith(settled.text, start);

document.addEventListener("input", ({ target: field }) => {
  if (!field.matches(FIELDS)) return;
  const begun = begunIn(field);
  if (!begun || (begun.as !== "name" && isSettled(field, begun))) return close();
  clearTimeout(timer);
  request?.abort();
  if (offer) offer.isStale = true;
  timer = setTimeout(ask, PAUSE_MS, field, begun);
});

document.addEventListener("keydown", (event) => {
  if (event.target !== offer?.field || event.isComposing) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(offer.chosen + (event.key === "ArrowDown" ? 1 : -1));
  else if ((event.key === "Enter" || event.key === "Tab") && !offer.isStale && !event.shiftKey) take(list.children[offer.chosen]);
  else if (event.key === "Escape") {
    const begun = begunIn(offer.field);
    settled = begun && { field: offer.field, start: begun.start, text: offer.field.value.slice(begun.start, begun.end) };
    close();
  } else {
    if (/^(Arrow|Home|End|Page|Enter)/.test(event.key)) close();
    return;
  }
  event.preventDefault();
});

list.addEventListener("click", ({ target }) => target.closest("li") && take(target.closest("li")));
list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus, and a phone its keyboard
document.addEventListener("focusout", ({ target }) => target.matches(FIELDS) && close());
document.addEventListener("click", ({ target }) => target === offer?.field && close());
