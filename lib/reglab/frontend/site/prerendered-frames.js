// Loads the frames that the build has rendered. prerendering.py describes the files.

import { unpacked } from "./unpack.js";

/** @import { Position, Reply } from "../figure/picture.js" */
/** @typedef {{url: string, positions: Position[]}} FrameFile */

/** The prerendered frames of one layout of one figure. */
export class PrerenderedFrames {
  /** @type {Map<string, string>} The URL of each frame's file, by its position as JSON. */
  #urls = new Map();
  /** @type {Map<string, Promise<void>>} By URL. */
  #pendingLoads = new Map();
  /** @type {Set<string>} The URLs that were never requested, the most urgent first. */
  #unrequestedUrls = new Set();
  /** @type {Set<string>} */
  #failedUrls = new Set();
  #isLoadingRemaining = false;
  #fileCount;
  #onLoad;

  /**
   * @param {FrameFile[]} files
   * @param {URL} baseUrl
   * @param {(reply: Reply) => void} onLoad Receives the content of each loaded file.
   */
  constructor(files, baseUrl, onLoad) {
    this.#fileCount = files.length;
    this.#onLoad = onLoad;
    for (const { url, positions } of files) {
      const { href } = new URL(url, baseUrl);
      this.#unrequestedUrls.add(href);
      for (const position of positions) this.#urls.set(JSON.stringify(position), href);
    }
  }

  /**
   * Load the file with the frame for `position`, also if it was loaded before: the page's cache
   * may have evicted the frame.
   *
   * @param {Position} position
   * @returns {Promise<void> | undefined} Undefined if there is no such file, or it failed to load.
   */
  loadPosition(position) {
    const url = this.#urls.get(JSON.stringify(position));
    return url && !this.#failedUrls.has(url) ? this.#loadFile(url) : undefined;
  }

  /**
   * Load the files that were never requested, one at a time.
   *
   * @param {(requestedCount: number) => boolean} shouldContinue Is asked before each file.
   */
  async loadRemaining(shouldContinue) {
    if (this.#isLoadingRemaining) return;
    this.#isLoadingRemaining = true;
    for (const url of this.#unrequestedUrls) {
      if (!shouldContinue(this.#fileCount - this.#unrequestedUrls.size)) break;
      await this.#loadFile(url);
    }
    this.#isLoadingRemaining = false;
  }

  /** Load the most urgent file, unless that has happened. */
  async loadFirst() {
    const [url] = this.#urls.values();
    await (this.#unrequestedUrls.has(url) ? this.#loadFile(url) : this.#pendingLoads.get(url));
  }

  /** @param {string} url The returned promise never rejects. */
  #loadFile(url) {
    const load =
      this.#pendingLoads.get(url) ??
      unpacked(url)
        .then((response) => response.json())
        .then(this.#onLoad)
        .catch(() => void this.#failedUrls.add(url))
        .finally(() => this.#pendingLoads.delete(url));
    this.#pendingLoads.set(url, load);
    this.#unrequestedUrls.delete(url);
    return load;
  }
}
