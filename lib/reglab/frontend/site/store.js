// The student's card states in memory, synchronized between tabs. Subclasses persist them.

/** @typedef {Record<string, unknown>} State */
/**
 * @typedef {object} StoreListener
 * @property {(key: string) => void} onChange Another tab changed the state under `key`.
 * @property {() => void} onErase All states were erased, here or in another tab.
 * @property {() => void} onStatus `problem` or `notice` changed.
 * @property {() => void} onClose Last opportunity to call `set`.
 */
/** @typedef {{type: "set", key: string, state?: State} | {type: "erase"}} StoreMessage */

/**
 * @param {unknown} value Parsed JSON.
 * @returns {value is State}
 */
export function isState(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} first
 * @param {unknown} second
 */
export function isSameState(first, second) {
  return JSON.stringify(first) === JSON.stringify(second);
}

/**
 * Return `state`, with `done` carried over from `previous`: a solved task stays solved.
 * @param {State} state
 * @param {State | undefined} previous
 * @returns {State}
 */
export function preserveDone(state, previous) {
  return previous?.done === true ? { ...state, done: true } : state;
}

/** Used directly, it persists nothing. */
export class Store {
  /** @type {Map<string, State>} Ordered from least to most recently changed. */
  states = new Map();
  /** @type {StoreListener | undefined} */
  listener;
  /** Why some states are not persisted, as a message for the student; empty if all are. */
  problem = "";
  /** A message for the student that does not concern unsaved states. */
  notice = "";
  /** Whether a state has changed since the page was loaded or a file was exported. */
  needsExport = false;
  /** Completes "Alle Ihre Antworten und Ihren Fortschritt … löschen?". */
  locationLabel = "auf dieser Seite";

  /** @param {string} [channelName] Stores with the same name exchange their changes. */
  constructor(channelName) {
    this.channel = channelName ? new BroadcastChannel(channelName) : undefined;
    this.channel?.addEventListener("message", ({ data }) => this.receiveMessage(data));
    addEventListener("beforeunload", (event) => {
      if (this.problem && this.needsExport) event.preventDefault();
    });
  }

  /**
   * @param {string} key
   * @param {State} [state] Omit it to delete the entry.
   */
  set(key, state) {
    if (isSameState(state, this.states.get(key))) return;
    // The clone belongs to this window, which may outlive the caller's.
    this.updateEntry(key, structuredClone(state));
    this.needsExport = true;
    this.channel?.postMessage({ type: "set", key, state });
    this.persistEntry(key);
  }

  /** Erase all states. Rejects, and keeps them in memory, if the backend fails. */
  async erase() {
    await this.erasePersisted();
    this.channel?.postMessage({ type: "erase" });
    this.clearEntries();
  }

  /** @param {StoreMessage} message */
  receiveMessage(message) {
    if (message.type === "erase") this.clearEntries();
    else this.adoptEntry(message.key, message.state);
  }

  /**
   * Apply a change that originates elsewhere.
   * @param {string} key
   * @param {State | undefined} state
   */
  adoptEntry(key, state) {
    if (isSameState(state, this.states.get(key))) return;
    this.updateEntry(key, state);
    this.listener?.onChange(key);
  }

  /**
   * @param {string} key
   * @param {State | undefined} state
   */
  updateEntry(key, state) {
    this.states.delete(key);
    if (state) this.states.set(key, state);
  }

  clearEntries() {
    this.states.clear();
    this.needsExport = false;
    this.listener?.onErase();
  }

  /** @param {string} problem */
  setProblem(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    this.listener?.onStatus();
  }

  /** @param {string} _key */
  persistEntry(_key) {}

  async erasePersisted() {}
}
