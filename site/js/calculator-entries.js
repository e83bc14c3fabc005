// Whose entries the form shows, and their way into the store. pydwz/ui/entries/ is the other end.
//
// A shelf has the document "entries". Whatever a step removes or replaces is first put aside as a
// document of its own. Undo follows the chain of those, and Python moves the others to the bin.

import { byId, early, formOfLink, readForm, same, writeForm } from "./calculator-form.js";
import { pageKeys, writeLink } from "./link.js";
import { jot, onChange, peek } from "./storage.js";

export const EMPTY = { fields: {}, rows: [] };
const ENTRIES = "entries";
const embed = pageKeys().embed ? (history.state?.embed ?? location.hash) : "";
// Each embed has entries of its own. Edits to a link lie apart, and never touch them.
const OWN = `calculator${embed}`;
const LINK = `calculator-link${embed}`;

// `source` is the link that the address shows, `undo` the step to take back, and `stored` the
// document as this tab last saw it in the store.
export const entries = { shelf: OWN, own: true, source: {}, undo: null, stored: null, hasOwn: false, hasAside: false };
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
let unsaved = false;
let lastRead = 0;

const inTurn = (step) => (turn = turn.then(step, step));
const isForm = (found) => Boolean(found?.fields && Array.isArray(found.rows));
export const isBlank = (form) => !form.rows.length && !form.earlier?.length && !Object.values(form.fields).some(Boolean);

function ofVersion1() {
  try {
    return JSON.parse(sessionStorage.getItem(`pydwz-${OWN}`) ?? localStorage.getItem(`pydwz-${OWN}`));
  } catch {
    return null;
  }
}

async function read(shelf) {
  const found = (await peek(shelf, ENTRIES)) ?? (shelf === OWN ? ofVersion1() : null);
  lastRead = performance.now();
  return isForm(found) ? found : null;
}

function putAside(shelf, form, kind) {
  const key = `aside ${Date.now()} ${crypto.getRandomValues(new Uint32Array(1))}`;
  jot(shelf, key, { ...form, kind });
  entries.hasAside = true;
  return { key, kind };
}

function write() {
  unsaved = false;
  const current = { ...readForm(), source: entries.source, undo: entries.undo };
  if (same(current, entries.stored)) return;
  entries.stored = current;
  jot(entries.shelf, ENTRIES, current);
}

// What this tab has not seen was written by another, and is never simply overwritten.
export function save() {
  if (!unsaved && performance.now() - lastRead < 1000) return write();
  unsaved = true;
  inTurn(async () => {
    if (!unsaved) return;
    const theirs = await read(entries.shelf);
    if (theirs && !isBlank(theirs) && !same(theirs, entries.stored)) putAside(entries.shelf, theirs, entries.own ? "tab" : "link");
    write();
  });
}

// `before` is the form that the step of this `kind` has just changed.
export function saveStep(before, kind) {
  entries.undo = putAside(entries.shelf, { ...before, undo: entries.undo }, kind);
  save();
}

function show(found) {
  writeForm(found);
  entries.undo = found.undo ?? null;
}

export async function undo() {
  const step = entries.undo;
  const before = step && (await peek(entries.shelf, step.key));
  if (step !== entries.undo) return;
  entries.undo = null;
  if (!isForm(before)) return;
  show(before);
  write();
  jot(entries.shelf, step.key, null);
}

// The mark in the history tells a reload from a link that somebody has sent.
export function settle(own, source) {
  Object.assign(entries, { own, source, shelf: own ? OWN : LINK });
  history.replaceState({ entries: own ? "own" : "link", embed }, "");
}

// Typing that came before the stored entries goes on top of them.
function withEarlyTyping(found) {
  const typed = readForm();
  const texts = Object.entries(typed.fields).filter(([name, text]) => text !== (early.given.fields[name] ?? ""));
  const added = (table) => typed[table].filter((row, number) => !same(row, early.given[table][number]));
  writeForm(found);
  const form = readForm();
  return {
    ...form,
    fields: { ...form.fields, ...Object.fromEntries(texts) },
    rows: [...form.rows, ...added("rows")],
    earlier: [...form.earlier, ...added("earlier")],
  };
}

// Resolves to whether the user has typed before this.
export const open = (keys, first) =>
  inTurn(async () => {
    const mark = history.state?.entries;
    const [mine, edited] = await Promise.all([read(OWN), mark === "link" && read(LINK)]);
    const isMine = !Object.keys(keys).length || same(mine?.source, keys) || (first && Boolean(embed));
    const own = mark ? mark === "own" && (Boolean(mine) || isMine) : isMine;
    const found = own ? mine : same(edited?.source, keys) ? edited : null;
    const now = readForm();
    const typed = first && !same(now, early.given) && !isBlank(now);
    settle(own, keys);
    Object.assign(entries, { stored: found, undo: null, hasOwn: Boolean(mine) && !isBlank(mine) });
    if (!own) lastRead = -Infinity;
    if (!typed) show(found ?? formOfLink(keys));
    else if (found || !same(early.keys, keys)) writeForm(withEarlyTyping(found ?? formOfLink(keys)));
    if (typed) save();
    return typed;
  });

export const backToOwn = () =>
  inTurn(async () => {
    settle(true, {});
    entries.stored = await read(OWN);
    show(entries.stored ?? EMPTY);
  });

export const takeOver = () =>
  inTurn(async () => {
    const mine = await read(OWN);
    settle(true, entries.source);
    entries.undo = mine && !isBlank(mine) ? putAside(OWN, mine, "replaced") : null;
    write();
  });

// Shows what another tab, or the bin, has put into the store. Resolves to whether there was any.
export const reread = () =>
  inTurn(async () => {
    const seen = entries.stored;
    const theirs = await read(entries.shelf);
    if (!theirs || unsaved || seen !== entries.stored || same(theirs, seen)) return false;
    entries.stored = theirs;
    show(theirs);
    return true;
  });

export function followOtherTabs(redraw) {
  const follow = async () => entries.own && (await reread()) && redraw();
  onChange(OWN, follow);
  addEventListener("pydwz-erased", () => {
    entries.stored = null;
    show(EMPTY);
    writeLink("calculator", {});
    redraw();
  });
  // The bin has given something back.
  byId("data").addEventListener("pydwz-link", async () => (await reread()) && redraw());
  addEventListener("storage", ({ key }) => key?.includes(`${OWN} ${ENTRIES}`) && follow());
}

// The last result, for the time until Python has started. Python never opens this shelf.
export const keepResult = (result) => entries.own && entries.stored && jot("calculator-result", OWN, result);
export const lastResult = () => peek("calculator-result", OWN);

addEventListener("pagehide", () => unsaved && write());
