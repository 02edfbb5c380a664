// Keeps the scroll position while figures and cards change the page's height. The browser's own
// restoration runs before Python has filled the cards, when the page is still too short.

import { loadViewState, saveViewState } from "./visit.js";

const RELEASE_EVENTS = ["wheel", "pointerdown", "keydown", "input", "hashchange"];

/**
 * @typedef {object} ScrollState
 * @property {number} blockIndex The last block that starts above the viewport, or else the first.
 * @property {number} top That block's offset from the top of the viewport, in pixels.
 * @property {boolean[]} openDetails
 */

/**
 * Pin the position from before a reload, or else `linkTarget`, until the user interacts. Call it
 * before cards and figures are mounted, so that each load indexes the same elements.
 *
 * @param {HTMLElement} article
 * @param {HTMLElement | null} linkTarget
 */
export function keepScrollPosition(article, linkTarget) {
  const blocks = [article, ...article.querySelectorAll("section > :not(span, script, style)")];
  const details = [...article.querySelectorAll("details")];
  /** @type {ScrollState | null} */
  const saved = loadViewState("scroll");
  const savedBlock = saved && blocks[saved.blockIndex];
  let isPinned = Boolean(savedBlock || linkTarget);

  for (const [index, element] of details.entries()) {
    if (saved?.openDetails[index]) element.open = true;
  }

  const observer = new ResizeObserver(() => {
    if (saved && savedBlock) {
      scrollBy({ top: savedBlock.getBoundingClientRect().top - saved.top, behavior: "instant" });
    } else {
      linkTarget?.scrollIntoView({ behavior: "instant" });
    }
  });
  observer.observe(article);

  function releasePin() {
    isPinned = false;
    observer.disconnect();
  }
  for (const type of RELEASE_EVENTS) {
    addEventListener(type, releasePin, { once: true, capture: true, passive: true });
  }

  function saveScrollState() {
    // While cards are still empty, the pinned position may be out of reach. It stays the saved one.
    if (isPinned && article.querySelector("fieldset.reglab-card")) return;
    const rects = blocks.map((block) => block.getBoundingClientRect());
    const lastAbove = rects.findLastIndex(({ top, height }) => height > 0 && top <= 0);
    const blockIndex = Math.max(lastAbove, 0);
    const openDetails = details.map(({ open }) => open);
    saveViewState("scroll", { blockIndex, top: rects[blockIndex].top, openDetails });
  }
  addEventListener("pagehide", saveScrollState);
  // A phone discards a background tab without `pagehide`.
  document.addEventListener("visibilitychange", () => document.hidden && saveScrollState());
}
