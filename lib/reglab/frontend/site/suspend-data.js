// The format of cmi.suspend_data: "reglab1:" + base64(zlib(JSON of a SuspendRecord)).
// fflate is synchronous, unlike CompressionStream, so a closing page can still encode.

import { unzlibSync, zlibSync } from "fflate";
import { isSameState, isState } from "./store.js";

/** @import { State } from "./store.js" */
/**
 * @typedef {object} SuspendRecord
 * @property {number} modifiedAt Milliseconds since 1970; increases with every write.
 * @property {number} omittedCount Number of entries that did not fit.
 * @property {Record<string, State>} states Ordered from least to most recently changed.
 */

const VERSION = 1;
const MAX_FIT_ATTEMPTS = 80; // each compresses the record, and blocks the page meanwhile

export class NewerVersionError extends Error {}

/** @param {SuspendRecord} record */
export function encodeRecord(record) {
  const bytes = zlibSync(new TextEncoder().encode(JSON.stringify(record)));
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return `reglab${VERSION}:${btoa(binary)}`;
}

/**
 * Throws NewerVersionError if `text` has a higher version, and another error if it is corrupt.
 * @param {string} text
 * @returns {SuspendRecord}
 */
export function decodeRecord(text) {
  if (!text) return { modifiedAt: 0, omittedCount: 0, states: {} };
  const [, version, payload] = /^reglab(\d+):(.*)$/s.exec(text) ?? [];
  if (Number(version) > VERSION) throw new NewerVersionError(`suspend_data version ${version}`);
  const bytes = Uint8Array.from(atob(payload), (character) => character.charCodeAt(0));
  const { modifiedAt, omittedCount, states } = JSON.parse(
    new TextDecoder().decode(unzlibSync(bytes)),
  );
  if (!Number.isFinite(modifiedAt) || !Object.values(states).every(isState)) {
    throw new TypeError("suspend_data has an invalid modifiedAt or states");
  }
  return { modifiedAt, omittedCount, states };
}

/**
 * Return the part of `record` whose encoding has at most `maxLength` characters. The `done` marks
 * have priority, those of `taskKeys` first; whole entries follow, the most recently changed first.
 * @param {SuspendRecord} record
 * @param {number} maxLength
 * @param {string[]} taskKeys
 * @returns {SuspendRecord}
 */
export function fitRecord(record, maxLength, taskKeys) {
  const entries = Object.entries(record.states);
  let fitted = { ...record, omittedCount: entries.length, states: {} };
  let attemptCount = 0;

  /** @param {[string, State][]} candidates Added all at once if they fit, or else by halves. */
  function addEntries(candidates) {
    if (candidates.length === 0 || attemptCount++ >= MAX_FIT_ATTEMPTS) return;
    const selected = new Map([...Object.entries(fitted.states), ...candidates]);
    /** @type {Record<string, State>} */
    const states = Object.create(null);
    let omittedCount = 0;
    for (const [key, state] of entries) {
      const included = selected.get(key);
      if (included) states[key] = included;
      if (!included || !isSameState(included, state)) omittedCount++;
    }
    const extended = { ...record, omittedCount, states };
    if (encodeRecord(extended).length <= maxLength) {
      fitted = extended;
    } else if (candidates.length > 1) {
      addEntries(candidates.slice(0, candidates.length >> 1));
      addEntries(candidates.slice(candidates.length >> 1));
    }
  }

  const doneKeys = entries.filter(([, state]) => state.done === true).map(([key]) => key);
  for (const isTask of [true, false]) {
    const keys = doneKeys.filter((key) => taskKeys.includes(key) === isTask);
    addEntries(keys.map((key) => [key, { done: true }]));
  }
  addEntries(entries.toReversed());
  return fitted;
}
