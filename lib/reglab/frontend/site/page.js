// Brings a page to life. Its text and stills need none of this.

import { hostCard } from "./cards.js";
import { addressed, hostFigure } from "./figures.js";
import { keepOffline } from "./offline.js";
import { watchOverflow } from "./overflow.js";
import * as python from "./python.js";
import { keepScrollPosition } from "./scroll.js";
import { watchStorage } from "./storage.js";

const HEAD_START_MS = 3000; // the longest that Python waits for the frames of the figures in view

const all = (selector) => [...document.querySelectorAll(selector)];
const [figures, cards] = [all(".site-figure"), all(".site-card")];
const live = figures.length + cards.length > 0;

addEventListener("beforeprint", () => {
  const folded = all("article details:not([open], .reglab-figure *, .reglab-card *)");
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
});

// The figures in view or else the next one below, and the one that the address names.
function findUrgentFigures() {
  const remaining = figures.filter((el) => el.getBoundingClientRect().bottom > 0);
  const inView = remaining.filter((el) => el.getBoundingClientRect().top < innerHeight);
  return figures.filter((el) => inView.includes(el) || el === remaining[0] || el.id === addressed().id);
}

async function bringToLife() {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // text first
  // A figure that cannot be fetched stays a still.
  const urgent = findUrgentFigures();
  const preloaded = Promise.allSettled(urgent.map(async (el) => (await hostFigure(el)).preload()));
  const headStart = Promise.race([preloaded, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  storageLoaded.then(() => cards.forEach((el) => hostCard(el, headStart)));
  await headStart;
  const others = figures.filter((el) => !urgent.includes(el)).map(hostFigure);
  python.start();
  await Promise.allSettled(others);
  await python.settled;
}

const storageLoaded = watchStorage(document.querySelector(".site-work"));
watchOverflow(document.querySelector("article"));
keepScrollPosition(document.querySelector("article"), document.getElementById(addressed().id));
keepOffline(live && bringToLife()).catch(() => {}); // the site works without it, online
