// Whose entries the form shows: the user's own, or a link's. Each is a collection of the store,
// which takes the form as a draft and looks after undo, the bin and other tabs.

import { early, formOfLink, isBlank, readForm, same, writeForm } from "./form.js";
import { currentAddress, fragment, pageKeys, remember, viewKeys, writeLink } from "../link.js";
import { byId, orNull, root } from "../page.js";
import { call } from "../runtime/python.js";
import { drafted, onChange, peek, saveDraft } from "../storage/storage.js";
import { notify } from "../views/device.js";

/** @typedef {import("./form.js").Form} Form */

export const EMPTY = { fields: {}, rows: [] };
const [ENTRIES, SOURCE] = ["entries", "source"];
const embed = pageKeys().embed ? (history.state?.embed ?? location.hash) : "";
// Each embed has entries of its own. Edits to a link lie apart, and never touch them.
const OWN = `calculator${embed}`;
const LINK = `calculator-link${embed}`;

// `source` is the link that the address shows, `stored` the document that the form goes on from, and
// `step` names the change just made, if it can be undone. `adopted` is a link that became the user's
// by typing; `hasEdited` offers the last link edited apart.
export const entries = {
  collection: OWN,
  own: true,
  /** @type {Keys} */
  source: {},
  /** @type {Form | null} */
  stored: null,
  step: "",
  adopted: false,
  hasEdited: false,
};
// Each collection's `form` and `source` as this tab last saw them. With these no tap and no keystroke
// waits for the database, so each is safe at once and lands on the collection that it was meant for.
/** @type {Record<string, {form?: any, source?: any}>} */
const known = { [OWN]: {}, [LINK]: {} };
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
// Counts this tab's writes and switches, each of which outdates a look that is on its way.
let moves = 0;
const announced = new Set();
let follow = async () => {};

/** @type {<T>(step: () => Promise<T>) => Promise<T>} */
const inTurn = (step) => (turn = turn.then(step, step));
/** @param {Form} form */
const isFilled = (form) => Boolean(form) && !isBlank(form);
/** @param {Json} found */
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
  [mine ?? known[OWN].form ?? ofVersion1(), edited].forEach((form, number) => {
    if (isForm(form)) known[[OWN, LINK][number]] = { form, source: sources[number] ?? form.source };
  });
  return true;
}

/**
 * @param {Form} form
 * @param {Parameters<typeof saveDraft>[3]} [origin]
 */
function write(form, origin) {
  moves++;
  known[entries.collection].form = entries.stored = form;
  saveDraft(entries.collection, ENTRIES, form, origin);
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

/**
 * `label` is as for `saveDraft`.
 * @param {string[] | null} [label]
 */
export function save(label) {
  const form = readForm();
  if (isNewcomer()) adopt();
  if (same(form, entries.stored)) return;
  if (label) entries.step = String(moves);
  write(form, { seen: entries.stored, label });
}

/**
 * Has Python open the store, and shows what it has to say of a risk.
 * @param {boolean} isTouched
 */
export async function openStore(isTouched) {
  const { collection, own, stored } = entries;
  const hasNewGames = Boolean(isTouched && own && stored?.rows.some(({ result }) => result));
  if (!stored || announced.has(collection + hasNewGames)) return;
  announced.add(collection + hasNewGames);
  const message = { collection, hasNewGames, lang: root.lang };
  // The page shows a failure.
  const warning = await call("pydwz.ui.calculator.collection:take_drafts", message).catch(() => "");
  if (warning && !announced.has(warning)) notify(warning);
  announced.add(warning);
  // It may have converted what a tab of release 0.1 wrote.
  follow();
}

// The mark in the history tells a reload from a link that somebody has sent.
export const mark = () =>
  history.replaceState({ entries: entries.own ? "own" : "link", embed }, "");

/**
 * @param {string} collection
 * @param {Keys} source
 */
function turnTo(collection, source, stored = known[collection].form ?? null) {
  moves++;
  const hasEdited = isFilled(known[LINK].form) && stored !== known[LINK].form;
  Object.assign(entries, {
    own: collection === OWN,
    collection,
    source,
    stored,
    step: "",
    adopted: false,
    hasEdited,
  });
  mark();
}

/**
 * Typing that came before the stored entries goes on top of them.
 * @param {Form} found
 */
function withEarlyTyping(found) {
  const typed = readForm();
  const texts = Object.entries(typed.fields).filter(
    ([name, text]) => text !== (early.given.fields[name] ?? ""),
  );
  /** @param {"rows" | "earlier"} table */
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

/**
 * Resolves to whether the user has typed before this.
 * @param {Keys} keys
 * @param {boolean} first
 */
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

/**
 * The address changes at once, so that following the link that it had is a change again.
 * @param {string} collection
 * @param {Keys} source
 * @param {"replaceState" | "pushState"} change
 */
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
  save(hasOwn() ? ["Link übernommen", "Link taken over"] : undefined);
  saveSource();
}

/**
 * Shows another tab's entries, and tells whether they were news.
 * @param {Json} theirs
 */
function showTheirs(theirs) {
  if (!entries.own || !isForm(theirs) || same(theirs, entries.stored)) return false;
  writeForm((known[OWN].form = entries.stored = theirs), {});
  return true;
}

// Before `open`, what is shown would pass for early typing.
const reread = () => inTurn(async () => moves && (await look()) && showTheirs(known[OWN].form));

/**
 * `listener` hears of a form that was not typed here.
 * @param {(isChosen: boolean) => void} listener
 */
export function followStore(listener) {
  follow = async () => void ((await reread()) && listener(false));
  onChange(OWN, follow);
  addEventListener("storage", ({ key }) => {
    if (!key?.includes(`${OWN} ${ENTRIES}`)) return;
    // At once: a key pressed while the database answers would go on from the older form.
    if (moves && showTheirs(drafted(OWN, ENTRIES))) listener(false);
    follow();
  });
  // The user has undone a step, or taken entries from the bin or a file.
  byId("data").addEventListener("pydwz-link", (/** @type {CustomEvent} */ { detail }) => {
    if (detail.collection !== entries.collection) return;
    const form = JSON.parse(detail.chosen) ?? EMPTY;
    // Drafted again, since the last note stays for as long as the browser refuses to store.
    write(form);
    writeForm(form);
    entries.step = "";
    if (isNewcomer()) save();
    listener(true);
  });
}

/**
 * The last result, for the time until Python has started. Python never opens this collection.
 * @param {Json} result
 */
export const keepResult = (result) =>
  entries.own && entries.stored && saveDraft("calculator-result", OWN, result);
export const lastResult = () => peek("calculator-result", OWN);
