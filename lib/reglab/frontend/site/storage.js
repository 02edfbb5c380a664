// Gives the cards synchronous access to the student's work, and carries it to and from a file.
// open-store.js selects where it is persisted. A file holds {"reglab": 1, "states": {KEY: {…}}}.

import { DRAFT_PREFIX, storeDrafts, takeDrafts } from "./drafts.js";
import { button, note } from "./notes.js";
import { openStore } from "./open-store.js";
import { isSameState as same, isState as isObject, preserveDone } from "./store.js";

const VERSION = 1;
const LARGEST_FILE = 5e6; // far more than the answers to the whole course
const NOT_ERASED = "Ihre Antworten ließen sich nicht löschen. Versuchen Sie es später noch einmal.";

let store; // set by watchStorage, which the page awaits before it mounts a card
let isErased = false; // the page is reloading, and a late reply must not bring a state back
const changes = new EventTarget();

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const stateOf = (key) => store.states.get(key);
export const states = () => Object.fromEntries(store.states);

export function save(key, state) {
  if (isErased || same(state, stateOf(key))) return;
  const wasExported = !store.needsExport;
  store.set(key, state);
  store.set(DRAFT_PREFIX + key, undefined);
  if (wasExported) showStatus();
}

function showStatus() {
  note("storage", store.problem, button("Als Datei sichern", exportFile));
  if (store.notice) note("storage-notice", store.notice);
  store.notice = ""; // a notice is shown on one page only
}

// `listener(key)` hears of a state that another tab or a file has changed.
export function onChange(listener) {
  changes.addEventListener("change", ({ detail }) => listener(detail));
}

const announce = (key) => changes.dispatchEvent(new CustomEvent("change", { detail: key }));

function exportFile() {
  const text = JSON.stringify({ reglab: VERSION, states: states() }, null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "reglab-antworten.json";
  link.click();
  store.needsExport = false;
}

async function importFile(file) {
  const text = file.size > LARGEST_FILE ? "" : await file.text();
  const content = attempt(() => JSON.parse(text));
  if (content?.reglab > VERSION) {
    return "Diese Datei stammt von einer neueren Fassung des Kurses. Nichts wurde geändert.";
  }
  const given = content?.reglab === VERSION && isObject(content.states) && content.states;
  if (!given || !Object.values(given).every(isObject)) {
    return `„${file.name}“ ist keine Datei mit gesicherten Antworten. Nichts wurde geändert.`;
  }
  const keys = Object.keys(given);
  const differing = keys.filter((key) => stateOf(key) && !same(stateOf(key), given[key]));
  const question =
    `Einträge, bei denen hier etwas anderes steht als in der Datei: ${differing.length}.\n\n` +
    "OK ersetzt sie durch die der Datei. Abbrechen behält sie und liest nur die übrigen ein.";
  const kept = differing.length && !confirm(question) ? differing : [];
  for (const key of keys.filter((key) => !kept.includes(key))) {
    save(key, preserveDone(given[key], stateOf(key)));
    announce(key);
  }
  return `Eingelesene Einträge: ${keys.length - kept.length}.`;
}

function erase() {
  if (!confirm(`Alle Ihre Antworten und Ihren Fortschritt ${store.locationLabel} löschen?`)) return;
  store.erase().catch(() => note("erase", NOT_ERASED));
}

function reloadErased() {
  isErased = true;
  takeDrafts();
  location.reload();
}

export async function watchStorage(toolbar) {
  store = await openStore();
  const onClose = () => storeDrafts(store);
  store.listener = { onChange: announce, onErase: reloadErased, onStatus: showStatus, onClose };
  addEventListener("pagehide", onClose);
  showStatus();
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    note("import");
    if (picker.files[0]) note("import", await importFile(picker.files[0]));
    picker.value = "";
  });
  toolbar.append(
    button("Antworten als Datei sichern", exportFile),
    button("Antworten einlesen", () => picker.click()),
    button("Antworten löschen", erase),
    picker,
  );
}
