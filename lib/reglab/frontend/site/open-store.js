// Selects where this page's states are persisted.

import { BrowserStore } from "./browser-store.js";
import { restoreDrafts, takeDrafts } from "./drafts.js";
import { DETACHED_PARAMETER, markLmsLinks } from "./lms-links.js";
import { Store } from "./store.js";

const DETACHED =
  "Diese Seite hat keine Verbindung zur Lernplattform und speichert Ihre Antworten nicht. Öffnen " +
  "Sie den Kurs dort, oder sichern Sie Ihre Antworten als Datei.";

/** @returns {Promise<Store>} A store whose `states` are loaded. */
export async function openStore() {
  const frame = /** @type {{reglabStore?: Store} | null} */ (window.frameElement);
  const sessionStore = frame?.reglabStore;
  if (sessionStore || new URLSearchParams(location.search).has(DETACHED_PARAMETER)) {
    const store = sessionStore ?? Object.assign(new Store(), { problem: DETACHED });
    markLmsLinks();
    takeDrafts(); // those left in this tab may be another user's
    restoreDrafts(store);
    return store;
  }
  const store = new BrowserStore();
  await store.load();
  restoreDrafts(store);
  return store;
}
