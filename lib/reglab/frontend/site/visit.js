// View state that outlasts a reload and Back/Forward, but not a new navigation to the page.
//
// All history entries of one visit carry the same `history.state.visitId`. The state itself is in
// sessionStorage, because browsers limit how often the history may be written.

const visitId = history.state?.visitId ?? `${Date.now()}-${Math.random()}`;
let isRevisitedEntry = false;

function markEntry() {
  isRevisitedEntry = Boolean(history.state?.visitId);
  if (!isRevisitedEntry) history.replaceState({ visitId }, "");
}

markEntry();
addEventListener("popstate", markEntry); // also fires for a fragment link, before `hashchange`

/** Whether the current history entry was reached by reload, Back or Forward. */
export const isRevisit = () => isRevisitedEntry;

/** @param {string} name */
const getStorageKey = (name) => `reglab-view-1 ${visitId} ${name}`;

/**
 * @param {string} name
 * @returns {any} The saved value, or null.
 */
export function loadViewState(name) {
  try {
    return JSON.parse(sessionStorage.getItem(getStorageKey(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function saveViewState(name, value) {
  try {
    sessionStorage.setItem(getStorageKey(name), JSON.stringify(value));
  } catch {} // storage is blocked or full: a reload then restores only what the URL holds
}
