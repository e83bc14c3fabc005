// Whose entries the form shows, and their way to and from the store. Undo and the bin are the
// store's: pydwz/ui/calculator/shelf.py is the other end.

import { early, formOfLink, isBlank, readForm, same, writeForm } from "./calculator-form.js";
import { saveBlob } from "./device.js";
import { fragment, pageKeys, remember } from "./link.js";
import { byId, orNull, root } from "./page.js";
import { call } from "./python.js";
import { jot, jotStep, onChange, peek } from "./storage.js";

export const EMPTY = { fields: {}, rows: [] };
const [ENTRIES, SOURCE] = ["entries", "source"];
const embed = pageKeys().embed ? (history.state?.embed ?? location.hash) : "";
// Each embed has entries of its own. Edits to a link lie apart, and never touch them.
const OWN = `calculator${embed}`;
const LINK = `calculator-link${embed}`;

// `source` is the link that the address shows, `undo` the step to take back, `stored` the document
// as this tab last saw it in the store, and `warning` Python's words if the browser may not keep it.
/** @type {{shelf: string, own: boolean, source: any, undo: any, stored: any, hasOwn: boolean, warning: string}} */
export const entries = { shelf: OWN, own: true, source: {}, undo: null, stored: null, hasOwn: false, warning: "" };
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
let unsaved = false;
let storedSource;
const lastRead = {};
const steps = [];

const inTurn = (step) => (turn = turn.then(step, step));
const isFilled = (form) => Boolean(form) && !isBlank(form);
const isForm = (found) => Boolean(found?.fields && Array.isArray(found.rows));
const ofVersion1 = () => orNull(() => JSON.parse(sessionStorage.getItem(`pydwz-${OWN}`) ?? localStorage.getItem(`pydwz-${OWN}`) ?? "null"));

async function read(shelf) {
  const found = (await peek(shelf, ENTRIES)) ?? (shelf === OWN ? ofVersion1() : null);
  lastRead[shelf] = performance.now();
  return isForm(found) ? found : null;
}

function write() {
  unsaved = false;
  // Together with the form, so that Python never finds one without the other.
  for (const { kind, before, after } of steps.splice(0)) jotStep(entries.shelf, ENTRIES, kind, before, after);
  const current = readForm();
  if (!same(current, entries.stored)) {
    Object.assign(entries, { stored: current, undo: null });
    jot(entries.shelf, ENTRIES, current);
  }
  saveSource();
}

// Apart from `save`, which counts as typing and would cancel an undo that is on its way.
export function saveSource() {
  if (!same(entries.source, storedSource)) jot(entries.shelf, SOURCE, (storedSource = entries.source));
}

// What this tab has not seen was written by another, and is never simply overwritten.
export function save() {
  if (!unsaved && performance.now() - lastRead[entries.shelf] < 1000) return write();
  unsaved = true;
  inTurn(async () => {
    if (!unsaved) return;
    const theirs = await read(entries.shelf);
    if (isFilled(theirs) && !same(theirs, entries.stored)) jotStep(entries.shelf, ENTRIES, entries.own ? "tab" : "link", theirs, null);
    write();
  });
}

// `before` is the form that the step of this `kind` has just changed.
export function saveStep(before, kind) {
  steps.push({ kind, before, after: readForm() });
  entries.undo = null;
  save();
}

// Has Python store what was jotted, `undo` a step or `save` a file, and learns which step is the latest.
// Resolves to whether the form has changed.
export async function keep(order = {}) {
  await turn;
  const { shelf, stored } = entries;
  const reply = stored && (await call("pydwz.ui.calculator.shelf:keep", { shelf, lang: root.lang, ...order }).catch(() => null));
  if (reply?.file) saveBlob(...reply.file);
  if (!reply || unsaved || stored !== entries.stored) return false;
  Object.assign(entries, { undo: reply.step, warning: reply.warning });
  if (!isForm(reply.entries)) return entries.own && reread();
  // Jotted again, since the last note stays for as long as the browser refuses to store.
  jot(shelf, ENTRIES, (entries.stored = reply.entries));
  writeForm(reply.entries);
  return true;
}

export const undo = () => entries.undo && keep({ undo: entries.undo.id });

// The mark in the history tells a reload from a link that somebody has sent.
export function settle(own, source) {
  Object.assign(entries, { own, source, shelf: own ? OWN : LINK, undo: null });
  storedSource = null;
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
    const [mine, edited, ...sources] = await Promise.all([read(OWN), mark === "link" && read(LINK), peek(OWN, SOURCE), peek(LINK, SOURCE)]);
    const isMine = !Object.keys(keys).length || same(sources[0] ?? mine?.source, keys) || (first && Boolean(embed));
    const own = mark ? mark === "own" && (Boolean(mine) || isMine) : isMine;
    const found = own ? mine : (same(sources[1] ?? edited?.source, keys) && edited) || null;
    const now = readForm();
    const typed = first && !same(now, early.given) && !isBlank(now);
    settle(own, keys);
    Object.assign(entries, { stored: found, hasOwn: isFilled(mine) });
    delete lastRead[LINK];
    if (!typed) writeForm(found ?? formOfLink(keys));
    else if (found || !same(early.keys, keys)) writeForm(withEarlyTyping(found ?? formOfLink(keys)));
    if (typed) save();
    return typed;
  });

export const backToOwn = () =>
  inTurn(async () => {
    settle(true, {});
    // The link leaves the address at once, so that following it again is a change.
    remember("calculator", {});
    history.replaceState(history.state, "", fragment("calculator"));
    entries.stored = await read(OWN);
    writeForm(entries.stored ?? EMPTY);
  });

export const takeOver = ({ replacing }) =>
  inTurn(async () => {
    const mine = await read(OWN);
    if (isFilled(mine) && !replacing) return;
    settle(true, entries.source);
    if (isFilled(mine)) steps.push({ kind: "replaced", before: mine, after: readForm() });
    entries.stored = mine;
    write();
  });

// Shows what another tab, or the bin, has put into the store. Resolves to whether there was any.
const reread = () =>
  inTurn(async () => {
    const seen = entries.stored;
    const theirs = await read(entries.shelf);
    if (!theirs || unsaved || seen !== entries.stored || same(theirs, seen)) return false;
    entries.stored = theirs;
    writeForm(theirs);
    return true;
  });

// `listener` hears whether the form has changed.
export function followStore(listener) {
  const follow = async () => entries.own && listener(await reread());
  onChange(OWN, follow);
  // The fold has taken something from the bin, or opened or saved a file.
  byId("data").addEventListener("pydwz-link", async () => listener(await reread()));
  addEventListener("storage", ({ key }) => key?.includes(`${OWN} ${ENTRIES}`) && follow());
}

// The last result, for the time until Python has started. Python never opens this shelf.
export const keepResult = (result) => entries.own && entries.stored && jot("calculator-result", OWN, result);
export const lastResult = () => peek("calculator-result", OWN);

addEventListener("pagehide", () => unsaved && write());
