// Whose entries the form shows, and their way to and from the store. Undo and the bin are the
// store's: pydwz/ui/calculator/collection.py is the other end.

import { early, formOfLink, isBlank, readForm, same, writeForm } from "./form.js";
import { saveBlob } from "../views/device.js";
import { currentAddress, fragment, pageKeys, remember, viewKeys, writeLink } from "../link.js";
import { byId, orNull, root } from "../page.js";
import { call } from "../runtime/python.js";
import { saveDraft, saveStep, onChange, peek, spareUnseen } from "../storage/storage.js";

export const EMPTY = { fields: {}, rows: [] };
const [ENTRIES, SOURCE] = ["entries", "source"];
const embed = pageKeys().embed ? (history.state?.embed ?? location.hash) : "";
// Each embed has entries of its own. Edits to a link lie apart, and never touch them.
const OWN = `calculator${embed}`;
const LINK = `calculator-link${embed}`;

// `source` is the link that the address shows, `undo` the step to take back, `stored` the document
// that the form goes on from, and `warning` Python's words if the browser may not keep it.
// `adopted` is a link that became the user's by typing; `hasEdited` offers the last link edited apart.
/** @type {{collection: string, own: boolean, source: any, undo: any, stored: any, adopted: boolean, hasEdited: boolean, warning: string}} */
export const entries = {
  collection: OWN,
  own: true,
  source: {},
  undo: null,
  stored: null,
  adopted: false,
  hasEdited: false,
  warning: "",
};
// Each collection's `form` and `source` as this tab last saw them. With these no tap and no keystroke
// waits for the database, so each is safe at once and lands on the collection that it was meant for.
/** @type {Record<string, {form?: any, source?: any}>} */
const known = { [OWN]: {}, [LINK]: {} };
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
// Counts this tab's writes and switches, each of which outdates a look that is on its way.
let moves = 0;

const inTurn = (step) => (turn = turn.then(step, step));
const isFilled = (form) => Boolean(form) && !isBlank(form);
const isForm = (found) => Boolean(found?.fields && Array.isArray(found.rows));
const ofVersion1 = () =>
  orNull(() =>
    JSON.parse(
      sessionStorage.getItem(`pydwz-${OWN}`) ?? localStorage.getItem(`pydwz-${OWN}`) ?? "null",
    ),
  );
export const hasOwn = () => isFilled(known[OWN].form);
// Whoever has no entries types his own into a link, and expects them back at his next visit.
const isNewcomer = () => !(entries.own || hasOwn() || entries.source.from);

// Resolves to whether `known` is up to date.
async function look() {
  const before = moves;
  const [mine, edited, ...sources] = await Promise.all(
    [ENTRIES, SOURCE].flatMap((key) => [peek(OWN, key), peek(LINK, key)]),
  );
  if (before !== moves) return false;
  [
    [OWN, mine ?? known[OWN].form ?? ofVersion1()],
    [LINK, edited],
  ].forEach(([collection, form], number) => {
    if (isForm(form)) known[collection] = { form, source: sources[number] ?? form.source };
  });
  return true;
}

function write(form) {
  moves++;
  saveDraft(entries.collection, ENTRIES, (known[entries.collection].form = entries.stored = form));
  saveSource();
}

// Apart from `save`, which counts as typing and would cancel an undo that is on its way.
export const saveSource = () =>
  saveDraft(entries.collection, SOURCE, (known[entries.collection].source = entries.source));

// The link leaves the address and is not noted as the source: followed again, it shows as it was sent.
function adopt() {
  if (same(viewKeys(), entries.source)) writeLink("calculator", {});
  currentAddress();
  turnTo(OWN, {});
  entries.adopted = true;
}

// A `step` has the `kind` of a change that can be undone, and the form `before` it.
export function save(step) {
  const form = readForm();
  if (isNewcomer()) adopt();
  if (!step && same(form, entries.stored)) return;
  spareUnseen(entries.collection, ENTRIES, entries.own ? "tab" : "link", entries.stored);
  if (step) saveStep(entries.collection, ENTRIES, step.kind, step.before, form);
  entries.undo = null;
  write(form);
}

// Has Python store what was drafted, `undo` a step or `save` a file, and learns which step is the latest.
// Resolves to whether the form has changed.
export async function keep(order = {}) {
  await turn;
  const { collection, stored } = entries;
  const reply =
    stored &&
    (await call("pydwz.ui.calculator.collection:keep", {
      collection,
      lang: root.lang,
      ...order,
    }).catch(() => null));
  if (reply?.file) saveBlob(...reply.file);
  if (!reply || collection !== entries.collection || stored !== entries.stored) return false;
  Object.assign(entries, { undo: reply.step, warning: reply.warning });
  if (!isForm(reply.entries)) return reread();
  // Jotted again, since the last note stays for as long as the browser refuses to store.
  write(reply.entries);
  writeForm(reply.entries);
  return true;
}

export const undo = () => entries.undo && keep({ undo: entries.undo.id });

// The mark in the history tells a reload from a link that somebody has sent.
export const mark = () =>
  history.replaceState({ entries: entries.own ? "own" : "link", embed }, "");

function turnTo(collection, source, stored = known[collection].form ?? null) {
  moves++;
  const hasEdited = isFilled(known[LINK].form) && stored !== known[LINK].form;
  Object.assign(entries, {
    own: collection === OWN,
    collection,
    source,
    stored,
    undo: null,
    adopted: false,
    hasEdited,
  });
  mark();
}

// Typing that came before the stored entries goes on top of them.
function withEarlyTyping(found) {
  const typed = readForm();
  const texts = Object.entries(typed.fields).filter(
    ([name, text]) => text !== (early.given.fields[name] ?? ""),
  );
  const added = (table) =>
    typed[table].filter((row, number) => !same(row, early.given[table][number]));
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
    const [marked, before] = [history.state?.entries, readForm()];
    await look();
    const now = readForm();
    if (!first && !same(now, before)) save();
    const { [OWN]: mine, [LINK]: edited } = known;
    const isMine =
      !Object.keys(keys).length || same(mine.source, keys) || (first && Boolean(embed));
    if (marked ? marked === "own" && (mine.form || isMine) : isMine) turnTo(OWN, keys);
    else
      turnTo(LINK, keys, (marked === "link" && same(edited.source, keys) && edited.form) || null);
    const found = entries.stored;
    const typed = first && !same(now, early.given) && !isBlank(now);
    if (!typed) writeForm(found ?? formOfLink(keys));
    else if (found || !same(early.keys, keys))
      writeForm(withEarlyTyping(found ?? formOfLink(keys)));
    if (typed) save();
    return typed;
  });

// The address changes at once, so that following the link that it had is a change again.
function show(collection, source, change) {
  remember("calculator", source);
  history[change](null, "", fragment("calculator"));
  turnTo(collection, source);
  writeForm(entries.stored ?? EMPTY);
}

export const backToOwn = () => show(OWN, {}, "replaceState");

export function toEditedLink() {
  const { source = {} } = known[LINK];
  // Going back to the very same address would show nothing else.
  show(LINK, source, same(source, entries.source) ? "replaceState" : "pushState");
}

export function takeOver() {
  turnTo(OWN, entries.source);
  save(hasOwn() && { kind: "replaced", before: entries.stored });
}

// Shows what another tab, or the bin, has put into the store. Resolves to whether there was any.
// All links share one collection, so that what it holds replaces a link only if the user has `chosen` it.
const reread = (chosen = false) =>
  inTurn(async () => {
    // Before `open`, what is shown would pass for early typing.
    if (!moves || !(await look()) || !(entries.own || chosen)) return false;
    const theirs = known[entries.collection].form;
    if (!theirs || same(theirs, entries.stored)) return false;
    writeForm(theirs);
    entries.stored = theirs;
    if (isNewcomer()) save();
    else if (!entries.own) saveSource();
    return true;
  });

// `listener` hears whether the form has changed.
export function followStore(listener) {
  const follow = async (chosen = false) => listener(await reread(chosen));
  onChange(OWN, follow);
  // The fold has taken something from the bin, or opened or saved a file.
  byId("data").addEventListener("pydwz-link", ({ detail }) =>
    follow(detail.chosen === entries.collection),
  );
  addEventListener("storage", ({ key }) => key?.includes(`${OWN} ${ENTRIES}`) && follow());
}

// The last result, for the time until Python has started. Python never opens this collection.
export const keepResult = (result) =>
  entries.own && entries.stored && saveDraft("calculator-result", OWN, result);
export const lastResult = () => peek("calculator-result", OWN);
