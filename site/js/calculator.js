// Carries the form's text to Python and its answer back, and keeps the text over a reload.

import { expandRow, fieldOf, keepSpareRow, list, readRow, removeRow, writeRows } from "./calculator-rows.js";
import { fragment, pageKeys, viewKeys, writeLink } from "./link.js";
import { call, isBusy, loadViews } from "./python.js";

const byId = (id) => document.getElementById(id);
const view = byId("calculator");
const fields = Object.fromEntries([...view.querySelectorAll("[name]")].map((field) => [field.name, field]));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const say = (de, en) => (document.documentElement.lang === "en" ? en : de);
// Each embed keeps a draft of its own.
const DRAFT = `pydwz-calculator${pageKeys().embed ? location.hash : ""}`;
const drawn = {};
let rehearsals = 0;
let opened, touched, source, link, cleared, answering, stale, quiet, outlookShown;

function textOf(field) {
  if (field.type === "checkbox") return field.checked ? "1" : "";
  return field.validity.badInput ? "…" : field.value;
}

const readForm = () => ({
  fields: Object.fromEntries(Object.values(fields).map((field) => [field.name, textOf(field)])),
  rows: [...list.children].slice(0, -1).map(readRow),
});

function writeForm(form) {
  fields.end.type = "date";
  for (const [name, field] of Object.entries(fields)) {
    const text = form.fields[name] ?? "";
    if (field.type === "checkbox") field.checked = !["", "0"].includes(text);
    else field.value = text;
    if (field.type === "date" && field.value !== text) Object.assign(field, { type: "text", value: text });
  }
  writeRows(form.rows);
  byId("with-elo").open = Boolean(fields.elo.value);
}

function formOfLink(keys) {
  const column = keys.elo && !keys.dwz && !keys.first ? "elo" : "dwz";
  return { fields: keys, rows: keys.games ? [{ [column]: keys.games }] : [] };
}

// `source` is the link that the address showed, so that a reload is told from a new link.
function draft(form) {
  try {
    // This tab's own draft comes before the latest of any tab.
    const stores = [sessionStorage, localStorage];
    if (!form) return JSON.parse(stores.map((store) => store.getItem(DRAFT)).find(Boolean));
    stores.forEach((store) => store.setItem(DRAFT, JSON.stringify({ version: 1, source, ...form })));
  } catch {
    return null;
  }
}

export function openCalculator(keys) {
  const linked = Object.keys(keys).length > 0;
  if (!opened) {
    keepSpareRow();
    const [typed, kept] = [readForm(), draft()];
    const resumed = kept?.fields && kept.rows && (!linked || same(kept.source, keys));
    const form = resumed ? kept : formOfLink(keys);
    const early = Object.entries(typed.fields).filter(([, text]) => text);
    if (resumed || linked) {
      writeForm({ fields: { ...form.fields, ...Object.fromEntries(early) }, rows: [...form.rows, ...typed.rows] });
    }
  } else if (linked && !same(keys, source) && !same(keys, link)) {
    writeForm(formOfLink(keys));
    touched = false;
  }
  opened = true;
  source = keys;
  refresh();
}

function edited() {
  byId("undo").hidden = true;
  byId("copied").textContent = "";
  touched = true;
  draft(readForm());
  refresh();
}

// One question at a time: whatever is typed meanwhile is asked next, in one go.
function refresh() {
  fields.dwz.disabled = fields.index.disabled = fields.first.checked;
  byId("carried").hidden = !fields.first.checked && !fields.carried.value;
  const form = readForm();
  const withElo = byId("with-elo").open || Boolean(fields.elo.value) || form.rows.some((row) => row.elo);
  list.classList.toggle("with-elo", withElo);
  if ((stale = Boolean(answering))) return;
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const unfolded = [...view.querySelectorAll("details[open] > [id]")].map(({ id }) => id);
  const request = { ...form, today, lang: document.documentElement.lang, unfolded };
  const rows = [...list.children];
  answering = call("pydwz.ui.calculator.page:answer", request)
    .then(
      (reply) => draw(reply, request, rows),
      () => paint({ headline: "", figures: "", "next-game": "", steps: "" }),
    )
    .finally(() => {
      answering = null;
      if (stale) refresh();
      else rehearse();
    });
}

// In small steps and only at rest, so that it never holds up more than one keystroke's worth.
function rehearse() {
  if (rehearsals >= 80 || isBusy() || view.hidden) return;
  call("pydwz.ui.calculator.page:rehearse", rehearsals++).then(rehearse, () => (rehearsals = Infinity));
}

function paint(regions) {
  for (const [id, html] of Object.entries(regions)) {
    if (drawn[id] !== html) byId(id).innerHTML = drawn[id] = html;
  }
}

function draw(reply, request, rows) {
  paint(reply.html);
  rows.forEach((row, number) => {
    const remark = row.querySelector(".remark");
    const text = reply.notes[number] ?? "";
    if (remark.textContent !== text) remark.textContent = text;
  });
  link = reply.link;
  if (stale || tidy(reply, request, rows)) return;
  const placed = reply.mistakes.map((mistake) => ({
    ...mistake,
    input: mistake.row === null ? (fields[mistake.field] ?? fieldOf(rows.at(-1), "dwz")) : fieldOf(rows[mistake.row], mistake.field),
  }));
  // Half a number is no mistake yet: the field being typed in is marked only after a pause.
  mark(placed.filter(({ input }) => input !== document.activeElement || input.ariaInvalid));
  clearTimeout(quiet);
  quiet = setTimeout(() => {
    mark(placed);
    if (byId("announcement").textContent !== reply.announcement) byId("announcement").textContent = reply.announcement;
  }, 700);
  if (link && touched) {
    const keys = { ...link, ...(source.from && { from: source.from }) };
    writeLink("calculator", keys, () => {
      source = viewKeys();
      draft(readForm());
    });
  }
  showOutlook();
}

// Puts in Python's spelling of what was typed, except under the cursor.
function tidy(reply, request, rows) {
  for (const [number, spelled] of Object.entries(reply.tidy_rows)) {
    if (!rows[number].querySelector("textarea:focus")) expandRow(rows[number], spelled);
  }
  for (const [name, text] of Object.entries(fields.dwz.matches(":focus") ? {} : reply.tidy_fields)) {
    fields[name].value = text;
    if (fields[name].matches(":focus")) fields[name].select();
  }
  return (stale = !same(readForm(), { fields: request.fields, rows: request.rows }));
}

function mark(mistakes) {
  const marked = [...view.querySelectorAll("[aria-invalid]")];
  const words = mistakes.map(({ text }) => text);
  if (same(words, drawn.mistakes) && mistakes.every(({ input }) => marked.includes(input))) return;
  drawn.mistakes = words;
  view.querySelectorAll("p.error").forEach((error) => error.remove());
  for (const input of marked) ["aria-invalid", "aria-describedby"].forEach((name) => input.removeAttribute(name));
  mistakes.forEach(({ input, text, offer }, number) => {
    const error = Object.assign(document.createElement("p"), { className: "error", id: `error-${number}`, textContent: text });
    if (offer) {
      const button = error.appendChild(document.createElement("button"));
      button.textContent = say(`${offer} übernehmen`, `Use ${offer}`);
      button.onclick = () => fill(input, offer);
    }
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-describedby", error.id);
    input.closest(".fields, li").append(error);
    input.closest("details")?.setAttribute("open", "");
  });
}

function fill(input, text) {
  if (input === fields.dwz) [fields.index.value, fields.first.checked] = ["", false];
  input.value = text;
  edited();
}

async function showOutlook() {
  const state = { lang: document.documentElement.lang, params: link };
  byId("outlook").hidden = !link;
  if (!byId("ahead").open || !link || same(state, outlookShown)) return;
  outlookShown = state;
  const { show } = await loadViews();
  show(byId("outlook"), "pydwz.ui.outlook.view:create", state).catch(() => (outlookShown = null));
}

async function currentLink() {
  while (answering) await answering;
  if (!link) byId("copied").textContent = byId("headline").querySelector(".note")?.textContent ?? "";
  return link;
}

function replaceForm(form) {
  writeForm(form);
  source = {};
  history.replaceState(null, "", fragment("calculator", {}));
  writeLink("calculator", {});
  edited();
}

function undoably(change) {
  cleared = readForm();
  change();
  byId("undo").hidden = false;
}

const actions = {
  async copy() {
    if (!(await currentLink())) return;
    const page = document.documentElement.lang === "en" ? { lang: "en" } : {};
    const address = new URL(fragment("calculator", link, page), location).href;
    try {
      await navigator.clipboard.writeText(address);
      byId("copied").textContent = say("Link kopiert.", "Link copied.");
    } catch {
      byId("copied").textContent = address;
      getSelection().selectAllChildren(byId("copied"));
    }
  },
  async "to-season"() {
    if (await currentLink()) location.hash = fragment("season", { add: 1, ...link, ...(source.from && { from: source.from }) });
  },
  clear() {
    if (readForm().rows.length || Object.values(readForm().fields).some(Boolean)) undoably(() => replaceForm({ fields: {}, rows: [] }));
  },
  undo() {
    replaceForm(cleared);
    byId("clear").focus();
  },
};

addEventListener("pydwz-erased", () => {
  writeForm({ fields: {}, rows: [] });
  writeLink("calculator", (source = {}));
  touched = false;
});

const ours = ({ target }) => !byId("outlook").contains(target);
view.addEventListener("input", (event) => ours(event) && edited());
view.addEventListener("focusout", (event) => ours(event) && refresh());
view.addEventListener("toggle", (event) => ours(event) && refresh(), true);
view.addEventListener("click", ({ target }) => {
  const { focus, ownDwz } = target.dataset;
  if (focus) fields[focus].closest("details")?.setAttribute("open", "");
  if (focus) fields[focus].focus();
  if (ownDwz) fill(fields.dwz, ownDwz);
  if (target.matches("#games .remove")) undoably(() => removeRow(target.closest("li")));
  actions[target.id]?.();
});
view.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const indexGiven = target === fields.dwz && /\d\s*[-–]/.test(target.value);
  const order = [fields.dwz, ...(indexGiven ? [] : [fields.index]), fields.born];
  if (key !== "Enter" || !order.includes(target)) return;
  event.preventDefault();
  (order[order.indexOf(target) + 1] ?? fieldOf(list.firstElementChild, "dwz")).focus();
});
