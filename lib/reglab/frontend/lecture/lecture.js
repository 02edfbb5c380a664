// Shows the page that the address names. A page stays mounted, and so keeps its positions.

import { mountFigure } from "../figure/picture.js";
import { mount as mountCard } from "../card/card.js";
import { fitFigure } from "../figure/fit.js";
import { fitText } from "./fit.js";
import { watchRemote } from "./remote.js";

const [main, menu, count, dead, back, on] = ["main", "select", "#count", "#dead", "#back", "#on"].map(
  (selector) => document.querySelector(selector),
);
const { run, order, pages } = await (await fetch("pages")).json();
const tab = crypto.randomUUID();
const silence = "Warte auf reglab …";
const sections = new Map();
let place = 0; // in the running order; an outing to the catalogue leaves it as it is
let shown;

async function ask(name, request) {
  const body = JSON.stringify({ run, name, tab, request });
  const reply = await fetch("pages", { method: "POST", body }).catch(() => null);
  dead.hidden = Boolean(reply) && ![403, 409].includes(reply.status);
  if (!reply?.ok) throw new Error("no answer");
  return reply.json();
}

async function fill(section, name) {
  const { figure, card, html } = await ask(name);
  const el = section.appendChild(document.createElement("div"));
  if (figure) {
    mountFigure(el, figure, { ask: (request) => ask(name, request), moved() {}, silence });
    return fitFigure(el);
  }
  el.className = "text";
  if (card) {
    const answer = async (action, fields) => (await ask(name, { action, fields })).card;
    mountCard(el, { html: card, ask: answer, silence });
  } else {
    el.innerHTML = html;
  }
  if (name !== "katalog") fitText(section, el);
}

function sectionOf(name) {
  if (!sections.has(name)) {
    const section = main.appendChild(document.createElement("section"));
    Object.assign(section, { hidden: true, tabIndex: 0, ariaLabel: pages[name][0] });
    sections.set(name, section);
    fill(section, name).catch(() => {
      section.textContent = "Diese Seite lässt sich nicht laden. Mehr dazu steht im Terminal.";
      section.dataset.failed = "";
    });
  }
  return sections.get(name);
}

function show(name) {
  if (name === shown) return;
  shown = name;
  for (const [other, section] of sections) {
    section.hidden = true;
    if ("failed" in section.dataset && sections.delete(other)) section.remove();
  }
  const section = sectionOf(name);
  section.hidden = false;
  if (!menu.matches(":focus")) section.focus();
  const inOrder = order.includes(name);
  if (inOrder) place = order.indexOf(name);
  menu.value = inOrder ? name : "";
  count.textContent = inOrder ? `${place + 1} / ${order.length}` : "";
  back.disabled = inOrder && place === 0;
  on.disabled = inOrder && place === order.length - 1;
  document.title = `${pages[name][0]} – reglab`;
  if (place + 1 < order.length) sectionOf(order[place + 1]); // so that it is there at once
}

function followAddress() {
  const name = Object.keys(pages).find((name) => addressOf(name) === location.href) ?? order[place];
  history.replaceState(null, "", addressOf(name));
  show(name);
}

const addressOf = (name) => new URL(`#${name}`, location).href;

function go(name) {
  if (!name || name === shown) return;
  history.pushState(null, "", addressOf(name));
  show(name);
}

const turn = (way) => go(order[order.includes(shown) ? place + way : place]);

// The remote first goes through a page that is longer than the screen.
function scrollOrTurn(way) {
  const section = sections.get(shown);
  const before = section.scrollTop;
  if (order.includes(shown)) section.scrollBy(0, 0.85 * way * section.clientHeight);
  if (Math.abs(section.scrollTop - before) < 2) turn(way);
}

let group = menu;
for (const name of order) {
  const [title, label] = pages[name];
  if (label && label !== group.label) {
    group = menu.appendChild(Object.assign(document.createElement("optgroup"), { label }));
  }
  group.append(new Option(title, name));
}

menu.addEventListener("change", () => go(menu.value));
back.addEventListener("click", () => turn(-1));
on.addEventListener("click", () => turn(1));
main.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]:not([href^='#'])");
  if (link) link.target = "_blank"; // the lecture stays open
});
addEventListener("hashchange", followAddress);
watchRemote(scrollOrTurn);
followAddress();
