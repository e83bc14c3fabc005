// The page around the views: which one shows, and in which language.

import { prefill } from "./calculator/form.js";
import { currentView, fragment, pageKeys, remember, viewKeys, writeLink } from "./link.js";
import "./double-tap.js";
import { notePlace, resume } from "./place.js";
import { closeSheets } from "./sheets.js";
import { addComponents, byId, onLanguageButton, orNull, root, translate } from "./page.js";
import {
  foresee,
  holdUntil,
  load,
  loadViews,
  onMessage,
  showFailure,
  start,
} from "./runtime/python.js";

const sections = [...document.querySelectorAll("main > section")];
/** @type {Record<string, string>} */
const shown = {};
// Sections may share an item of the navigation, which then leads to the one shown last.
/** @type {Record<string, string>} */
const lastBehind = {};
let page = pageKeys();
/** @type {Promise<any[]> | undefined} */
let calculator;

// What Python waits for: in an embed the first use; in a stored site, a pending update.
function startingSignal() {
  if (page.embed)
    return import("./embed/embed.js").then(
      ({ firstUse }) => firstUse,
      () => {},
    );
  const resumed = import("./runtime/offline.js").then(
    ({ resumed }) => resumed,
    () => {},
  );
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.workerStart
    ? resumed
    : undefined;
}

const signal = startingSignal();
const hasStored = () =>
  orNull(() => Object.keys(localStorage).some((name) => /^pydwz-(note )?calculator/.test(name)));

/**
 * An embed with nothing stored loads the rest at its first use. Naming all modules saves round trips.
 * @param {Keys} keys
 */
async function showCalculator(keys) {
  if (!calculator) prefill(history.state?.entries ? {} : keys);
  calculator ??= Promise.resolve(page.embed && !hasStored() && signal).then(() =>
    Promise.all(
      [
        "calculator/calculator",
        "calculator/entries",
        "calculator/answer",
        "calculator/folds",
        "storage/storage",
        "storage/database",
        "views/device",
        "views/output",
      ].map((name) => load(`${name}.js`)),
    ),
  );
  const [loaded] = await calculator.catch((error) => [showFailure(error.report)]);
  if (currentView() === "calculator") loaded?.openCalculator(viewKeys());
}

/**
 * @param {HTMLElement} section
 * @param {Keys} params
 */
async function showView(section, params) {
  const state = JSON.stringify([root.lang, params]);
  if (shown[section.id] === state) return;
  shown[section.id] = state;
  const target = `pydwz.ui.${section.dataset.view}.view:create`;
  await signal;
  foresee([target]);
  const { show } = await loadViews();
  await show(section, target, { lang: root.lang, params });
}

function route() {
  const section = sections.find(({ id }) => id === currentView()) ?? sections[0];
  const keys = viewKeys();
  // A link from one view to another names no language, and must not lose it.
  page = { ...page, ...pageKeys() };
  remember(section.id, keys);
  notePlace(section.id, keys);
  closeSheets();
  if (
    String(Object.keys(page)) !== String(Object.keys(pageKeys())) ||
    section.id !== currentView()
  ) {
    history.replaceState(history.state, "", fragment(section.id, keys, page));
  }
  translate();
  for (const link of document.querySelectorAll("#help, #more, #licences"))
    link.hash = `lang=${root.lang}`;
  // The ways into the future lie far down on their pages.
  if (section.id === "future" && section.hidden) scrollTo(0, 0);
  sections.forEach((each) => (each.hidden = each !== section));
  const item = section.dataset.item ?? section.id;
  lastBehind[item] = section.id;
  for (const link of document.querySelectorAll("#views a"))
    link.ariaCurrent = link.hash === `#view=${item}` ? "page" : null;
  if (section.id === "calculator") showCalculator(keys);
  else showView(section, keys).catch(() => delete shown[section.id]);
}

for (const section of sections.slice(1)) {
  section.addEventListener("pydwz-link", (/** @type {CustomEvent} */ { detail }) => {
    shown[section.id] = JSON.stringify([root.lang, detail]);
    writeLink(section.id, detail);
    notePlace(section.id, detail);
  });
}

byId("views").addEventListener("click", (/** @type {MouseEvent} */ event) => {
  const item = event.target?.closest?.("a")?.hash.split("=")[1];
  if (!item || event.ctrlKey || event.metaKey) return;
  const view = lastBehind[item] ?? item;
  event.preventDefault();
  // A second tap on the shown view leads to its top.
  location.hash = fragment(
    view,
    view === currentView() && byId(view).dataset.resume ? {} : undefined,
  );
});

onLanguageButton((lang) => location.replace(fragment(currentView(), undefined, { ...page, lang })));
byId("erase").addEventListener("click", async () =>
  (await import("./storage/erase.js")).askToErase(),
);
onMessage(
  async (message) =>
    message.storage && (await import("./storage/storage.js")).answerPython(message),
);
addEventListener("hashchange", route);
if (!page.embed) {
  addComponents();
  resume();
}
if (signal) holdUntil(signal);
start();
route();
