// Connects a figure's data file to its prerendered frames and to Python, which starts on demand.

import { mountFigure, NARROW } from "../figure/picture.js";
import { PrerenderedFrames } from "./prerendered-frames.js";
import * as python from "./python.js";
import { unpacked } from "./unpack.js";

/** @import { Position } from "../figure/picture.js" */
/** @import { FrameFile } from "./prerendered-frames.js" */

const PRELOAD_MARGIN = "50%"; // of the viewport; a figure this close counts as in view
const IDLE_FILE_COUNT = 3; // a figure in view loads these; the others once the visitor turns to it

/**
 * @param {HTMLElement} element Must be in the document once `onLoad` has returned.
 * @param {string} dataUrl The file with the result of `_describe_live_scene`.
 * @param {object} [callbacks]
 * @param {() => void} [callbacks.onLoad] Is called just before the figure is mounted.
 * @param {(position: Position) => void} [callbacks.onMove]
 * @param {() => boolean} [callbacks.isNarrow] Selects the layout.
 */
export async function mountLiveFigure(
  element,
  dataUrl,
  { onLoad, onMove, isNarrow = () => element.clientWidth < NARROW } = {},
) {
  const data = await (await unpacked(dataUrl)).json();
  const { description, scene, layouts } = data;
  /** @type {FrameFile[][]} */
  const filesByLayout = data.prerendered;
  const framesByLayout = filesByLayout.map(
    (files, layoutIndex) =>
      new PrerenderedFrames(files, new URL(dataUrl, document.baseURI), (reply) =>
        figure.addFrames(reply, Boolean(layoutIndex)),
      ),
  );
  const getCurrentFrames = () => framesByLayout[Number(isNarrow())];

  onLoad?.();
  const figure = mountFigure(element, description, {
    isReliable: true,
    isNarrow,
    ask(request) {
      python.start();
      return python.ask({ id: dataUrl, scene, layouts, request });
    },
    canPrefetch: python.isReady,
    loadFrame(position, narrow) {
      const load = framesByLayout[Number(narrow)].loadPosition(position);
      // A running Python is asked as well, so that a stalled download delays no frame.
      return load && !python.isReady() ? Promise.race([load, python.waitUntilReady()]) : undefined;
    },
    moved: (position) => onMove?.(position),
    get silence() {
      return python.silence();
    },
  });
  figure.addFrames(data.narrow, true);
  python.waitUntilReady().then(figure.refresh); // starts the prefetching

  let [isInView, isInUse] = [false, false];
  const loadFiles = () =>
    getCurrentFrames().loadRemaining((count) => isInView && (isInUse || count < IDLE_FILE_COUNT));
  const observer = new IntersectionObserver(
    (entries) => {
      isInView = entries[entries.length - 1].isIntersecting;
      loadFiles();
    },
    { rootMargin: PRELOAD_MARGIN },
  );
  observer.observe(element);
  for (const type of ["pointerenter", "focusin", "input"]) {
    element.addEventListener(type, () => {
      isInUse = true;
      loadFiles();
    });
  }

  return {
    /** @type {Position} */
    start: description.start,
    setPosition: figure.setPosition,
    /** Load the first frame file of the current layout. */
    preload: () => getCurrentFrames().loadFirst(),
  };
}
