// Runs a page that holds one figure, at the position in the URL's fragment. It stores nothing.

import { fitFigure } from "../figure/fit.js";
import { NARROW } from "../figure/picture.js";
import { mountLiveFigure } from "./live-figure.js";
import { decodePosition, encodePosition } from "./position-url.js";

const container = /** @type {HTMLElement} */ (document.querySelector(".site-figure"));
const chapterLink = /** @type {HTMLAnchorElement} */ (document.querySelector("footer a"));
const fullScreenButton = /** @type {HTMLElement} */ (document.querySelector("footer button"));
const element = document.createElement("div");

const figure = await mountLiveFigure(element, container.dataset.figure ?? "", {
  onLoad: () => container.replaceChildren(element),
  // A small frame on a slide has no room for stacked panels, so it gets the wide layout, scaled.
  isNarrow: () => innerWidth < NARROW && innerHeight >= innerWidth,
  onMove(position) {
    chapterLink.hash = `${container.id}/${encodePosition(position)}`;
  },
});

/** Controls that the URL omits, such as those of a later version, keep their defaults. */
function showUrlPosition() {
  const steps = decodePosition(location.hash.slice(1));
  figure.setPosition(figure.start.map((defaultStep, index) => steps[index] ?? defaultStep));
}

/**
 * Make "Zurücksetzen" return to the embedded position instead of the chapter's.
 * @param {Event} event
 */
function interceptReset(event) {
  if (!(event.target instanceof Element && event.target.matches("[data-reset]"))) return;
  event.stopPropagation();
  showUrlPosition();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

document.title = element.ariaLabel ?? document.title;
fitFigure(element);
showUrlPosition();
addEventListener("hashchange", showUrlPosition);
container.addEventListener("click", interceptReset, { capture: true });
fullScreenButton.hidden = !document.fullscreenEnabled;
fullScreenButton.addEventListener("click", toggleFullScreen);
