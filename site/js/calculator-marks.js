// Puts each mistake beside its field.

import { fields, same, view } from "./calculator-form.js";
import { fieldOf, lists, unmark } from "./calculator-rows.js";

let shown = [];
let pause;

function inputOf({ table, row, field }) {
  const rows = lists[table ?? (field === "carried" ? "earlier" : "rows")].children;
  const inRow = (name) => fieldOf(rows[row] ?? rows[rows.length - 1], name);
  return table ? inRow(field) : (fields[field] ?? inRow("dwz"));
}

function mark(mistakes) {
  const words = mistakes.map(({ html }) => html);
  if (same(words, shown) && mistakes.every(({ input }) => input.ariaInvalid)) return;
  shown = words;
  for (const part of view.querySelectorAll(".fields:not(.official), .games")) unmark(part);
  mistakes.forEach(({ input, html }, number) => {
    const error = Object.assign(document.createElement("p"), { className: "error", id: `error-${number}`, innerHTML: html });
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", error.id);
    input.closest(".fields, li").append(error);
    input.closest("details")?.setAttribute("open", "");
  });
}

// Half a number is no mistake yet: the field being typed in is marked only after a pause.
export function markMistakes(mistakes, afterPause) {
  const placed = mistakes.map((mistake) => ({ ...mistake, input: inputOf(mistake) }));
  mark(placed.filter(({ input }) => input !== document.activeElement || input.ariaInvalid));
  clearTimeout(pause);
  pause = setTimeout(() => {
    mark(placed);
    afterPause();
  }, 700);
}
