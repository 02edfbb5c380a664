// The dialog of "Einbetten": an iframe snippet for a figure's own page, and who can open that page.

import { DETACHED_PARAMETER } from "./lms-links.js";
import { encodePosition } from "./position-url.js";

const FRAME_WIDTH_PX = 800;
const CONTROL_ROW_HEIGHT_PX = 32;
const CONTROLS_PER_ROW = 2;
const FOOTER_HEIGHT_PX = 45; // the link, and the summary of collapsed controls
const LOOPBACK_HOST = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".site-embed"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));

/** @param {string} text */
const escapeAttribute = (text) => text.replace(/[&<>"']/g, (match) => `&#${match.charCodeAt(0)};`);

/**
 * @param {string} id
 * @param {unknown[]} position
 */
function createPageUrl(id, position) {
  const url = new URL(`${dialog.dataset.directory}${encodeURIComponent(id)}.html`, location.href);
  if (new URLSearchParams(location.search).has(DETACHED_PARAMETER)) url.search = DETACHED_PARAMETER;
  url.hash = encodePosition(position);
  return url;
}

/**
 * @param {HTMLElement} figure
 * @param {URL} url
 */
function createSnippet(figure, url) {
  const title = figure.ariaLabel ?? "";
  // That of the wide picture, also on a phone. figures.js sets it.
  const aspectRatio = Number(getComputedStyle(figure).getPropertyValue("--aspect"));
  const controlCount = figure.querySelectorAll(".reglab-controls > .reglab-row > *").length;
  const controlsHeight = CONTROL_ROW_HEIGHT_PX * Math.ceil(controlCount / CONTROLS_PER_ROW);
  const height = Math.round(FRAME_WIDTH_PX / aspectRatio + controlsHeight + FOOTER_HEIGHT_PX);
  return (
    `<iframe src="${escapeAttribute(url.href)}" title="${escapeAttribute(title)}" ` +
    `width="${FRAME_WIDTH_PX}" height="${height}" style="max-width: 100%; border: 0" ` +
    'loading="lazy" allowfullscreen></iframe>'
  );
}

/**
 * Return whether the server sends the figure's page to a visitor without cookies or a password.
 * @param {string} id
 * @param {URL} url
 */
async function isServedWithoutLogin(id, url) {
  try {
    const response = await fetch(url, { credentials: "omit", cache: "no-store" });
    return response.ok && (await response.text()).includes(`id="${id}"`); // not a login form
  } catch {
    return false; // offline, or redirected to a login on another host
  }
}

/**
 * @param {string} name The `data-access` of a note in the dialog.
 * @param {boolean} isVisible
 */
function toggleAccessNote(name, isVisible) {
  dialog.querySelector(`[data-access="${name}"]`)?.toggleAttribute("hidden", !isVisible);
}

/**
 * @param {string} id The figure's ID in the chapter.
 * @param {HTMLElement} figure The mounted figure.
 * @param {unknown[]} position
 */
export async function openEmbedDialog(id, figure, position) {
  const url = createPageUrl(id, position);
  form.snippet.value = createSnippet(figure, url);
  form.url.value = url.href;
  form.result.value = "";
  form.querySelector("a")?.setAttribute("href", url.href);
  const isLoopback = LOOPBACK_HOST.test(url.hostname);
  const isInLms = url.searchParams.has(DETACHED_PARAMETER);
  toggleAccessNote("loopback", isLoopback);
  toggleAccessNote("http", url.protocol === "http:" && !isLoopback);
  toggleAccessNote("lms", isInLms);
  dialog.showModal();
  toggleAccessNote("login", !isInLms && !(await isServedWithoutLogin(id, url)));
}

async function copySnippet() {
  try {
    await navigator.clipboard.writeText(form.snippet.value);
    form.result.value = "Der Code ist kopiert.";
  } catch {
    form.snippet.focus();
    form.result.value = "Kopieren Sie den markierten Code mit Strg + C.";
  }
}

form.copy.addEventListener("click", copySnippet);
for (const field of [form.snippet, form.url]) field.addEventListener("focus", () => field.select());
