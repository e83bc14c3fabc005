// Carries the form's text to Python and its answer back.

import { drawResult, markMistakes, paint, showFolds } from "./answer.js";
import * as kept from "./entries.js";
import {
  arrange,
  early,
  fields,
  filled,
  formOfLink,
  isBlank,
  outlookKeys,
  outlookOf,
  readForm,
  same,
  view,
  writeForm,
} from "./form.js";
import { lists } from "./rows.js";
import { toClipboard } from "../views/device.js";
import { fragment, keysOf, viewKeys, writeLink } from "../link.js";
import { byId, root, say } from "../page.js";
import { call, isBusy } from "../runtime/python.js";

const { entries } = kept;
const RESULT = ["headline", "assumptions", "figures", "next-game"];
const buttons = [];
let rehearsals = 0;
let opening,
  opened,
  touched,
  reply,
  answering,
  stale,
  remembered,
  beforeInput,
  beforePaste,
  rest,
  undoing;

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// All that a result depends on. The page's stamp changes with any part of the program.
const premises = (form) =>
  JSON.stringify([
    form,
    form.fields.end || today(),
    root.lang,
    document.querySelector('[name="pydwz-page"]').content,
  ]);

export async function openCalculator(keys) {
  const first = !opening;
  if (!first) await opening;
  byId("copied").textContent = "";
  if (!first && same(keys, entries.source)) {
    kept.mark();
    entries.adopted = false;
    return refreshAndKeep();
  }
  const last = first && kept.lastResult();
  opened = false;
  opening = kept.open(keys, first);
  touched =
    (await opening) ||
    (entries.own && Object.keys(keys).length > 0 && !root.matches("[data-embed]"));
  opened = true;
  // From here on a button acts by itself.
  const pressed = first && early.pressed;
  const result = await last;
  if (result?.premises === premises(readForm())) {
    remembered = result.premises;
    drawResult(result);
  }
  refreshAndKeep();
  if (pressed) pressed.click();
}

function edited(here = true) {
  byId("copied").textContent = "";
  touched = here;
  refresh();
}

function typed() {
  kept.save();
  keepAfter(400);
  edited();
}

function keepAfter(pause) {
  clearTimeout(rest);
  rest = setTimeout(
    () => kept.keep().then((changed) => (changed ? refresh() : drawFrame(readForm()))),
    pause,
  );
}

function refreshAndKeep() {
  refresh();
  keepAfter(0);
}

function saveStep(before, kind) {
  kept.save({ kind, before });
  if (kind !== "spelled") beforePaste = null;
  keepAfter(0);
}

function cursor() {
  const focused = /** @type {any} */ (document.activeElement);
  const row = focused.closest(".games > li");
  if (!row) return { field: focused.name };
  const table = row.parentNode === lists.rows ? "rows" : "earlier";
  return {
    table,
    row: [...row.parentNode.children].indexOf(row),
    typing: focused.matches("[data-field]"),
  };
}

function drawFrame(form) {
  arrange();
  const isPaste = Boolean(entries.undo?.isPaste && form.pasted);
  view.toggleAttribute("data-paste-undoable", isPaste);
  byId("undo").hidden = !entries.undo || isPaste;
  // An adopted link keeps the notice's room, or the field would jump away under the finger.
  const isQuiet =
    root.matches("[data-embed]") && (entries.adopted || !kept.hasOwn()) && !entries.hasEdited;
  byId("linked").hidden = (entries.own && !entries.adopted) || isQuiet;
  byId("linked").toggleAttribute("data-adopted", entries.adopted);
  for (const button of view.querySelectorAll('[data-do="edited-link"]')) {
    Object.assign(button, {
      hidden: !entries.hasEdited,
      disabled: !entries.own && Boolean(entries.stored),
    });
  }
  byId("linked").toggleAttribute("data-from-person", Boolean(entries.source.from));
  byId("fleeting").hidden = !(
    entries.own &&
    entries.warning &&
    (form.rows.length || form.earlier.length)
  );
  paint({ warning: entries.warning });
  byId("example").hidden = !isBlank(form);
}

// One question at a time: whatever is typed meanwhile is asked next, in one go.
function refresh() {
  if (!opened) return;
  const form = readForm();
  drawFrame(form);
  if (remembered && remembered !== premises(form)) forgetResult();
  stale = Boolean(answering);
  if (stale) return;
  const unfolded = [...view.querySelectorAll("details[open] > [id]")].map(({ id }) => id);
  const request = {
    ...form,
    today: today(),
    lang: root.lang,
    unfolded,
    cursor: cursor(),
    button: buttons[0],
  };
  const asked = premises(form);
  answering = call("pydwz.ui.calculator.view:reply", request)
    .then((answer) => draw(answer, form, request.button, asked), fail)
    .finally(() => {
      answering = null;
      if (stale || buttons.length) refresh();
      else rehearse();
    });
}

function forgetResult() {
  remembered = reply = null;
  drawResult({ html: Object.fromEntries([...RESULT, "steps"].map((id) => [id, ""])), notes: {} });
}

function fail() {
  buttons.length = 0;
  if (!remembered) forgetResult();
  showFolds(
    null,
    say("Der Rechner ließ sich nicht starten.", "The calculator could not be started."),
  );
}

// In small steps and only at rest, so that it never holds up more than one keystroke's worth.
function rehearse() {
  if (rehearsals >= 80 || isBusy() || view.hidden) return;
  call("pydwz.ui.calculator.view:rehearse", rehearsals++).then(
    rehearse,
    () => (rehearsals = Infinity),
  );
}

function draw(answer, form, button, asked) {
  if (!opened || (stale && (answer.form || button))) return;
  if (button) buttons.shift();
  if (answer.form) {
    const report = answer.form.pasted && (beforePaste || !same(answer.form.pasted, form.pasted));
    writeForm(answer.form, answer.cursor);
    if (answer.replaced) saveStep(form, "changed");
    else if (report && beforePaste) saveStep(beforePaste, "paste");
    else if (touched || button) saveStep(form, "spelled");
    drawFrame(answer.form);
    if (report) requestAnimationFrame(() => byId("pasted").scrollIntoView({ block: "nearest" }));
  }
  if (!answer.mistakes.length && !stale) beforePaste = null;
  if (answer.gamesMissing && !reply?.gamesMissing) byId("carried").open = true;
  [reply, remembered] = [answer, null];
  drawResult(answer);
  if (stale) return;
  markMistakes(answer);
  const html = Object.fromEntries(RESULT.map((id) => [id, answer.html[id]]));
  const result = {
    premises: answer.form ? premises(readForm()) : asked,
    html,
    notes: answer.notes,
  };
  if (answer.link && !document.hidden) setTimeout(() => kept.keepResult(result));
  if (touched && !answer.mistakes.length)
    writeAddress(answer.link ? withColours(withOrigin(answer.link)) : {});
  showFolds(answer.link, answer.link ? "" : answer.announcement, today());
}

// Of the outlook, only the colours are facts of the event and belong in its link.
const withColours = (keys) => ({
  ...keys,
  ...filled({ "outlook-colours": outlookKeys()["outlook-colours"] }),
});

// The season's link names its event, which gets the result back.
const withOrigin = (keys) => ({ ...keys, ...filled({ from: entries.source.from }) });

function writeAddress(keys) {
  const { collection } = entries;
  writeLink("calculator", keys, () => {
    if (collection !== entries.collection || same(entries.source, viewKeys())) return;
    entries.source = viewKeys();
    if (entries.stored) kept.saveSource();
  });
}

async function currentReply() {
  while (answering) await answering;
  if (!reply?.link) byId("copied").innerHTML = reply?.announcement ?? "";
  return reply?.link && reply;
}

function undoably(kind, change) {
  const before = readForm();
  change();
  saveStep(before, kind);
  edited();
}

async function switched(change, focus) {
  await change;
  touched = true;
  refreshAndKeep();
  focus?.focus({ preventScroll: true });
}

const actions = {
  async copy() {
    if (!(await currentReply())) return;
    const address = new URL(
      fragment("calculator", withColours(reply.shared), root.lang === "en" ? { lang: "en" } : {}),
      location.href,
    ).href;
    const copied = await toClipboard(address);
    byId("copied").textContent = copied ? say("Link kopiert.", "Link copied.") : address;
    if (!copied) getSelection()?.selectAllChildren(byId("copied"));
  },
  async "to-season"() {
    if (await currentReply())
      location.hash = fragment("season", { add: 1, ...withOrigin(reply.link) });
  },
  save: () => kept.keep({ save: true }).then(refresh),
  example({ value }) {
    if (!isBlank(readForm())) return;
    writeForm(formOfLink(keysOf(value)));
    typed();
  },
  clear() {
    if (!isBlank(readForm())) undoably("cleared", () => writeForm(kept.EMPTY));
    // Nothing of the link is left to speak of.
    entries.adopted = false;
    drawFrame(readForm());
  },
  remove(button) {
    const row = button.closest("li");
    row.nextElementSibling.querySelector(".results").focus({ preventScroll: true });
    undoably("removed", () => row.remove());
  },
  undo: () => (undoing = switched(Promise.resolve(undoing).then(kept.undo), byId("clear"))),
  own: () => switched(kept.backToOwn()),
  "take-over": () => switched(kept.takeOver()),
  "edited-link": () => switched(kept.toEditedLink(), fields.dwz).then(() => view.scrollIntoView()),
};

function onClick(event) {
  const button = event.target.closest("button");
  const { focus, action, do: order } = button?.dataset ?? {};
  if (focus) {
    const place = fields[focus] ?? byId(focus);
    place.closest("details")?.setAttribute("open", "");
    (fields[focus] ?? place.querySelector("textarea, button")).focus();
  }
  if (order) actions[order](button);
  if (!action) return;
  buttons.push({ ...button.dataset });
  edited();
}

const ours = ({ target }) => opened && !target.closest("#outlook, #data");
view.addEventListener("click", (event) => ours(event) && onClick(event));
view.addEventListener("beforeinput", ({ inputType, data }) => {
  beforeInput = (inputType === "insertFromPaste" || data?.includes("\n")) && readForm();
});
view.addEventListener("input", (event) => {
  [beforePaste, beforeInput] = [beforeInput, null];
  if (ours(event)) typed();
});
view.addEventListener("focusout", (event) => ours(event) && setTimeout(refresh));
view.addEventListener("toggle", (event) => ours(event) && refresh(), true);
byId("outlook").addEventListener("pydwz-link", ({ detail }) => {
  if (fields.outlook.value === outlookOf(detail)) return;
  fields.outlook.value = outlookOf(detail);
  typed();
});
// The date may have changed meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// The other tab may be in the middle of a word, so what this one spells out is not stored. Nor may
// the address go on naming games that are gone.
kept.followStore((changed) => {
  if (changed && entries.own) writeLink("calculator", {});
  if (changed) edited(false);
  keepAfter(400);
});
