// The drawings that the server makes. Each is fetched once, when a cue first names it.

const images = new Map();

/** `owner` keeps two fighters with one look from sharing an element. A drawing that failed is asked for again. */
export function drawing(src, owner = "") {
  const key = `${owner} ${src}`;
  if (!images.has(key)) {
    const image = Object.assign(new Image(), { src, alt: "", draggable: false });
    const loaded = new Promise((resolve) => {
      image.onload = () => resolve(true);
      image.onerror = () => resolve(!images.delete(key));
    });
    images.set(key, { image, loaded });
  }
  return images.get(key);
}

/** A TV stays on all evening, so it lets go of those who have left. */
export function forget(owner) {
  for (const key of images.keys()) if (key.startsWith(`${owner} `)) images.delete(key);
}

export const isReady = (image) => image.complete && image.naturalWidth > 0;
export const isBroken = (image) => image.complete && !image.naturalWidth;

/** The stage's font size is 100 of the units in which figures are drawn. */
export const length = (units) => `${units / 100}em`;

/** Lays a drawing out so that its origin is its parent's corner. */
export function fit({ style }, [left, top, width, height]) {
  Object.assign(style, { left: length(left), top: length(top), width: length(width), height: length(height) });
}

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
