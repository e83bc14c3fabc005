// Shows Python's answer: its regions, each row's notes, and each mistake beside its field.

import { readForm, same, view, writeFields } from "./form.js";
import { fieldOf, lists, unmark } from "./rows.js";
import { addComponents, byId, element, linkStyles, say } from "../page.js";

/**
 * @typedef {{remark: string, points: string, why: string, outcomes?: string[]}} Note
 * @typedef {{html: Keys, notes: Record<string, Note[]>}} Result
 * @typedef {{table?: string, row: number, field: string, html: string}} Mistake
 */

// What a return visit shows before Python has started. Outer regions come first.
const FRAME = ["calculator-menu", "sheets", "elo-fields", "targets", "keep"];
const FIGURES = ["heading", "headline", "assumptions", "queries"];
/** @type {WeakMap<Element, unknown>} */
const drawn = new WeakMap();
/** @type {string[]} */
let marked;
let pause = 0;

export const styled = Promise.all([addComponents(), linkStyles("css/calculator-answer.css")]);

/** @param {Keys} regions */
export function paint(regions) {
  for (const [id, html] of Object.entries(regions)) {
    const place = byId(id);
    if (!place || drawn.get(place) === html) continue;
    const texts = html.includes("<input") && readForm().fields;
    drawn.set(place, (place.innerHTML = html));
    if (texts) writeFields(texts);
  }
}

export const painted = () =>
  Object.fromEntries([...FRAME, ...FIGURES].map((id) => [id, drawn.get(byId(id)) ?? ""]));

/**
 * @param {Element} row
 * @param {Note} note
 */
function drawNote(row, { remark, points, why, outcomes }) {
  const figure = row.querySelector(".more b");
  figure.textContent = points;
  figure.className = { "+": "gain", "−": "loss" }[points[0]] ?? "";
  row.querySelector(".remark").textContent = remark;
  row.querySelector(".why").textContent = why;
  row.querySelectorAll(".results button").forEach((button, place) => {
    if (outcomes?.[place]) button.dataset.outcome = button.ariaDescription = outcomes[place];
    else for (const name of ["data-outcome", "aria-description"]) button.removeAttribute(name);
  });
}

/** @param {Result} result */
export function drawResult({ html, notes }) {
  paint(html);
  for (const [table, list] of Object.entries(lists)) {
    [...list.children].forEach((row, number) => {
      const note = notes[table]?.[number] ?? { remark: "", points: "", why: "" };
      const text = JSON.stringify(note);
      if (drawn.get(row) !== text) drawNote(row, note);
      drawn.set(row, text);
    });
  }
}

export function clearResult() {
  const blank = Object.fromEntries(
    [...FIGURES, "steps", "goal-dwz", "goal-elo"].map((id) => [id, ""]),
  );
  const heading = `<h1>${say("Deine neue DWZ", "Your new DWZ")}</h1>`;
  drawResult({ html: { ...blank, heading }, notes: {} });
}

/**
 * @param {Mistake} mistake
 * @returns {HTMLElement}
 */
function inputOf({ table, row, field }) {
  const rows = lists[table ?? (field === "carried" ? "earlier" : "rows")].children;
  const named = !table && view.querySelector(`[name="${field}"]`);
  return named || fieldOf(rows[row] ?? rows[rows.length - 1], table ? field : "dwz");
}

/** @param {{input: HTMLElement, html: string}[]} mistakes */
function mark(mistakes) {
  const words = mistakes.map(({ html }) => html);
  if (same(words, marked) && mistakes.every(({ input }) => input.ariaInvalid)) return;
  marked = words;
  for (const part of view.querySelectorAll("#own, #sheets, .games")) unmark(part);
  mistakes.forEach(({ input, html }, number) => {
    const error = element("p", { className: "error", id: `error-${number}`, innerHTML: html });
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", error.id);
    input.closest(".fields, li")?.append(error);
  });
}

/**
 * Half a number is no mistake yet, and no news: the field being typed in is marked only after a pause.
 * @param {{mistakes: Mistake[], announcement: string}} answer
 */
export function markMistakes({ mistakes, announcement }) {
  const placed = mistakes.map((mistake) => ({ html: mistake.html, input: inputOf(mistake) }));
  mark(placed.filter(({ input }) => input !== document.activeElement || input.ariaInvalid));
  clearTimeout(pause);
  pause = setTimeout(() => {
    mark(placed);
    paint({ announcement });
  }, 700);
}
