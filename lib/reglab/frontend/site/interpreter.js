// A Python interpreter in a sandboxed worker. The page downloads its files and sends them to it.

import { startSandboxedWorker } from "./sandbox.js";

/** @typedef {"stopped" | "loading" | "ready" | "failed"} State */
/**
 * @typedef {object} PendingRequest
 * @property {string} request
 * @property {(reply: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 */

const RUNTIME_FILES = ["glue", "interpreter", "stdlib", "libraries", "course"];

/** @type {Map<string, Promise<ArrayBuffer>>} Shared by all interpreters, and kept for restarts. */
const downloads = new Map();

/** @param {string} fileName Relative to the bundle. A failed download is not cached. */
function download(fileName) {
  const content =
    downloads.get(fileName) ??
    fetch(new URL(fileName, import.meta.url)).then((response) => {
      if (!response.ok) throw new Error(`${fileName}: HTTP status ${response.status}`);
      return response.arrayBuffer();
    });
  downloads.set(fileName, content);
  content.catch(() => downloads.delete(fileName));
  return content;
}

export class Interpreter {
  /** @type {State} */
  state = "stopped";
  /** @type {ReturnType<typeof startSandboxedWorker> | undefined} */
  #worker;
  /** @type {Map<number, PendingRequest>} */
  #pending = new Map();
  #nextId = 0;
  #onStateChange;

  /** @param {(state: State) => void} onStateChange */
  constructor(onStateChange) {
    this.#onStateChange = onStateChange;
  }

  /** Start or restart the worker, and send it all pending requests. */
  start() {
    this.#worker?.terminate();
    this.#setState("loading");
    const fail = () => {
      if (this.#worker === worker && this.state === "loading") this.#setState("failed");
    };
    const script = download("worker.js").then((bytes) => new TextDecoder().decode(bytes));
    const worker = startSandboxedWorker(script, fail);
    this.#worker = worker;
    worker.port.onmessage = ({ data }) => this.#worker === worker && this.#receive(data);
    for (const file of RUNTIME_FILES) {
      download(`${file}.bin`).then((content) => worker.port.postMessage({ file, content }), fail);
    }
    for (const [id, { request }] of this.#pending) worker.port.postMessage({ id, request });
  }

  /**
   * @param {object} message The argument of `handle_message` in host.py.
   * @returns {Promise<unknown>} Its result.
   */
  sendRequest(message) {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      const request = JSON.stringify(message);
      this.#pending.set(id, { request, resolve, reject });
      this.#worker?.port.postMessage({ id, request });
    });
  }

  /** @param {Error} error */
  rejectPendingRequests(error) {
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }

  /** @param {State} state */
  #setState(state) {
    this.state = state;
    this.#onStateChange(state);
  }

  /** @param {{state?: State, id: number, reply: string, error?: string, fatal?: boolean}} data */
  #receive({ state, id, reply, error, fatal }) {
    if (error) console.warn(error);
    if (state && this.state === "loading") this.#setState(state);
    const pending = this.#pending.get(id);
    if (!pending) return;
    this.#pending.delete(id);
    try {
      if (error) throw new Error(error);
      pending.resolve(JSON.parse(reply));
    } catch (reason) {
      pending.reject(reason);
    }
    if (fatal) this.start();
  }
}
