// Turns an element into new HTML by changing as little as it can. What the user has done to an element
// (typing, ticking, opening, scrolling, focusing) lives in the element, so keeping it keeps all that.

const REQUESTS = ["hx-get", "hx-post", "hx-put", "hx-patch", "hx-delete"];

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const idOf = (node) => (isElement(node) && node.getAttribute("id")) || ""; // a field named "id" hides form.id
const isFromServer = (node) => !(isElement(node) && node.hasAttribute("data-client-only"));

export function parse(html, context) {
  const template = document.createElement("template");
  if (!context.parentElement?.closest("svg")) {
    template.innerHTML = html;
  } else {
    template.innerHTML = `<svg>${html}</svg>`;
    template.content.replaceChildren(...template.content.firstChild.childNodes);
  }
  return template.content;
}

// Only nodes of one kind can become each other: a die roll typed in one field must not turn up in another.
function kindOf(node) {
  if (!isElement(node)) return node.nodeName;
  const id = idOf(node);
  const traits = ["name", "type"].map((name) => node.getAttribute(name));
  const requests = REQUESTS.map((name) => (id ? node.hasAttribute(name) : node.getAttribute(name)));
  const option = node.matches("option, [type=radio], [type=checkbox]") && node.value;
  return JSON.stringify([node.nodeName, id, traits, requests, option]);
}

// What tells one anonymous wrapper from the next: the ids, fields and panels inside it.
function landmarksOf(node) {
  if (!isElement(node) || idOf(node)) return [];
  const landmarks = node.querySelectorAll("[id], [name]:not([type=hidden]), summary");
  return [...landmarks].map((each) => idOf(each) || each.getAttribute("name") || each.textContent);
}

// For each wanted node, the present node that will become it, if there is one.
function pair(present, wanted, unclaimed) {
  const describe = (node) => ({ node, kind: kindOf(node), landmarks: landmarksOf(node) });
  const free = new Set(present.filter((node) => !idOf(node)).map(describe));
  const wants = wanted.map(describe);
  const pairs = new Map();

  for (const { node, kind } of wants) {
    const sameId = unclaimed.get(idOf(node));
    if (sameId && kindOf(sameId) === kind) {
      pairs.set(node, sameId);
      unclaimed.delete(idOf(node));
    }
  }
  const shareLandmark = (a, b) => a.landmarks.some((landmark) => b.landmarks.includes(landmark));
  const shareClass = (a, b) => isElement(a.node) && a.node.getAttribute("class") === b.node.getAttribute("class");
  for (const alike of [shareLandmark, shareClass, () => true]) {
    for (const want of wants.filter(({ node }) => !pairs.has(node))) {
      const match = [...free].find((have) => have.kind === want.kind && alike(have, want));
      if (match) pairs.set(want.node, match.node);
      free.delete(match);
    }
  }
  return pairs;
}

function copyAttributes(element, model) {
  const usersOwn = (name) => name === "style" || (name === "open" && element.matches("details, dialog"));
  for (const { name } of [...element.attributes]) {
    if (!model.hasAttribute(name) && !usersOwn(name)) element.removeAttribute(name);
  }
  for (const attribute of model.attributes) {
    if (element.getAttribute(attribute.name) !== attribute.value && !usersOwn(attribute.name)) {
      element.setAttributeNode(attribute.cloneNode());
    }
  }
}

function morphChildren(parent, model, unclaimed) {
  const wanted = [...model.childNodes];
  const present = [...parent.childNodes].filter(isFromServer);
  const pairs = pair(present, wanted, unclaimed);
  const kept = new Set(pairs.values());
  for (const child of present) if (!kept.has(child)) child.remove();

  let previous;
  for (const want of wanted) {
    const node = pairs.get(want) ?? document.importNode(want, want.nodeName === "TEMPLATE");
    let place = previous ? previous.nextSibling : parent.firstChild;
    while (place && !isFromServer(place)) place = place.nextSibling;
    previous = node;
    if (node !== place) {
      const canMove = parent.moveBefore && node.isConnected && parent.isConnected;
      parent[canMove ? "moveBefore" : "insertBefore"](node, place);
    }
    if (pairs.has(want)) morphNode(node, want, unclaimed);
    else if (isElement(node)) morphChildren(node, want, unclaimed);
  }
}

function morphNode(node, model, unclaimed) {
  if (!isElement(node)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
  } else if (!node.hasAttribute("hx-preserve")) {
    copyAttributes(node, model);
    morphChildren(node, model, unclaimed);
  }
}

// Reading a scroll position lays the page out, so only what has ever been scrolled is asked.
const everScrolled = new WeakSet();
addEventListener("scroll", ({ target }) => everScrolled.add(target), { capture: true, passive: true });

// Some of the user's state does not survive a move or a new default. Returns a function that puts it back.
function remember(region) {
  const elements = [region, ...region.querySelectorAll("*")];
  const focused = elements.find((element) => element === document.activeElement);
  const scrolled = elements
    .filter((each) => everScrolled.has(each))
    .map((each) => [each, each.scrollLeft, each.scrollTop])
    .filter(([, x, y]) => x || y);
  const ticked = elements.filter((each) => each.matches("input:checked") && !each.defaultChecked);
  const chosen = elements.filter((each) => each.matches("option:checked") && !isDefault(each));
  return () => {
    for (const input of ticked) input.checked = true;
    for (const option of chosen) option.selected = true;
    if (focused && focused !== document.activeElement) focused.focus({ preventScroll: true });
    for (const [element, left, top] of scrolled) {
      if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo({ left, top, behavior: "instant" });
    }
  };
}

function isDefault(option) {
  return option.defaultSelected || (option.index === 0 && !option.closest("select")?.querySelector("[selected]"));
}

/** `html` is the region's own element, or just its contents. */
export function morph(region, html) {
  const model = parse(html, region);
  const unclaimed = new Map([...region.querySelectorAll("[id]")].map((element) => [idOf(element), element]));
  const restore = remember(region);
  const root = model.firstElementChild;
  if (root && idOf(root) === idOf(region)) morphNode(region, root, unclaimed);
  else morphChildren(region, model, unclaimed);
  restore();
}
