// The page's two Python interpreters. `renderer` makes all HTML and never runs a student's code.
// `runner` runs that code, which can forge any of its replies, so they are only ever shown as text.

import { Interpreter } from "./interpreter.js";
import { button, note } from "./notes.js";

const FAILED =
  "Python lässt sich nicht starten, darum antworten Aufgaben nicht und Regler nur zum Teil. " +
  "Texte und Bilder können Sie lesen. Prüfen Sie die Verbindung, oder nehmen Sie einen neueren Browser.";
const SILENCE = {
  stopped: "Das Bild lädt noch …",
  loading: "Python lädt noch …",
  ready: "Python rechnet noch.",
  failed: "Python lässt sich nicht starten.",
};

const { dataset } = document.documentElement;
const renderer = new Interpreter(enter);
const runner = new Interpreter((state) => {
  if (state === "failed") runner.rejectPendingRequests(new DOMException(state, "NetworkError"));
});
let settle;
let readiness = Promise.withResolvers();

export const settled = new Promise((resolve) => (settle = resolve)); // the first start is over
export const silence = () => SILENCE[renderer.state];
export const isReady = () => renderer.state === "ready";
export const waitUntilReady = async () => isReady() || readiness.promise;

function enter(state) {
  dataset.python = state;
  note("loading", state === "loading" && "Python lädt …");
  note("failed", state === "failed" && FAILED, button("Noch einmal versuchen", () => renderer.start()));
  if (state !== "loading") settle();
  if (state !== "ready") return;
  readiness.resolve();
  readiness = Promise.withResolvers(); // for a restart after a crash
}

export const start = () => renderer.state === "stopped" && renderer.start();
export const ask = (question) => renderer.sendRequest(question);

// Started on demand, so that a reader who edits no code needs memory for one interpreter only.
export function startRunner() {
  if (runner.state === "stopped" || runner.state === "failed") runner.start();
}

export function runCode(request) {
  startRunner();
  return runner.sendRequest(request);
}

// A loop without end stops only with its worker.
export function stopCode() {
  runner.rejectPendingRequests(new DOMException("stopped", "AbortError"));
  runner.start();
}
