// Installs the service worker once the page is at rest, and says when the site works offline.
import { byId, element, onLanguage, say } from "../page.js";
import { isBusy, onMessage } from "./python.js";
import { epochOf, withTables } from "../storage/storage.js";

const REST = 2500;
const line = byId("offline");
// The line is in the menu, where automation would not see it.
const ready = element("p", { className: "visually-hidden", ariaHidden: "true" });
ready.dataset.testid = "offline-ready";
/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let erased = false;

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
const offer = (words, onclick) => line.append(element("button", { onclick }, words));

function draw() {
  if (erased) line.replaceChildren();
  if (erased && !registration)
    offer(say("Wieder offline verfügbar machen", "Make available offline again"), () =>
      attempt(register),
    );
  if (registration?.active?.state !== "activated") return;
  ready.textContent = say(
    "✓ Läuft auf diesem Gerät auch offline. ",
    "✓ Works offline on this device. ",
  );
  document.body.append(ready);
  line.replaceChildren(ready.textContent);
  if (registration.waiting)
    offer(say("Neue Version laden", "Load the new version"), () =>
      registration?.waiting?.postMessage("now"),
    );
}

// The rest of the site must not compete with what the user is waiting for.
async function atRest() {
  let lastActive = performance.now();
  onMessage(() => (lastActive = performance.now()));
  while (performance.now() - lastActive < REST) {
    await pause(100);
    if (isBusy()) lastActive = performance.now();
  }
}

/** @param {ServiceWorkerRegistration} found */
function follow(found) {
  registration = found;
  /** @param {ServiceWorker | null} worker */
  const watch = (worker) => worker?.addEventListener("statechange", draw);
  [found.installing, found.waiting, found.active].forEach(watch);
  found.onupdatefound = () => watch(found.installing);
  draw();
}

const script = new URL("../../sw.js", import.meta.url);

/**
 * Nothing has been typed yet, so this is the moment to switch to a version that is waiting.
 * Chromium does so only while the old one has no request to serve.
 * @param {ServiceWorkerContainer} container
 */
async function resume(container) {
  if (container.controller?.scriptURL !== script.href) return;
  container.addEventListener("controllerchange", () => location.reload());
  const found = await container.getRegistration();
  if (found) follow(found);
  if (!found?.waiting) return;
  await pause(250);
  found.waiting?.postMessage("if alone");
  await pause(1500);
}

/** @param {ServiceWorkerContainer} container */
const register = async (container) => follow(await container.register(script));

/**
 * Once the user has erased everything, the site is stored again only at his request.
 * @param {ServiceWorkerContainer} container
 */
async function install(container) {
  await atRest();
  if (registration) return registration.update();
  erased = Boolean(await withTables("readonly", epochOf).catch(() => 0));
  if (erased && container) draw();
  else await register(container);
}

/**
 * Without a service worker, storage or a connection, the page simply goes on as it is.
 * @param {(container: ServiceWorkerContainer) => Promise<unknown>} step
 */
const attempt = (step) => (async () => step(navigator.serviceWorker))().catch(() => {});

export const resumed = attempt(resume);
resumed.then(() => attempt(install));
onLanguage(draw);
