// Persists states in IndexedDB, which survives a host page's `localStorage.clear()`.
//
// IndexedDB is asynchronous, and a closing tab can abort its transaction. Each entry is therefore
// written to localStorage first, and an item there takes precedence on loading. That also imports
// the answers of sites that use localStorage alone. Both hold {"version": 1, "state": {…}}.

import { isSameState, isState, preserveDone, Store } from "./store.js";

/** @import { State } from "./store.js" */

const VERSION = 1;
const DATABASE_NAME = "reglab";
const OBJECT_STORE_NAME = "states";
const ITEM_PREFIX = "reglab:";
const OPEN_TIMEOUT_MS = 15_000;
const NOT_SAVED =
  "Ihr Browser speichert Ihre Antworten nicht: Sein Speicher ist gesperrt, voll oder wurde " +
  "gelöscht. Sichern Sie sie als Datei, bevor Sie die Seite verlassen.";

/**
 * Return the result of `action`, or undefined if localStorage is blocked, full or holds no JSON.
 * @template T
 * @param {(storage: Storage) => T} action
 */
function tryLocalStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function readItem(key) {
  return tryLocalStorage((storage) => JSON.parse(storage.getItem(ITEM_PREFIX + key) ?? "null"));
}

function listItemKeys() {
  return (tryLocalStorage(Object.keys) ?? [])
    .filter((name) => name.startsWith(ITEM_PREFIX))
    .map((name) => name.slice(ITEM_PREFIX.length));
}

/**
 * @param {string} key
 * @param {State} [state] Omit it to remove the item.
 */
function writeItem(key, state) {
  const name = ITEM_PREFIX + key;
  tryLocalStorage((storage) => {
    try {
      if (state) return storage.setItem(name, JSON.stringify({ version: VERSION, state }));
    } catch {} // Over quota: the outdated item must not take precedence over IndexedDB.
    storage.removeItem(name);
  });
}

/** @param {{version?: unknown, state?: unknown} | null | undefined} record */
function unwrapRecord(record) {
  return record?.version === VERSION && isState(record.state) ? record.state : undefined;
}

export class BrowserStore extends Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Set<string>} Keys whose current state no transaction has been started for. */
  #unsavedKeys = new Set();
  locationLabel = "in diesem Browser";

  constructor() {
    super("reglab");
    addEventListener("pageshow", ({ persisted }) => persisted && this.load());
  }

  /** Read all states. A failure is reported through `problem`. */
  async load() {
    const before = new Map(this.states);
    /** @type {Map<string, State>} */
    const loaded = new Map();
    try {
      await this.#runTransaction("readonly", (objectStore) => {
        const request = objectStore.openCursor();
        request.onsuccess = () => {
          const cursor = request.result;
          const state = unwrapRecord(cursor?.value);
          if (cursor && state) loaded.set(String(cursor.key), state);
          cursor?.continue();
        };
      });
    } catch {
      this.setProblem(NOT_SAVED);
    }
    const unsavedKeys = new Set(this.#unsavedKeys);
    for (const key of listItemKeys()) {
      const state = unwrapRecord(readItem(key));
      if (!state || isSameState(state, loaded.get(key))) continue;
      loaded.set(key, preserveDone(state, loaded.get(key)));
      this.#unsavedKeys.add(key);
    }
    for (const [key, state] of loaded) {
      const isNewerInMemory = unsavedKeys.has(key) || this.states.get(key) !== before.get(key);
      if (!isNewerInMemory) this.adoptEntry(key, state);
    }
    if (this.#unsavedKeys.size > 0) this.#writeUnsaved();
  }

  /** @param {string} key */
  persistEntry(key) {
    if (!(readItem(key)?.version > VERSION)) writeItem(key, this.states.get(key));
    this.#unsavedKeys.add(key);
    this.#writeUnsaved();
  }

  async erasePersisted() {
    for (const key of listItemKeys()) writeItem(key);
    await this.#runTransaction("readwrite", (objectStore) => objectStore.clear());
  }

  async #writeUnsaved() {
    /** @type {string[]} */
    let keys = [];
    try {
      await this.#runTransaction("readwrite", (objectStore) => {
        keys = [...this.#unsavedKeys];
        this.#unsavedKeys.clear();
        for (const key of keys) {
          const state = this.states.get(key);
          if (state) objectStore.put({ version: VERSION, state }, key);
          else objectStore.delete(key);
        }
        objectStore.transaction.commit();
      });
      if (this.#unsavedKeys.size === 0) this.setProblem("");
    } catch {
      for (const key of keys) this.#unsavedKeys.add(key);
      this.setProblem(NOT_SAVED);
    }
  }

  /**
   * With an open connection, `action` is called synchronously, as `pagehide` requires.
   * @param {IDBTransactionMode} mode
   * @param {(objectStore: IDBObjectStore) => void} action
   */
  async #runTransaction(mode, action) {
    this.#database ??= await this.#openDatabase();
    const transaction = this.#database.transaction(OBJECT_STORE_NAME, mode);
    action(transaction.objectStore(OBJECT_STORE_NAME));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} Rejects if the database has a higher version. */
  #openDatabase() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(DATABASE_NAME, VERSION);
      setTimeout(reject, OPEN_TIMEOUT_MS, new Error(`IndexedDB timeout: ${OPEN_TIMEOUT_MS} ms`));
      request.onupgradeneeded = () => request.result.createObjectStore(OBJECT_STORE_NAME);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        database.onclose = database.onversionchange = () => this.#handleDisconnect(database);
        resolve(database);
      };
    });
  }

  /**
   * The database is being deleted or upgraded. The next change writes all states again.
   * @param {IDBDatabase} database
   */
  #handleDisconnect(database) {
    database.close();
    this.#database = undefined;
    this.#unsavedKeys = new Set(this.states.keys());
    this.needsExport = this.states.size > 0;
    if (this.needsExport) this.setProblem(NOT_SAVED);
  }
}
