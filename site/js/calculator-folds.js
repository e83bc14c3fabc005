// The folded parts of the calculator that are downloaded only when they are opened.

import { entries } from "./calculator-entries.js";
import { byId, fields, same } from "./calculator-form.js";
import { call, loadViews } from "./python.js";

export const say = (de, en) => (document.documentElement.lang === "en" ? en : de);
const asked = {};

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: import.meta.resolve?.("../css/answers.css") }));

// Loads the fold once for each `wish`. Until then, and if that fails, its hint says why it is empty.
async function fill(id, wish, why, load) {
  const [place, hint] = [byId(id), byId(`${id}-why`)];
  if (!place.closest("details").open) return;
  place.hidden = Boolean(why);
  if (why || asked[id] === undefined) hint.innerHTML = why || say("Lädt …", "Loading …");
  if (why) asked[id] = null;
  if (why || same(wish, asked[id])) return;
  asked[id] = wish;
  try {
    await load(place);
    if (!place.hidden) hint.textContent = "";
  } catch {
    delete asked[id];
    place.hidden = true;
    hint.textContent = say("Das ließ sich nicht laden. Prüf die Verbindung und klapp es noch einmal auf.", "This could not be loaded. Check the connection and unfold it again.");
  }
}

export function showOutlook(link, why, lang) {
  const state = { lang, params: { ...link, ...Object.fromEntries(new URLSearchParams(fields.outlook.value)) } };
  fill("outlook", state, why, async (place) => (await loadViews()).show(place, "pydwz.ui.outlook.view:create", state));
}

export function showDifference(link, why, lang, today) {
  const inputs = Object.values(fields).filter(({ name }) => name.startsWith("official-"));
  const official = Object.fromEntries(inputs.map(({ name, value }) => [name.slice("official-".length), value]));
  const request = { lang, today, link, official };
  fill("difference", request, why, async (place) => {
    const needs = official.sheet.includes("\n") ? ["pydwz.formats"] : [];
    const { html, field } = await call("pydwz.ui.difference.view:answer", request, { needs });
    if (asked.difference !== request) return;
    place.innerHTML = html;
    for (const input of inputs) input.ariaInvalid = input.name === `official-${field}` ? "true" : null;
  });
}

export function showData(lang) {
  const state = { lang, params: { shelf: entries.shelf } };
  const target = `pydwz.ui.entries.view:${entries.own ? "create" : "create_for_link"}`;
  return fill("data", state, "", async (place) => (await loadViews()).show(place, target, state));
}
