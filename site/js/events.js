// Reports what the user does in a view to its Python: actions, dropped files and pastes.
import { noteReported, noteTyping } from "./morph.js";

const FIELD = "input, select, textarea";
const MAX_BYTES = 100e6;

async function sendFiles(view, message, files) {
  const read = (file) => (file.size > MAX_BYTES ? null : file.arrayBuffer().catch(() => null));
  const blobs = await Promise.all(files.map(read));
  return view.send("act", { ...message, files: files.map((file) => file.name) }, blobs);
}

function describe(source, control) {
  const { action, ...data } = { ...source.dataset, ...control.dataset };
  const form = control.closest("form");
  const entries = form ? [...new FormData(form)].filter(([, value]) => typeof value === "string") : [];
  return {
    action,
    data,
    name: control.getAttribute("name") ?? "",
    value: typeof control.value === "string" ? control.value : "",
    checked: Boolean(control.checked ?? control.open),
    fields: Object.fromEntries(entries),
  };
}

// While Python is busy with one keystroke, only the newest of the following is kept.
const busy = new WeakMap();
async function sendLive(view, source, field) {
  if (busy.has(field)) return busy.set(field, true);
  try {
    do {
      busy.set(field, false);
      noteReported(field);
      await view.send("act", describe(source, field));
    } while (busy.get(field));
  } finally {
    busy.delete(field);
  }
}

function onField(view, field, type) {
  noteTyping(field);
  const source = field.closest("[data-action]:not(form, details, tr, a)");
  if (field.type === "file") {
    if (type !== "change") return;
    const files = [...field.files];
    const message = source ? describe(source, field) : { action: ":files" };
    if (files.length) sendFiles(view, message, files).finally(() => (field.value = ""));
  } else if (source && type === ("live" in source.dataset ? "input" : "change")) {
    sendLive(view, source, field);
  }
}

function onClick(view, event, target) {
  const save = target.closest("[data-save-chart]");
  if (save) return import("./pictures.js").then(({ saveChart }) => saveChart(save));
  const source = target.closest(`[data-action], ${FIELD}, label, summary, a[href]`);
  if (!source?.matches(`[data-action]:not(${FIELD}, form, details, fieldset)`)) return;
  event.preventDefault();
  view.send("act", describe(source, source));
}

function listenForFiles(place) {
  const { element, stage } = place;
  const takes = (kind) => place.drawn?.accepts[kind] && element.getClientRects().length;
  const hasFiles = (event) => takes("files") && event.dataTransfer.types.includes("Files");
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
    sendFiles(place.drawn, { action: ":files" }, [...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    const target = event.composedPath()[0];
    if (target.matches?.(":is(input:not([type=file]), textarea):not([data-paste])")) return;
    const clipboard = event.clipboardData;
    const [html, text] = ["text/html", "text/plain"].map((type) => clipboard.getData(type));
    // Spreadsheets put a picture of the cells beside them, so files count only without HTML.
    if (!html && clipboard.files.length && takes("files")) {
      sendFiles(place.drawn, { action: ":files" }, [...clipboard.files]);
    } else if ((html || text) && takes("paste")) {
      place.drawn.send("act", { action: ":paste", html, text });
    } else return;
    event.preventDefault();
  });
}

export function listen(place) {
  const { stage } = place;
  stage.addEventListener("click", (event) => onClick(place.drawn, event, event.composedPath()[0]));
  stage.addEventListener("input", (event) => onField(place.drawn, event.composedPath()[0], "input"));
  stage.addEventListener("pane-event", ({ detail: { event, target } }) => {
    if (event.type === "change") return onField(place.drawn, target, "change");
    if (event.type === "submit") event.preventDefault();
    if (!target.dataset.action) return;
    if (event.type === "submit") target.querySelectorAll(FIELD).forEach(noteReported);
    place.drawn.send("act", describe(target, event.submitter ?? target));
  });
  listenForFiles(place);
}
