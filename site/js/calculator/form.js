// The calculator's form as data. With rows.js it is all that a waiting embed needs.

import { fieldOf, keepSpareRow, lists, readRow, textOf, writeRows } from "./rows.js";
import { keysOf } from "../link.js";
import { byId, element, say } from "../page.js";

/**
 * `Form` in pydwz/ui/calculator/form.py.
 * @typedef {import("./rows.js").Row} Row
 * @typedef {{fields: Keys, rows: Row[], earlier?: Row[], pasted?: Json}} Form
 */

// These have no field until Python has drawn one, or none at all.
const LATER = /^(lifted|next|names|old|k|peak|played|(official|outlook)-.+)$/;
// The form as it is typed, for when Python may not have made a link of it yet. A table is a list
// of rows, each a query of its own.
const TYPED = { rows: "typed-games", earlier: "typed-carried" };

/** @type {HTMLElement} */
export const view = byId("calculator");
/** @type {Record<string, HTMLInputElement>} */
export const fields = Object.fromEntries(
  [...view.querySelectorAll("[name]")].map((field) => [field.name, field]),
);
/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {Form} form */
export const isBlank = (form) =>
  !form.rows.length && !form.earlier?.length && !Object.values(form.fields).some(Boolean);
/** @type {(texts: Partial<Keys>, names?: RegExp) => Keys} */
export const filled = (texts, names = /./) =>
  /** @type {Keys} */ (
    Object.fromEntries(Object.entries(texts).filter(([name, text]) => text && names.test(name)))
  );
/** @type {Json} */
let pasted = null;
/** @type {Keys} */
export let later = {};
/** @type {Element[]} */
let sent = [];

/** @param {HTMLInputElement} field */
const enteredIn = (field) =>
  field.type === "checkbox" ? "1".repeat(+field.checked) : textOf(field);
/** @param {Element} list */
const rowsOf = (list) => [...list.children].slice(0, -1).map(readRow);

/** @returns {Required<Form>} */
export const readForm = () => ({
  fields: {
    ...Object.fromEntries(Object.values(fields).map((field) => [field.name, enteredIn(field)])),
    ...filled(later),
  },
  rows: rowsOf(lists.rows),
  earlier: rowsOf(lists.earlier),
  pasted,
});

/** @param {Keys} texts */
export function writeFields(texts) {
  for (const field of view.querySelectorAll("[name]:not(select)")) {
    const text = texts[field.name] ?? "";
    if (enteredIn(field) === text) continue;
    if (field.name === "end") field.type = "date";
    if (field.type === "checkbox") field.checked = !["", "0"].includes(text);
    else field.value = text;
    if (field.type === "date" && field.value !== text)
      Object.assign(field, { type: "text", value: text });
    if (field.matches(":focus")) field.select();
  }
}

/**
 * Links, and entries of version 1, have their carried games as one text. Earlier entries have the
 * outlook's keys as one query. Without a `cursor` this is another form, and not the same in other words.
 * @param {Form} form
 * @param {{table?: string, row?: number}} [cursor]
 */
export function writeForm(form, cursor) {
  const texts = { ...keysOf(form.fields.outlook ?? ""), ...form.fields };
  later = filled(texts, LATER);
  writeFields(texts);
  /** @type {Record<string, Row[]>} */
  const tables = {
    rows: form.rows,
    earlier: form.earlier ?? (texts.carried ? [{ dwz: texts.carried }] : []),
  };
  for (const [name, list] of Object.entries(lists))
    writeRows(list, tables[name], cursor?.table === name ? cursor.row : 0);
  pasted = form.pasted ?? null;
  // Nothing folds away while the user types.
  if (!cursor) {
    byId("with-elo").hidden = byId("carried").hidden = true;
    byId("own").classList.add("known");
  }
  arrange();
}

export function linkOfForm() {
  /** @type {Json} */
  const form = readForm();
  /** @param {Row} row */
  const query = (row) => String(new URLSearchParams(typedIn(row)));
  const tables = Object.entries(TYPED).map(([table, key]) => [
    key,
    form[table].map(query).join(" "),
  ]);
  return filled({ ...form.fields, ...Object.fromEntries(tables) });
}

/** @param {Row} row */
const typedIn = (row) => filled(row, /^(dwz|elo|result|end|name)$/);

/**
 * @param {Keys} keys
 * @returns {Form}
 */
export function formOfLink(keys) {
  const typed = Object.entries(TYPED).filter(([, key]) => keys[key]);
  const tables = typed.map(([table, key]) => [
    table,
    keys[key].split(" ").map(keysOf).map(typedIn),
  ]);
  const column = keys.elo && !keys.dwz && !keys.first ? "elo" : "dwz";
  return {
    fields: keys,
    rows: keys.games ? [{ [column]: keys.games }] : [],
    ...Object.fromEntries(tables),
  };
}

export function arrange() {
  const { dwz, index, first, end, elo } = fields;
  const hasDwz = Boolean(dwz.value) && !first.checked;
  const elos = [elo, ...lists.rows.querySelectorAll('[data-field="elo"]')];
  dwz.disabled = index.disabled = first.checked;
  dwz.classList.toggle("long", dwz.value.length > 5);
  end.classList.toggle("unset", !textOf(end));
  if (!hasDwz) byId("own").classList.remove("known");
  if (later.k || later.peak || later.played || elos.some(({ value }) => value))
    byId("with-elo").hidden = false;
  if (lists.earlier.children[1]) byId("carried").hidden = false;
  lists.rows.classList.toggle("with-elo", !byId("with-elo").hidden);
  byId("carry").hidden = hasDwz || !byId("carried").hidden;
  byId("example").hidden = Boolean(lists.rows.children[1]) || !isBlank(readForm());
  if (sent.length && !same(readForm(), early.given))
    for (const part of sent.splice(0)) part.remove();
}

/**
 * A link's `result` is the sender's figure and this sum, which any change to the link spoils.
 * @param {Keys} keys
 * @param {string} figure
 */
export function signed({ result, ...keys }, figure) {
  let sum = 0;
  for (const letter of JSON.stringify([figure, Object.entries(keys).sort()]))
    sum = Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0;
  return `${figure}_${sum.toString(36)}`;
}

/** @param {Keys} keys */
function showSent(keys) {
  const [, figure, scale, rating, change] = /^((DWZ|Elo)_(\d+)_(-?\d*))_/.exec(keys.result) ?? [];
  if (!figure || keys.result !== signed(keys, figure)) return;
  const [sign, tone] = [["−", "loss"], ["±"], ["+", "gain"]][Math.sign(+change) + 1] ?? [];
  const number = element("strong", {}, rating);
  number.dataset.testid = "sent-rating";
  const pill = element("span", { className: `change ${tone}` }, sign + Math.abs(+change));
  const caption = say(" laut Absender, wird geprüft …", " as sent, being checked …");
  sent = [
    element("p", { className: "number" }, number, change && pill),
    element("small", {}, scale + caption),
  ];
  byId("headline").replaceChildren(sent[0]);
  byId("heading").append(sent[1]);
}

// What was in the form before the user came, and the button that was pressed while nobody listened.
/** @type {{given: Required<Form>, keys?: Keys, pressed?: HTMLElement | null}} */
export const early = { given: { fields: {}, rows: [], earlier: [], pasted } };

/** @param {Keys} keys */
export function prefill(keys) {
  Object.values(lists).forEach(keepSpareRow);
  if (!isBlank(readForm())) return;
  writeForm(formOfLink(keys));
  Object.assign(early, { given: readForm(), keys });
  showSent(keys);
}

view.addEventListener("click", ({ target }) => (early.pressed = target?.closest?.("[data-do]")));
view.addEventListener("input", ({ target }) => {
  if (LATER.test(target?.name)) later[target?.name] = target?.value;
  arrange();
});
view.addEventListener("keydown", (/** @type {any} */ event) => {
  const { dwz, index, born } = fields;
  const order =
    /\d\s*[-–]/.test(dwz.value) && event.target === dwz ? [dwz, born] : [dwz, index, born];
  const place = order.indexOf(event.target);
  if (event.key !== "Enter" || place < 0) return;
  event.preventDefault();
  [...order, fieldOf(lists.rows, "dwz")][place + 1].focus();
});
