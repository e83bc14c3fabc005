// Shows Python's answer: its regions, each mistake beside its field, and the folds that are downloads of their own.

import { entries } from "./entries.js";
import { fields, outlookKeys, same, view } from "./form.js";
import { fieldOf, lists, unmark } from "./rows.js";
import { addComponents, byId, element, root, say } from "../page.js";
import { call, loadViews } from "../runtime/python.js";

const drawn = {};
const asked = {};
let marked, pause;

addComponents();

export function paint(regions) {
  for (const [id, html] of Object.entries(regions)) {
    if (drawn[id] !== html) byId(id).innerHTML = html;
    drawn[id] = html;
  }
}

export function drawResult({ html, notes }) {
  paint(html);
  for (const [table, list] of Object.entries(lists)) {
    list.querySelectorAll(".remark").forEach((remark, number) => {
      const text = notes[table]?.[number] ?? "";
      if (remark.textContent !== text) remark.textContent = text;
    });
  }
}

function inputOf({ table, row, field }) {
  const rows = lists[table ?? (field === "carried" ? "earlier" : "rows")].children;
  const inRow = (name) => fieldOf(rows[row] ?? rows[rows.length - 1], name);
  return table ? inRow(field) : (fields[field] ?? inRow("dwz"));
}

function mark(mistakes) {
  const words = mistakes.map(({ html }) => html);
  if (same(words, marked) && mistakes.every(({ input }) => input.ariaInvalid)) return;
  marked = words;
  for (const part of view.querySelectorAll(".fields:not(.official), .games")) unmark(part);
  mistakes.forEach(({ input, html }, number) => {
    const error = element("p", { className: "error", id: `error-${number}`, innerHTML: html });
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", error.id);
    input.closest(".fields, li").append(error);
    input.closest("details")?.setAttribute("open", "");
  });
}

// Half a number is no mistake yet, and no news: the field being typed in is marked only after a pause.
export function markMistakes({ mistakes, announcement }) {
  const placed = mistakes.map((mistake) => ({ ...mistake, input: inputOf(mistake) }));
  mark(placed.filter(({ input }) => input !== document.activeElement || input.ariaInvalid));
  clearTimeout(pause);
  pause = setTimeout(() => {
    mark(placed);
    paint({ announcement });
  }, 700);
}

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

const showView = (target) => async (place, wish) =>
  (await loadViews()).show(place, `pydwz.ui.${target}`, wish);

async function showDifference(place, request) {
  const needs = request.official.sheet.includes("\n") ? ["pydwz.formats"] : [];
  const { html, field } = await call("pydwz.ui.difference.view:answer", request, { needs });
  if (asked.difference !== request) return;
  place.innerHTML = html;
  for (const name of Object.keys(request.official))
    fields[`official-${name}`].ariaInvalid = name === field ? "true" : null;
}

export function showFolds(link, why, today) {
  const { lang } = root;
  const figures = [...view.querySelectorAll(".official [name]")].map(({ name, value }) => [
    name.replace("official-", ""),
    value,
  ]);
  fill(
    "outlook",
    { lang, params: { ...link, ...outlookKeys() } },
    why,
    showView("outlook.view:create"),
  );
  fill(
    "difference",
    { lang, today, link, official: Object.fromEntries(figures) },
    why,
    showDifference,
  );
  fill(
    "data",
    { lang, params: { collection: entries.collection } },
    "",
    showView(`entries.view:${entries.own ? "create" : "create_for_link"}`),
  );
}
