// card/card.js keeps text that Python has not yet received in sessionStorage. Between page visits
// such a draft moves to the store: it then survives closing the tab, and in an LMS it stays with
// its author and not with the browser.

/** @import { Store } from "./store.js" */

const ITEM_PREFIX = "reglab-draft-1 ";
export const DRAFT_PREFIX = "draft:";

/** @type {Map<string, string>} The drafts that `restoreDrafts` copied, by card key. */
const restoredDrafts = new Map();

/** Remove all drafts from sessionStorage, and return them by card key. */
export function takeDrafts() {
  /** @type {Map<string, string>} */
  const drafts = new Map();
  try {
    for (const [name, text] of Object.entries(sessionStorage)) {
      if (!name.startsWith(ITEM_PREFIX)) continue;
      drafts.set(name.slice(ITEM_PREFIX.length), text);
      sessionStorage.removeItem(name);
    }
  } catch {} // sessionStorage is blocked, so it holds no drafts
  return drafts;
}

/** @param {Store} store */
export function storeDrafts(store) {
  for (const [key, text] of takeDrafts()) {
    if (text !== restoredDrafts.get(key)) store.set(DRAFT_PREFIX + key, { text });
  }
}

/** @param {Store} store */
export function restoreDrafts(store) {
  try {
    for (const [storeKey, { text }] of store.states) {
      if (!storeKey.startsWith(DRAFT_PREFIX) || typeof text !== "string") continue;
      const key = storeKey.slice(DRAFT_PREFIX.length);
      if (sessionStorage.getItem(ITEM_PREFIX + key) !== null) continue;
      sessionStorage.setItem(ITEM_PREFIX + key, text);
      restoredDrafts.set(key, text);
    }
  } catch {} // sessionStorage is blocked; the drafts remain in the store
}
