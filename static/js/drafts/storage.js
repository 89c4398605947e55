// Drafts in localStorage. They belong to one account: signing out, or a page of another account, removes them all.

const PREFIX = "draft ";
const LAST_ACCOUNT = "last account";
const LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

export const account = document.body.dataset.account;

/** Storage can be blocked or full. Forms then work without drafts. */
export function ignoringErrors(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const keys = () =>
  ignoringErrors(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length))) ?? [];

export const remove = (key) => ignoringErrors(() => localStorage.removeItem(PREFIX + key));

export function read(key) {
  const draft = ignoringErrors(() => JSON.parse(localStorage.getItem(PREFIX + key)));
  return draft?.account === account && Date.now() - draft.at < LIFETIME_MS ? draft : undefined;
}

export function write(key, draft) {
  ignoringErrors(() => localStorage.setItem(PREFIX + key, JSON.stringify({ ...draft, account, at: Date.now() })));
}

function keepOnlyThoseOf(owner) {
  for (const key of keys()) if (!owner || !read(key)) remove(key);
  ignoringErrors(() => localStorage.setItem(LAST_ACCOUNT, owner));
}

// Back can bring a page out of the browser's cache, with all that was typed in it, after its account has left.
function askAgainIfAccountLeft() {
  if ((ignoringErrors(() => localStorage.getItem(LAST_ACCOUNT)) ?? account) === account) return;
  document.documentElement.style.visibility = "hidden";
  location.replace(location.pathname + location.search);
}

// A page with no account leaves the drafts, since whoever's session ran out may be about to sign in again.
if (account) {
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") askAgainIfAccountLeft();
  else keepOnlyThoseOf(account);
  addEventListener("pageshow", ({ persisted }) => persisted && askAgainIfAccountLeft());
}

document.addEventListener("submit", ({ target }) => target.matches("[data-sign-out]") && keepOnlyThoseOf(""));
