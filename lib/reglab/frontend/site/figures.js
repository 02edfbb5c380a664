// Hosts a live figure. The address names the one that was moved last: #ID/POSITION, and
// #ID/POSITION/vollbild while it fills the screen. A reload, Back and Forward keep the positions
// of all figures; only a new address sets one.

import { openEmbedDialog } from "./embed-dialog.js";
import { mountLiveFigure } from "./live-figure.js";
import { button, note } from "./notes.js";
import { decodePosition, encodePosition } from "./position-url.js";
import { isRevisit, loadViewState, saveViewState } from "./visit.js";

const FULL = "vollbild";
const REST_MS = 300; // Safari allows only a few changes of the address a second

const figures = new Map();
const dialog = document.querySelector(".site-full");
let enlarged = null;
let resting;

export function addressed() {
  try {
    const [id, steps = "", view] = decodeURIComponent(location.hash.slice(1)).split("/");
    return { id, position: decodePosition(steps), full: view === FULL };
  } catch {
    return {};
  }
}

function addressOf({ el, position }, full) {
  return `#${el.id}/${encodePosition(position)}${full ? `/${FULL}` : ""}`;
}

function writeAddress(figure) {
  clearTimeout(resting);
  history.replaceState(history.state, "", addressOf(figure, enlarged === figure));
}

export async function hostFigure(el) {
  const figure = { el, body: document.createElement("div") };
  const picture = document.createElement("div");
  const tools = Object.assign(document.createElement("div"), { className: "site-tools" });
  const toggle = button("Vollbild", () => (enlarged ? dialog.close() : open(figure)));
  const embed = button("Einbetten", () => openEmbedDialog(el.id, picture, figure.position));
  tools.append(toggle, button("Link kopieren", () => copyLink(figure)), embed);
  figure.toggle = toggle;
  const stateName = `${el.id} ${el.dataset.figure}`; // the file name changes with the controls
  const savedPosition = loadViewState(stateName);
  figure.body.append(picture, tools);
  const still = el.firstElementChild;
  figure.body.style.setProperty("--aspect", still.getAttribute("width") / still.getAttribute("height"));

  figure.mounted = await mountLiveFigure(picture, el.dataset.figure, {
    onLoad: () => el.replaceChildren(figure.body),
    onMove(position) {
      figure.position = position;
      saveViewState(stateName, position);
      if (position === savedPosition) return;
      clearTimeout(resting);
      resting = setTimeout(writeAddress, REST_MS, figure);
    },
  });
  figure.position = figure.mounted.start;
  figures.set(el.id, figure);
  if (savedPosition) figure.mounted.setPosition(savedPosition);
  if (addressed().id === el.id) followAddress(Boolean(savedPosition));
  return figure.mounted;
}

async function copyLink(figure) {
  writeAddress(figure);
  try {
    await navigator.clipboard.writeText(location.href);
    note("link", "Der Link zu dieser Einstellung ist kopiert.");
    setTimeout(note, 4000, "link");
  } catch {
    prompt("Der Link zu dieser Einstellung:", location.href);
  }
}

async function open(figure) {
  if (history.state?.isFullScreenEntry) return; // a double click
  writeAddress(figure);
  const state = { ...history.state, isFullScreenEntry: true };
  history.pushState(state, "", addressOf(figure, true)); // so that Back closes it
  await document.documentElement.requestFullscreen?.().catch(() => {}); // an iPhone has none
  enlarge(figure);
}

function enlarge(figure) {
  if (enlarged) return;
  enlarged = figure;
  figure.el.style.height = `${figure.el.offsetHeight}px`; // the page behind keeps its place
  Object.assign(figure.toggle, { textContent: "×", ariaLabel: "Vollbild schließen" });
  figure.toggle.classList.add("site-close");
  dialog.ariaLabel = figure.body.firstChild.ariaLabel;
  dialog.append(figure.body, document.querySelector(".site-notes"));
  dialog.showModal();
  figure.toggle.focus();
  dialog.scrollTop = 0;
}

dialog.addEventListener("close", () => {
  const figure = enlarged;
  enlarged = null;
  Object.assign(figure.toggle, { textContent: "Vollbild", ariaLabel: null });
  figure.toggle.classList.remove("site-close");
  figure.el.append(figure.body);
  figure.el.style.height = "";
  document.body.append(document.querySelector(".site-notes"));
  figure.toggle.focus();
  if (document.fullscreenElement) document.exitFullscreen();
  clearTimeout(resting);
  if (history.state?.isFullScreenEntry) history.back();
  else if (addressed().id === figure.el.id) writeAddress(figure);
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());

function followAddress(keepPosition) {
  clearTimeout(resting);
  const { id, position, full } = addressed();
  const figure = figures.get(id);
  if (enlarged && !(enlarged === figure && full)) return dialog.close();
  if (!figure) return;
  if (full) enlarge(figure);
  if (keepPosition) writeAddress(figure);
  else if (position?.length === figure.position.length) figure.mounted.setPosition(position);
  return figure;
}

addEventListener("hashchange", () => {
  const figure = followAddress(isRevisit());
  if (!isRevisit()) figure?.el.scrollIntoView();
});
