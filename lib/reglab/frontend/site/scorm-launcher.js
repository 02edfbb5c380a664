// The page that an LMS launches. It holds one SCORM session while the course's pages change in its
// frame; open-store.js finds the store on the frame element.

import { DETACHED_PARAMETER } from "./lms-links.js";
import { isSuccess, ScormStore } from "./scorm-store.js";

/** @import { ScormApi } from "./scorm-store.js" */
/** @typedef {Window & {API?: ScormApi}} LmsWindow */

const PAGE_NAME = /^[^/\\:]+\.html$/;

/**
 * Search the ancestors of `start` for the API, as SCORM 1.2 specifies.
 * @param {LmsWindow | null} start
 * @returns {LmsWindow | undefined}
 */
function findLmsWindow(start) {
  if (!start) return undefined;
  try {
    if (start.API) return start;
  } catch {} // a window of another origin
  return start.parent === start ? undefined : findLmsWindow(start.parent);
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {LmsWindow} lmsWindow
 * @param {ScormApi} api
 */
function startSession(frame, lmsWindow, api) {
  const store = new ScormStore(api, JSON.parse(frame.dataset.taskKeys ?? "[]"));
  Object.assign(frame, { reglabStore: store });
  addEventListener("pagehide", () => store.finish());
  addEventListener("pageshow", ({ persisted }) => persisted && lmsWindow.location.reload());
  frame.addEventListener("load", () => {
    const pageName = frame.contentDocument?.location.pathname.split("/").at(-1) ?? "";
    if (PAGE_NAME.test(pageName)) api.LMSSetValue("cmi.core.lesson_location", pageName);
  });
  const bookmark = String(api.LMSGetValue("cmi.core.lesson_location"));
  frame.src = JSON.parse(frame.dataset.pages ?? "[]").includes(bookmark) ? bookmark : "index.html";
}

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const lmsWindow = findLmsWindow(window) ?? findLmsWindow(window.opener ?? window.top?.opener);
if (lmsWindow?.API && isSuccess(lmsWindow.API.LMSInitialize(""))) {
  startSession(frame, lmsWindow, lmsWindow.API);
} else {
  frame.src = `index.html?${DETACHED_PARAMETER}`;
}
