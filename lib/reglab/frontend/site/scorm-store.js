// Persists states in an LMS through the SCORM 1.2 API, and nothing in the browser.

import { Store } from "./store.js";
import { decodeRecord, encodeRecord, fitRecord, NewerVersionError } from "./suspend-data.js";

/** @import { State, StoreMessage } from "./store.js" */
/**
 * @typedef {object} ScormApi
 * @property {(argument: "") => unknown} LMSInitialize
 * @property {(argument: "") => unknown} LMSCommit
 * @property {(argument: "") => unknown} LMSFinish
 * @property {(element: string) => unknown} LMSGetValue
 * @property {(element: string, value: string) => unknown} LMSSetValue
 */
/**
 * @typedef {object} Snapshot
 * @property {"join" | "snapshot"} type A new tab sends "join"; the others reply with "snapshot".
 * @property {number} modifiedAt
 * @property {Map<string, State>} states
 */

const LENGTH_LIMITS = [64_000, 4096]; // Moodle's default, and the minimum of SCORM 1.2
const COMMIT_DELAY_MS = 3000; // a commit is a synchronous request, so typing is batched
const RETRY_DELAY_MS = 15_000;
const STALE_AFTER_MS = 15 * 60_000;

const EXPORT_NOW = "Sichern Sie Ihre Antworten als Datei, bevor Sie den Kurs verlassen.";
const COMMIT_FAILED = `Die Lernplattform hat Ihre letzten Antworten nicht gespeichert: Die Verbindung fehlt, oder Ihre Anmeldung ist abgelaufen. ${EXPORT_NOW}`;
const TOO_LARGE = `Die Lernplattform hat nicht genug Platz für alle Ihre Antworten. Sie speichert, was erledigt ist, und Ihre neuesten Eingaben, soweit sie passen. ${EXPORT_NOW}`;
const NEWER_VERSION = `Ihre gespeicherten Antworten stammen von einer neueren Fassung des Kurses und bleiben unverändert. Neue werden nicht gespeichert. ${EXPORT_NOW}`;
const IMPORT_NOW = "Haben Sie eine Datei gesichert, so wählen Sie unten „Antworten einlesen“.";
const CORRUPT = `Ihre Antworten auf der Lernplattform sind nicht lesbar. ${IMPORT_NOW}`;
const INCOMPLETE = `Beim letzten Mal passten nicht alle Ihre Antworten in die Lernplattform. ${IMPORT_NOW}`;
const PREVIEW =
  "Der Kurs ist als Vorschau oder zur Durchsicht geöffnet. Die Lernplattform speichert neue Antworten dann womöglich nicht.";
const STALE =
  "Haben Sie inzwischen auf einem anderen Gerät gearbeitet? Dann öffnen Sie den Kurs in der Lernplattform neu, sonst ersetzt Ihre nächste Eingabe den dortigen Stand.";

/** @param {unknown} result The standard prescribes the string "true"; some LMSs return a boolean. */
export function isSuccess(result) {
  return String(result) === "true";
}

export class ScormStore extends Store {
  #api;
  #taskKeys;
  #modifiedAt = 0;
  #isReadOnly = false;
  #isDirty = false;
  /** Whether the last commit failed, or was sent as a beacon, whose outcome is unknown. */
  #isUnconfirmed = false;
  #scoreDigits = 1;
  #committedScore = 0;
  #hiddenAt = Number.POSITIVE_INFINITY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  locationLabel = "auf der Lernplattform";

  /**
   * @param {ScormApi} api An initialized session.
   * @param {string[]} taskKeys The cards that count towards the score.
   */
  constructor(api, taskKeys) {
    super(`reglab ${location.pathname} ${api.LMSGetValue("cmi.core.student_id")}`);
    this.#api = api;
    this.#taskKeys = taskKeys;
    this.#load();
    // Never "completed": an LMS then opens the attempt for review only, or starts an empty one.
    api.LMSSetValue("cmi.core.lesson_status", "incomplete");
    api.LMSSetValue("cmi.core.exit", "suspend");
    this.#sendSnapshot("join");
    addEventListener("online", () => this.#isDirty && this.#scheduleCommit(0));
    document.addEventListener("visibilitychange", () => this.#handleVisibilityChange());
  }

  /** Commit what is pending, and end the session. */
  finish() {
    this.listener?.onClose();
    if (this.#isDirty) this.#commit();
    clearTimeout(this.#timer);
    this.#isReadOnly = true;
    this.channel?.close();
    this.channel = undefined;
    this.#api.LMSFinish("");
  }

  /**
   * Changes from other tabs are committed too: an LMS may store all of a tab's data when it closes.
   * @param {string} key
   * @param {State | undefined} state
   */
  updateEntry(key, state) {
    super.updateEntry(key, state);
    this.#markDirty();
  }

  clearEntries() {
    super.clearEntries();
    this.#markDirty();
  }

  async erasePersisted() {
    const states = this.states;
    this.states = new Map();
    const isErased = this.#commit();
    this.states = states;
    if (!isErased) throw new Error("LMSCommit failed for the empty record");
  }

  /** @param {StoreMessage | Snapshot} message */
  receiveMessage(message) {
    if (message.type === "set" || message.type === "erase") return super.receiveMessage(message);
    // At the same timestamp, the older tab also has the entries that did not fit into the LMS.
    const difference = message.modifiedAt - this.#modifiedAt;
    if (difference > 0 || (difference === 0 && message.type === "snapshot")) {
      for (const [key, state] of message.states) this.adoptEntry(key, state);
    }
    if (message.type === "join") this.#sendSnapshot("snapshot");
  }

  #load() {
    if (["browse", "review"].includes(String(this.#api.LMSGetValue("cmi.core.lesson_mode")))) {
      this.notice = PREVIEW;
    }
    try {
      const record = decodeRecord(String(this.#api.LMSGetValue("cmi.suspend_data") ?? ""));
      this.states = new Map(Object.entries(record.states));
      this.#modifiedAt = record.modifiedAt;
      this.#committedScore = this.#computeScore();
      if (record.omittedCount > 0) this.notice = INCOMPLETE;
    } catch (error) {
      this.#isReadOnly = error instanceof NewerVersionError;
      if (this.#isReadOnly) this.problem = NEWER_VERSION;
      else this.notice = CORRUPT;
    }
  }

  /** @param {Snapshot["type"]} type */
  #sendSnapshot(type) {
    this.channel?.postMessage({ type, modifiedAt: this.#modifiedAt, states: this.states });
  }

  /** The percentage of tasks that Python has marked as done. */
  #computeScore() {
    const doneKeys = this.#taskKeys.filter((key) => this.states.get(key)?.done === true);
    return (100 * doneKeys.length) / Math.max(this.#taskKeys.length, 1);
  }

  #markDirty() {
    this.#modifiedAt = Math.max(Date.now(), this.#modifiedAt + 1);
    this.#isDirty = true;
    if (this.#computeScore() !== this.#committedScore) this.#scheduleCommit(0);
    else if (this.#timer === undefined) this.#scheduleCommit(COMMIT_DELAY_MS);
  }

  /** @param {number} delayMs */
  #scheduleCommit(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#commit(), delayMs);
  }

  #handleVisibilityChange() {
    if (document.hidden) {
      this.#hiddenAt = Date.now();
      if (this.#isDirty) this.#commit(); // a phone may discard a hidden tab without `pagehide`
    } else if (Date.now() - this.#hiddenAt > STALE_AFTER_MS) {
      // SCORM 1.2 cannot re-read the record, and a repeated commit could replace a newer one.
      this.notice = STALE;
      this.listener?.onStatus();
    } else if (this.#isUnconfirmed) {
      this.#scheduleCommit(0);
    }
  }

  /** @returns {boolean} Whether the LMS accepted the commit. */
  #commit() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isReadOnly) return false;
    // Moodle sends only values that differ from its last attempt, even if that attempt failed.
    // The timestamp and the score's trailing zero make a retry differ.
    this.#modifiedAt += 1;
    if (this.#isUnconfirmed) this.#scoreDigits = this.#scoreDigits === 1 ? 2 : 1;
    this.#committedScore = this.#computeScore();
    const score = (Math.round(this.#committedScore * 10) / 10).toFixed(this.#scoreDigits);
    let omittedCount;
    let isCommitted = false;
    try {
      omittedCount = this.#writeSuspendData();
      this.#api.LMSSetValue("cmi.core.score.min", "0");
      this.#api.LMSSetValue("cmi.core.score.max", "100");
      this.#api.LMSSetValue("cmi.core.score.raw", score);
      // Moodle reports success as soon as it has queued a beacon, even without a connection.
      isCommitted =
        isSuccess(this.#api.LMSCommit("")) && navigator.onLine && omittedCount !== undefined;
    } catch (error) {
      console.warn("LMSCommit failed", error);
    }
    this.#isDirty = !isCommitted;
    this.#isUnconfirmed = !isCommitted || document.hidden;
    if (isCommitted) {
      this.setProblem(omittedCount ? TOO_LARGE : "");
    } else {
      this.setProblem(COMMIT_FAILED);
      this.#scheduleCommit(RETRY_DELAY_MS);
    }
    return isCommitted;
  }

  /**
   * Set the largest record that the LMS accepts; the API has no call that returns its limit.
   * @returns {number | undefined} The number of omitted entries, or undefined if none is accepted.
   */
  #writeSuspendData() {
    const states = Object.fromEntries(this.states);
    const complete = { modifiedAt: this.#modifiedAt, omittedCount: 0, states };
    const completeLength = encodeRecord(complete).length;
    for (const limit of LENGTH_LIMITS) {
      const record =
        completeLength <= limit ? complete : fitRecord(complete, limit, this.#taskKeys);
      const text = encodeRecord(record);
      const isAccepted = isSuccess(this.#api.LMSSetValue("cmi.suspend_data", text));
      // Some LMSs truncate the value and report success.
      if (isAccepted && this.#api.LMSGetValue("cmi.suspend_data") === text) {
        return record.omittedCount;
      }
    }
    return undefined;
  }
}
