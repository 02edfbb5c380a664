// Hosts quizzes, exercises, practice and the overview. protocol.py describes `place`, an EmbeddedCard.

import { mount } from "../card/card.js";
import { button } from "./notes.js";
import * as python from "./python.js";
import { onChange, save, stateOf, states } from "./storage.js";

const KEYS = "Umschalt + Eingabe führt aus. Esc und dann Tab verlässt das Feld.";
const STOPPED = "Angehalten. Ihr Code bleibt, wie er ist. Endet jede Ihrer Schleifen?";
const RUN_ERRORS = {
  AbortError: STOPPED,
  NetworkError: "Python lässt sich nicht starten. Prüfen Sie die Verbindung, und führen Sie die Zelle erneut aus.",
};
const BROKEN = "Diese Aufgabe ließ sich nicht öffnen. Laden Sie die Seite neu.";
const RESTORING = "Ihr gespeicherter Stand erscheint, sobald Python läuft.";
const WAITING = "Ihre Eingabe ist vorgemerkt. Die Antwort kommt, sobald Python läuft.";
const PREBUILT_KINDS = ["quiz", "exercise"]; // the others differ from what the build has rendered
const EDIT_DELAY_MS = 300; // edits are gathered for this long before the verdict is updated
const CRASHED = "Python ist an diesem Code abgestürzt und startet neu. Ihr Code bleibt, wie er ist.";

let turn = Promise.resolve(); // one request at a time, so that each sees what the last has saved
let warmUp; // the first request makes Python import the cards' modules

const hasEditor = ({ mode }) => mode === "run" || mode === "value";

function getCode(place) {
  const text = stateOf(`code:${place.key}`)?.text;
  return typeof text === "string" ? text.replace(/\r\n?/g, "\n") : place.code; // as the editor has it
}

// The code above an exercise, as a notebook would have run it: the chapter's and the student's.
function collectEarlierCells(el) {
  const cards = [...document.querySelectorAll(".site-card")];
  const places = cards.slice(0, cards.indexOf(el) + 1).map((card) => JSON.parse(card.dataset.card));
  return places
    .filter(hasEditor)
    .flatMap((place) => [{ source: place.above }, { source: getCode(place), name: place.name }])
    .slice(0, -1);
}

function ask(place, request) {
  const asked = turn.then(async () => {
    const code = hasEditor(place) ? getCode(place) : null;
    const reply = await python.ask({ card: place, states: states(), code, ...request });
    if (reply.key) save(reply.key, reply.state);
    return reply;
  });
  turn = asked.catch(() => {});
  return asked;
}

// The editor's script is loaded once the promise `headStart` has resolved.
export async function hostCard(el, headStart) {
  const place = JSON.parse(el.dataset.card);
  // The built page shows each card untouched, which is untrue of a student who has worked on it.
  const storedKeys = Object.keys(states());
  const isStored = storedKeys.some((key) => !place.key || key === place.key || key === `code:${place.key}`);
  const builtCard = el.querySelector("fieldset.reglab-card");
  if (isStored) builtCard.textContent = RESTORING;
  let shownHtml;
  const mountCard = (html) =>
    mount(el.lastElementChild, {
      html: (shownHtml = html),
      key: place.key,
      ask: async (action, fields) => (shownHtml = (await ask(place, { action, fields })).html),
      silence: () => (python.isReady() ? "Python antwortet gerade nicht." : WAITING),
    });
  // An untouched card takes input at once. Its actions wait in `turn` until Python runs.
  const opening =
    isStored || !PREBUILT_KINDS.includes(place.spec.kind)
      ? ask(place, {}).then(({ html }) => mountCard(html))
      : Promise.resolve(mountCard(builtCard.innerHTML));
  warmUp ??= ask(place, {}).catch(() => {});
  opening.catch(() => (el.lastElementChild.textContent = BROKEN));
  const show = async ({ html }) => (await opening).show((shownHtml = html));
  async function refresh() {
    const reply = await ask(place, {});
    // A needless redraw while the student types code could swallow a click on the card.
    if (!hasEditor(place) || reply.html !== shownHtml) await show(reply);
  }
  onChange((key) => (key === place.key || !(place.key || key.startsWith("code:"))) && refresh());
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  await headStart;
  if (hasEditor(place)) await addEditor(el, place, show, refresh);
}

async function addEditor(el, place, show, refresh) {
  const key = `code:${place.key}`;
  const draft = () => getCode(place);
  let editTimer;
  function edited(text) {
    save(key, { text });
    clearTimeout(editTimer);
    editTimer = setTimeout(refresh, EDIT_DELAY_MS);
  }
  const { mountEditor } = await import(new URL("editor.js", import.meta.url).href);
  const editor = mountEditor(el.firstElementChild, {
    code: draft(),
    label: `Ihr Code für ${place.name}. ${KEYS}`,
    edited,
    run,
  });
  el.firstElementChild.addEventListener("focusin", python.startRunner);
  onChange((changed) => {
    if (changed !== key) return;
    editor.setText(draft());
    refresh();
  });
  addEventListener("pageshow", () => editor.setText(draft()));

  const runs = button("Zelle ausführen", run);
  const stops = Object.assign(button("Anhalten", python.stopCode), { hidden: true });
  const resets = button("Vorlage", () => {
    if (editor.text() === place.code || !confirm("Ihren Code durch die Vorlage ersetzen?")) return;
    editor.setText(place.code);
    edited(place.code);
  });
  el.firstElementChild.insertAdjacentHTML(
    "afterend",
    `<div class="site-tools"><small>${KEYS}</small></div><pre class="site-printed"></pre>
     <div class="reglab-spoken" role="status"></div>`,
  );
  const [, tools, printed, spoken] = el.children;
  runs.classList.add("site-main");
  tools.prepend(runs, stops, resets);

  async function run() {
    if (el.ariaBusy) return;
    el.ariaBusy = "true";
    printed.textContent = spoken.textContent = "";
    const slow = setTimeout(() => (stops.hidden = false), 400);
    try {
      const code = editor.text();
      const reply = await python.runCode({ card: place, code, earlier: collectEarlierCells(el) });
      await show(await ask(place, { run: { code, verdict: reply.verdict } }));
      printed.textContent = reply.printed;
      spoken.textContent = el.querySelector(".reglab-verdict").textContent;
    } catch (error) {
      printed.textContent = spoken.textContent = RUN_ERRORS[error.name] ?? CRASHED;
      el.querySelector(".reglab-verdict")?.remove();
    }
    clearTimeout(slow);
    if (document.activeElement === stops) runs.focus();
    stops.hidden = true;
    el.ariaBusy = null;
  }
}
