// The parts of the calculator that are downloads of their own.

import { entries } from "./entries.js";
import { filled, later, same, view } from "./form.js";
import { byId, root, say } from "../page.js";
import { call, loadViews } from "../runtime/python.js";

/** @type {Record<string, unknown>} */
const asked = {};

/**
 * Loads the fold once for each `wish`. Until then, and if that fails, its hint says why it is empty.
 * @param {string} id
 * @param {Json} wish
 * @param {string} why
 * @param {(place: HTMLElement, wish: Json) => Promise<unknown>} load
 */
async function fill(id, wish, why, load) {
  const [place, hint] = [byId(id), byId(`${id}-why`)];
  if (!place.closest("details").open) return;
  place.hidden = Boolean(why);
  if (why || asked[id] === undefined) hint.innerHTML = why || say("Lädt …", "Loading …");
  if (why) asked[id] = null;
  if (why || same(wish, asked[id])) return;
  asked[id] = wish;
  try {
    await load(place, wish);
    if (!place.hidden) hint.textContent = "";
  } catch {
    delete asked[id];
    place.hidden = true;
    hint.textContent = say(
      "Das ließ sich nicht laden. Prüf die Verbindung und klapp es noch einmal auf.",
      "This could not be loaded. Check the connection and unfold it again.",
    );
  }
}

/** @type {(target: string) => (place: HTMLElement, wish: Json) => Promise<unknown>} */
const showView = (target) => async (place, wish) =>
  (await loadViews()).show(place, `pydwz.ui.${target}`, wish);

/**
 * @param {HTMLElement} place
 * @param {Json} request
 */
async function showDifference(place, request) {
  const needs = request.official.sheet?.includes("\n") ? ["pydwz.formats"] : [];
  const { html, field } = await call("pydwz.ui.difference.view:answer", request, { needs });
  if (asked.difference !== request) return;
  place.innerHTML = html;
  for (const input of view.querySelectorAll("#official [name]"))
    input.ariaInvalid = input.name === `official-${field}` ? "true" : null;
}

/**
 * @param {Keys | null} link
 * @param {string} why There is no link.
 * @param {string} [today]
 */
export function showFolds(link, why, today) {
  const { lang } = root;
  const figures = Object.entries(filled(later, /^official-/));
  const official = Object.fromEntries(figures.map(([name, text]) => [name.split("-")[1], text]));
  const params = { ...link, ...filled(later, /^outlook-/) };
  fill("outlook", { lang, params }, why, showView("outlook.view:create"));
  fill("difference", { lang, today, link, official }, why, showDifference);
}

/**
 * Undo, the bin and files: pydwz/ui/entries/view.py. Once wanted, it follows the form's collection.
 * @param {boolean} [isWanted]
 */
export function showData(isWanted = false) {
  const wish = { lang: root.lang, params: { collection: entries.collection, step: entries.step } };
  if (!(isWanted || asked.data) || same(wish, asked.data)) return;
  asked.data = wish;
  const target = `entries.view:${entries.own ? "create" : "create_for_link"}`;
  // The page shows the failure, and the menu's next opening tries again.
  showView(target)(byId("data"), wish).catch(() => delete asked.data);
}
