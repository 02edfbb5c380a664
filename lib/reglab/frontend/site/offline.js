// Has the service worker keep the site, and brings a new version in.

import { button, note } from "./notes.js";

const { serviceWorker } = navigator; // missing without https
const NEWER = "Es gibt eine neue Fassung des Kurses. Ihre Antworten bleiben erhalten.";

export async function keepOffline(quiet) {
  if (!serviceWorker) return;
  let controlled = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => {
    if (controlled) location.reload(); // this page's files are gone
    controlled = true;
  });
  (await serviceWorker.getRegistration("."))?.waiting?.postMessage("if alone");
  await quiet;
  const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
  const offer = () => {
    const { waiting } = registration;
    const take = button("Jetzt laden", () => waiting.postMessage("now"));
    if (waiting && controlled) note("version", NEWER, take);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  await serviceWorker.ready;
  document.documentElement.dataset.offline = "ready";
  await registration.update();
}
