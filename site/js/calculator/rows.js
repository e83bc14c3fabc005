// The two lists of games: rows, keys and focus. What the texts mean is for Python to say.
import { byId } from "../page.js";

/** @typedef {Record<string, any>} Row `Row` in pydwz/ui/calculator/form.py. */

/** @type {Record<string, any>} */
export const lists = { rows: byId("games"), earlier: byId("earlier") };
/** @type {Keys} */
const KEYS = {
  1: "g",
  "+": "g",
  g: "g",
  5: "r",
  "½": "r",
  "=": "r",
  r: "r",
  0: "v",
  "-": "v",
  v: "v",
  k: "k",
};
// Results whose first key has already moved the cursor on.
/** @type {Keys} */
const LONGER = { "0,5": "r", "0,50": "r", "1/2": "r", "0,0": "v", "1,0": "g" };
// Only decides where Enter takes the cursor: to the result, or past a text that holds its own.
const WANTS_RESULT = /^\s*(\d*(\s*-\s*\d+)?|o)\s*$/i;
// What a row holds besides its texts. See `Row` in Python.
const marks = new WeakMap();
/** @type {{row: Element, typed: string} | null | false} */
let spelling;

/** @type {(row: Element, name: string) => any} */
export const fieldOf = (row, name) => row.querySelector(`[data-field="${name}"]`);
/** @param {Element} row */
const hasOpponent = (row) => Boolean(fieldOf(row, "dwz").value || fieldOf(row, "elo").value);
/** @param {Element} row */
const isEmpty = (row) => !hasOpponent(row) && !readRow(row).result;
/** @param {Element} row */
export const changed = (row) => row.dispatchEvent(new Event("input", { bubbles: true }));
/** @param {HTMLTextAreaElement} field */
const fit = (field) =>
  field.classList.toggle("long", field.value.length > 9 || field.value.includes("\n"));

/** @param {HTMLInputElement} field */
export const textOf = (field) => (field.validity.badInput ? "…" : field.value);

/** @type {(row: Element) => Row} */
export const readRow = (row) => ({
  dwz: fieldOf(row, "dwz").value,
  elo: fieldOf(row, "elo").value,
  result: row.querySelector('[aria-pressed="true"]')?.value ?? "",
  ...(row.parentNode === lists.earlier && { end: textOf(fieldOf(row, "end")) }),
  ...(fieldOf(row, "name").value && { name: fieldOf(row, "name").value }),
  ...marks.get(row),
});

/**
 * @param {Element} row
 * @param {Row} texts
 */
export function writeRow(row, { dwz = "", elo = "", end = "", name = "", result = "", ...rest }) {
  marks.set(row, rest);
  for (const [key, text] of Object.entries({ dwz, elo, end, name })) {
    const field = fieldOf(row, key);
    if (field && textOf(field) !== text) field.value = text;
    if (field) fit(field);
  }
  for (const button of row.querySelectorAll("[aria-pressed]"))
    button.setAttribute("aria-pressed", String(button.value === result));
}

/** @param {Element} element */
export function unmark(element) {
  for (const error of element.querySelectorAll("p.error")) error.remove();
  for (const field of element.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/** @param {any} list */
function newRow(list) {
  const row = list.lastElementChild.cloneNode(true);
  unmark(row);
  writeRow(row, { end: fieldOf(row, "end")?.value });
  return row;
}

/** @param {any} list */
export function keepSpareRow(list) {
  if (!isEmpty(list.lastElementChild)) list.append(newRow(list));
}

/**
 * The row with the cursor stays the same element, and becomes number `cursor`.
 * @param {any} list
 * @param {Row[]} rows
 */
export function writeRows(list, rows, cursor = 0) {
  const focused = list.querySelector("li:focus-within");
  const place = [...list.children].indexOf(focused);
  for (let number = place; focused && number < cursor; number++) focused.before(newRow(list));
  while (list.children.length <= rows.length) list.append(newRow(list));
  while (list.children.length > rows.length + 1) list.lastElementChild.remove();
  list.lastElementChild.querySelector(".more").ariaExpanded = "false";
  [...list.children].forEach((row, number) => {
    writeRow(row, rows[number] ?? { end: rows.at(-1)?.end });
  });
}

/** @param {Element} row */
function focusNext(row) {
  keepSpareRow(row.parentNode);
  const next = row.nextElementSibling ?? row;
  const { dwz, elo } = readRow(row);
  const field = fieldOf(next, elo && !dwz ? "elo" : "dwz");
  field.focus();
  field.select();
}

/**
 * @param {Element} row
 * @param {string} result
 */
function setResult(row, result) {
  writeRow(row, { ...readRow(row), result, pressedLast: true });
  changed(row);
}

/** @param {HTMLTextAreaElement} field */
function leave(field) {
  /** @type {any} */
  const row = field.closest("li");
  const elo = fieldOf(row, "elo");
  if (!hasOpponent(row)) return;
  if (!WANTS_RESULT.test(field.value)) focusNext(row);
  else if (field !== elo && elo.offsetParent) elo.focus();
  else row.querySelector(".results").focus();
}

/** @param {KeyboardEvent} event */
function continueSpelling(event) {
  if (!spelling || event.key === "Shift") return;
  const typed = spelling.typed + event.key.replace(".", ",");
  spelling = Object.keys(LONGER).some((whole) => whole.startsWith(typed)) && { ...spelling, typed };
  if (spelling) event.preventDefault();
  if (spelling && LONGER[typed]) setResult(spelling.row, LONGER[typed]);
}

/** @param {any} event */
function onKey(event) {
  const { target, key } = event;
  const row = target.closest("li");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!target.closest(".results")) return continueSpelling(event);
  const result = KEYS[key.toLowerCase()];
  if (result || (key === "Enter" && target.matches(".results"))) {
    event.preventDefault();
    if (result) setResult(row, result);
    focusNext(row);
    spelling = { row, typed: key };
  } else if (key === "Backspace" || key === "Delete") {
    setResult(row, "");
  }
}

/**
 * The games of one event share its date, so the rows below follow a change.
 * @param {Element} row
 * @param {string} before
 */
function passDateOn(row, before) {
  for (
    let next = row.nextElementSibling;
    next && fieldOf(next, "end").value === before;
    next = next.nextElementSibling
  ) {
    fieldOf(next, "end").value = fieldOf(row, "end").value;
  }
}

// The page has the parts of a row only once.
lists.earlier.firstElementChild.prepend(...lists.rows.firstElementChild.cloneNode(true).children);
for (const name of ["aria-label", "data-en-aria-label"]) {
  const field = fieldOf(lists.earlier, "dwz");
  field.setAttribute(name, name[0] === "a" ? "Restpartien: DWZ" : "Carried games: DWZ");
}

for (const list of Object.values(lists)) {
  let atFocus = "";
  list.addEventListener("keydown", onKey);
  list.addEventListener("focusin", (/** @type {any} */ { target }) => {
    [spelling, atFocus] = [null, target.value];
  });

  // Phones' keyboards do not always send a key for Enter, but they all ask for a line break.
  list.addEventListener("beforeinput", (/** @type {any} */ event) => {
    // The rating takes the place of "?" or "o": behind them it would be another game.
    const { target, data } = event;
    if (target.rows && target.value === atFocus && /^[?o]$/.test(atFocus) && /^\d/.test(data))
      target.value = "";
    if (!/^insert(LineBreak|Paragraph)/.test(event.inputType) || !target.rows) return;
    event.preventDefault();
    leave(target);
  });

  list.addEventListener("input", (/** @type {any} */ { target, inputType }) => {
    const row = target.closest("li");
    keepSpareRow(list);
    if (target.type === "date") {
      passDateOn(row, atFocus);
      atFocus = target.value;
    } else if (target.rows) {
      // A keyboard's own clipboard types the text, lines and all.
      const pasted =
        (inputType === "insertFromPaste" || target.value.includes("\n")) &&
        !WANTS_RESULT.test(target.value);
      const fresh = pasted && (inputType === "insertFromPaste" || !target.matches(".long"));
      const { lifted } = marks.get(row) ?? {};
      marks.set(row, { ...(lifted && { lifted }), ...(fresh && { pasted }) });
      fit(target);
      if (fresh) leave(target);
    }
  });

  // Tapping a result must not close the number pad.
  list.addEventListener(
    "mousedown",
    (/** @type {any} */ event) => event.target.closest("button") && event.preventDefault(),
  );

  list.addEventListener("click", (/** @type {any} */ { target }) => {
    const row = target.closest("li");
    if (!target.matches("[aria-pressed]")) return;
    const pressed = target.getAttribute("aria-pressed") === "true";
    const typing = row.contains(document.activeElement) && hasOpponent(row);
    setResult(row, pressed ? "" : target.value);
    if (!pressed && typing && isEmpty(row.nextElementSibling)) focusNext(row);
  });
}
