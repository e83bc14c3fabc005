// The calculator's form as data. With calculator-rows.js it is all that a waiting embed needs.

import { fieldOf, keepSpareRow, lists, readRow, textOf, writeRows } from "./rows.js";
import { keysOf } from "../link.js";
import { byId } from "../page.js";

export const view = byId("calculator");
export const fields = Object.fromEntries(
  [...view.querySelectorAll("[name]")].map((field) => [field.name, field]),
);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const isBlank = (form) =>
  !form.rows.length && !form.earlier?.length && !Object.values(form.fields).some(Boolean);
export const filled = (texts) =>
  Object.fromEntries(Object.entries(texts).filter(([, text]) => text));
let pasted = null;

const enteredIn = (field) =>
  field.type === "checkbox" ? "1".repeat(field.checked) : textOf(field);
const rowsOf = (list) => [...list.children].slice(0, -1).map(readRow);

// `Form` in pydwz/ui/calculator/form.py.
export const readForm = () => ({
  fields: Object.fromEntries(Object.values(fields).map((field) => [field.name, enteredIn(field)])),
  rows: rowsOf(lists.rows),
  earlier: rowsOf(lists.earlier),
  pasted,
});

// Links, and entries of version 1, have their carried games as one text.
export function writeForm(form, cursor) {
  for (const [name, field] of Object.entries(fields)) {
    const text = form.fields[name] ?? "";
    if (enteredIn(field) === text) continue;
    if (name === "end") field.type = "date";
    if (field.type === "checkbox") field.checked = !["", "0"].includes(text);
    else field.value = text;
    if (field.type === "date" && field.value !== text)
      Object.assign(field, { type: "text", value: text });
    if (field.matches(":focus")) field.select();
  }
  const tables = {
    rows: form.rows,
    earlier: form.earlier ?? (form.fields.carried ? [{ dwz: form.fields.carried }] : []),
  };
  for (const [name, list] of Object.entries(lists))
    writeRows(list, tables[name], cursor?.table === name ? cursor.row : 0);
  pasted = form.pasted ?? null;
  if (!cursor) byId("with-elo").open = Boolean(fields.elo.value);
  if (!cursor && tables.earlier.length) byId("carried").open = true;
  arrange();
}

// The outlook's keys of a link, as its one field holds them.
export const outlookOf = (keys) =>
  String(new URLSearchParams(Object.entries(keys).filter(([key]) => key.startsWith("outlook-"))));

export const outlookKeys = () => keysOf(fields.outlook.value);

// The form as it is typed, for when Python may not have made a link of it yet. A table is a list
// of rows, each a query of its own.
const TYPED = { rows: "typed-games", earlier: "typed-carried" };

export function linkOfForm() {
  const form = readForm();
  const query = ({ dwz, elo, result, end }) =>
    String(new URLSearchParams(filled({ dwz, elo, result, end })));
  const tables = Object.entries(TYPED).map(([table, key]) => [
    key,
    form[table].map(query).join(" "),
  ]);
  return filled({ ...form.fields, outlook: "", ...Object.fromEntries(tables), ...outlookKeys() });
}

function typedRow(query) {
  const { dwz, elo, result, end } = keysOf(query);
  return { dwz, elo, result, end };
}

export function formOfLink(keys) {
  const typed = Object.entries(TYPED).filter(([, key]) => keys[key]);
  const tables = Object.fromEntries(
    typed.map(([table, key]) => [table, keys[key].split(" ").map(typedRow)]),
  );
  const column = keys.elo && !keys.dwz && !keys.first ? "elo" : "dwz";
  return {
    fields: { ...keys, outlook: outlookOf(keys) },
    rows: keys.games ? [{ [column]: keys.games }] : [],
    ...tables,
  };
}

export function arrange() {
  fields.dwz.disabled = fields.index.disabled = fields.first.checked;
  byId("carried").hidden = !fields.first.checked && lists.earlier.children.length < 2;
  const anyElo = () =>
    [...lists.rows.querySelectorAll('[data-field="elo"]')].some((field) => field.value);
  lists.rows.classList.toggle(
    "with-elo",
    byId("with-elo").open || Boolean(fields.elo.value) || anyElo(),
  );
}

// What was in the form before the user came, and the button that was pressed while nobody listened.
/** @type {{given: any, keys?: object, pressed: HTMLElement | null}} */
export const early = { given: { fields: {}, rows: [], earlier: [] }, pressed: null };

export function prefill(keys) {
  Object.values(lists).forEach(keepSpareRow);
  if (!isBlank(readForm())) return;
  writeForm(formOfLink(keys));
  Object.assign(early, { given: readForm(), keys });
}

view.addEventListener("click", ({ target }) => (early.pressed = target.closest("[data-do]")));
view.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const indexGiven = target === fields.dwz && /\d\s*[-–]/.test(target.value);
  const order = [fields.dwz, ...(indexGiven ? [] : [fields.index]), fields.born];
  if (key !== "Enter" || !order.includes(target)) return;
  event.preventDefault();
  (order[order.indexOf(target) + 1] ?? fieldOf(lists.rows.firstElementChild, "dwz")).focus();
});
