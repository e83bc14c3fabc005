// Turns what the user does in a view into calls of its actions.
import { announce, notify } from "./device.js";
import { entered, FIELD, noteTyping, refuse, settle, withdraw } from "./morph.js";
import { say } from "../page.js";

/** @typedef {import("./morph.js").Control} Control */
/**
 * What actions need of a view, and of the place where it is shown.
 * @typedef {object} View
 * @property {number} id
 * @property {string[]} accepts
 * @property {(method: string, message?: object, options?: object) => Promise<Json>} send
 */
/** @typedef {{element: HTMLElement, stage: HTMLElement, menu: HTMLElement, drawn?: View}} Place */
/** @typedef {[path: string, content: File | null][]} Files */

const MAX_BYTES = 100e6;
const MAX_FILES = 5000;

/** @param {Error} error */
const shownAlready = (error) => error.report || Promise.reject(error);
/** @param {string} name */
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
/**
 * @param {HTMLFormElement | null} form
 * @returns {Control[]}
 */
const fieldsOf = (form) =>
  form ? [...form.querySelectorAll(FIELD)].filter(({ name, type }) => name && type !== "file") : [];

/**
 * Text for most fields, true or false for a checkbox; checkboxes with values make a list.
 * @param {HTMLFormElement | null} form
 */
function readForm(form) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const field of fieldsOf(form)) {
    const { name, type, value, checked } = field;
    if (type === "checkbox" && field.hasAttribute("value"))
      values[name] = [...(values[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "radio") values[name] = checked ? value : (values[name] ?? "");
    else values[name] = entered(field);
  }
  return values;
}

/**
 * @param {Control} source
 * @param {Control} control
 */
function describe(source, control) {
  const form = control.closest("form");
  const { action, live, opened, paste, ...data } = {
    ...form?.dataset,
    ...source.dataset,
    ...control.dataset,
  };
  const value =
    control.type === "checkbox"
      ? control.checked
      : control.localName === "details"
        ? control.open
        : control.value;
  /** @type {Record<string, unknown>} */
  const given = {
    field: control.getAttribute("name") ?? "",
    value: control === form ? "" : (value ?? ""),
    fields: readForm(form),
  };
  for (const [name, text] of Object.entries(data)) given[snake(name)] = text;
  return { action, given };
}

// Fields that have not changed since their form was sent.
const submitted = new WeakSet();
/**
 * A refusal goes beside the field that it names, or else beside what was used.
 * @param {View} view
 * @param {Control} source
 * @param {Control} control
 * @param {Files} [files]
 */
async function act(view, source, control, files) {
  const form = control.closest("form");
  const sent = (source === form ? fieldsOf(form) : control.matches(FIELD) ? [control] : []).map(
    (field) => [field, entered(field)],
  );
  const message = describe(source, control);
  const isLate = source !== form && submitted.has(control);
  if (source === form) for (const field of fieldsOf(form)) submitted.add(field);
  const refusal = await (files ? sendFiles(view, message, files) : view.send("act", message));
  // A keystroke that had to wait arrives after the form, and must leave its refusal standing.
  if (!refusal && isLate) return;
  [source, ...sent.map(([field]) => field)].forEach(withdraw);
  // A field's own action does not send the form around it, so its text is still a draft.
  if (!refusal && form?.dataset.action && source !== form) return;
  if (!refusal) return sent.forEach(([field, value]) => void settle(field, value));
  const named = fieldsOf(form).find(({ name }) => name === refusal.field);
  const beside = named ?? (source === form ? form : !files && sent[0]?.[0]);
  if (!beside?.isConnected) return notify(refusal.text);
  if (source === form) named?.focus();
  refuse(beside, refusal.text);
  announce(refusal.text);
}

/**
 * @param {View} view
 * @param {{action: string, given: object}} message
 * @param {Files} files
 * @returns {Promise<Json>}
 */
async function sendFiles(view, { action, given }, files) {
  if (files.length > MAX_FILES)
    return {
      text: say(`Das sind mehr als ${MAX_FILES} Dateien.`, `That is more than ${MAX_FILES} files.`),
    };
  let room = 3 * MAX_BYTES;
  /** @param {Files[number]} pair */
  const read = ([, file]) => {
    room -= Math.min(file?.size ?? 0, MAX_BYTES);
    return !file || file.size > MAX_BYTES || room < 0 ? null : file.arrayBuffer().catch(() => null);
  };
  const blobs = await Promise.all(files.map(read));
  return view.send(
    "act",
    { action, given: { ...given, files: files.map(([path]) => path) } },
    { blobs },
  );
}

// While Python is busy with one keystroke, only the newest of the following is kept.
const busy = new WeakMap();
/**
 * @param {View} view
 * @param {Control} source
 * @param {Control} field
 */
async function actLive(view, source, field) {
  if (busy.has(field)) return busy.set(field, true);
  try {
    do {
      busy.set(field, false);
      await act(view, source, field);
    } while (busy.get(field));
  } finally {
    busy.delete(field);
  }
}

// A button or form does nothing while its last action is still under way.
const pending = new Set();
/**
 * @param {View} view
 * @param {Control} source
 * @param {Control} control
 */
function actOnce(view, source, control) {
  const key = JSON.stringify([view.id, describe(source, control)]);
  if (pending.has(key)) return;
  pending.add(key);
  act(view, source, control)
    .catch(shownAlready)
    .finally(() => pending.delete(key));
}

/**
 * @param {View} view
 * @param {Control} field
 * @param {string} type
 */
function onField(view, field, type) {
  const source = field.closest("[data-action]:not(form, details, tr, a)");
  if (field.type === "file") {
    /** @type {Files} */
    const files = [...field.files].map((file) => [file.webkitRelativePath || file.name, file]);
    if (source && type === "change" && files.length)
      act(view, source, field, files).finally(() => (field.value = ""));
    return;
  }
  if (type === "input") {
    submitted.delete(field);
    noteTyping(field);
  }
  if (source && type === ("live" in source.dataset ? "input" : "change"))
    actLive(view, source, field);
}

/**
 * @param {View} view
 * @param {Event} event
 * @param {Control} target
 */
function onClick(view, event, target) {
  const save = target.closest("[data-save-chart]");
  if (save) return import("./pictures.js").then(({ saveChart }) => saveChart(save));
  const source = target.closest(`[data-action], ${FIELD}, label, summary, a[href]`);
  if (!source?.matches(`[data-action]:not(${FIELD}, form, details, fieldset)`)) return;
  event.preventDefault();
  actOnce(view, source, source);
}

/**
 * @param {View} view
 * @param {Event & {submitter?: Element}} event
 * @param {Control} target
 */
function onOther(view, event, target) {
  if (event.type === "change") return onField(view, target, "change");
  if (event.type === "submit") event.preventDefault();
  if (!target.dataset.action) return;
  if (event.type === "submit") actOnce(view, target, event.submitter ?? target);
  else act(view, target, target);
}

/**
 * A dropped folder's files, at any depth. Hidden ones are the system's, not the user's.
 * @param {any} entry
 * @param {Files} files
 * @returns {Promise<unknown>}
 */
async function gather(entry, files) {
  if (entry.isFile)
    return files.push([
      entry.fullPath.slice(1),
      await new Promise((done) => entry.file(done, () => done(null))),
    ]);
  const reader = entry.createReader();
  while (files.length <= MAX_FILES) {
    const batch = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (!batch.length) break;
    for (const each of batch) if (!each.name.startsWith(".")) await gather(each, files);
  }
}

/** @param {DataTransfer} transfer */
async function filesOf({ items }) {
  // The items are gone once the event's handler has returned.
  const found = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Files} */
  const files = [];
  for (const { entry, file } of found) {
    if (entry?.isDirectory) await gather(entry, files).catch(() => files.push([entry.name, null]));
    else if (file) files.push([file.name, file]);
  }
  return files;
}

/** @param {Place} place */
function listenForFiles(place) {
  const { element, stage } = place;
  /** @param {string} action */
  const takes = (action) =>
    place.drawn?.accepts.includes(action) && element.getClientRects().length;
  /** @param {DragEvent} event */
  const hasFiles = (event) => takes("take_files") && event.dataTransfer?.types.includes("Files");
  /** @param {{text: string} | null} refusal */
  const tell = (refusal) => refusal && notify(refusal.text);
  /** @param {DataTransfer} transfer */
  const take = async (transfer) =>
    place.drawn &&
    tell(
      await sendFiles(place.drawn, { action: "take_files", given: {} }, await filesOf(transfer)),
    );
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    stage.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => stage.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    stage.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (event.dataTransfer) take(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    const [target] = event.composedPath();
    if (
      target instanceof Element &&
      target.matches(":is(input:not([type=file]), textarea):not([data-paste])")
    )
      return;
    const clipboard = /** @type {DataTransfer} */ (event.clipboardData);
    const [html, text] = ["text/html", "text/plain"].map((type) => clipboard.getData(type));
    // Spreadsheets put a picture of the cells beside them, so files count only without HTML.
    if (!html && clipboard.files.length && takes("take_files")) take(clipboard);
    else if ((html || text) && takes("take_paste"))
      place.drawn?.send("act", { action: "take_paste", given: { html, text } }).then(tell);
    else return;
    event.preventDefault();
  });
}

/** @param {Place} place */
export function listen(place) {
  listenIn(place.stage, place);
  listenIn(place.menu, place);
  listenForFiles(place);
}

/**
 * @param {HTMLElement} stage
 * @param {Place} place
 */
function listenIn(stage, place) {
  /** @type {(type: string, handle: (view: View, event: any) => unknown, early?: boolean) => void} */
  const on = (type, handle, early) =>
    stage.addEventListener(type, (event) => place.drawn && handle(place.drawn, event), early);
  on("click", (view, event) => onClick(view, event, event.composedPath()[0]));
  on("input", (view, event) => onField(view, event.composedPath()[0], "input"));
  for (const type of ["change", "submit", "toggle", "animationend"])
    on(type, (view, event) => onOther(view, event, event.target), true);
  on("pane-event", (view, { detail }) => onOther(view, detail.event, detail.target));
}
