// Carries the form's text to Python and its answer back.

import { clearResult, drawResult, markMistakes, paint, painted, styled } from "./answer.js";
import * as kept from "./entries.js";
import { showData, showFolds } from "./folds.js";
import {
  arrange,
  early,
  fields,
  filled,
  formOfLink,
  isBlank,
  later,
  readForm,
  same,
  signed,
  view,
  writeForm,
} from "./form.js";
import { changed, fieldOf, lists, writeRow } from "./rows.js";
import { fragment, keysOf, viewKeys, writeLink } from "../link.js";
import { byId, root, say } from "../page.js";
import { call, isBusy } from "../runtime/python.js";
import { closeSheets, copy, notify, share } from "../views/device.js";

/** @typedef {Required<import("./form.js").Form>} Form */

const { entries } = kept;
const EXAMPLE =
  "dwz=1600-20&born=1980&games=1750g,1620r,ov,1480g,1800v,1555g,1690&names=Adler;;;Celik";
/** @type {DOMStringMap[]} */
const buttons = [];
let rehearsals = 0;
let [opened, touched, stale, isPasting] = [false, false, false, false];
let framedIn = "";
/** @type {Promise<boolean> | undefined} */
let opening;
/** @type {Promise<unknown> | null} */
let answering = null;
/** @type {Json} */
let reply;
/** @type {string | null} */
let remembered = null;

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * All that a result depends on. The page's stamp changes with any part of the program.
 * @param {Form} form
 */
const premises = (form) =>
  JSON.stringify([
    form,
    form.fields.end || today(),
    root.lang,
    document.querySelector('[name="pydwz-page"]').content,
  ]);

/** @param {Keys} keys */
export async function openCalculator(keys) {
  const first = !opening;
  if (!first) await opening;
  if (!first && same(keys, entries.source)) {
    kept.mark();
    entries.adopted = false;
    return refresh();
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
  const [result] = await Promise.all([last, styled]);
  if (!reply && result?.premises === premises(readForm())) {
    remembered = result.premises;
    drawResult(result);
  }
  refresh();
  if (pressed) pressed.click();
}

function edited(here = true) {
  touched = here;
  refresh();
}

/** @param {string[]} [label] With one, the change can be undone. */
function typed(label) {
  kept.save(label);
  if (label) showData(true);
  edited();
}

function cursor() {
  const focused = /** @type {any} */ (document.activeElement);
  const row = focused.closest(".games > li");
  if (!row) return { field: focused.name };
  return {
    table: row.parentNode === lists.rows ? "rows" : "earlier",
    row: [...row.parentNode.children].indexOf(row),
    typing: focused.matches("[data-field]"),
  };
}

function linkNotice() {
  /** @type {(order: string, de: string, en: string) => string} */
  const button = (order, de, en) =>
    `<button type="button" data-do="${order}">${say(de, en)}</button>`;
  const { from } = entries.source;
  const words = from
    ? say("Aus „Personen“ geöffnet.", "Opened from People.")
    : say("Ein geteilter Link. Deine Eingaben bleiben.", "Somebody's link. Your entries stay.");
  const adopted = say("Das sind jetzt deine eigenen Eingaben.", "These are your own entries now.");
  return [
    `<p>${words}</p>`,
    button("own", "Zu meinen Eingaben", "Back to mine"),
    from
      ? button("to-season", "Dort speichern", "Save them there")
      : button("take-over", "Als meine speichern", "Make it mine"),
    button("edited-link", "Zuletzt geänderten Link öffnen", "Open the link you last edited"),
    `<p class="adopted" role="status">${adopted}</p>`,
  ].join("");
}

function drawFrame() {
  const isQuiet =
    root.matches("[data-embed]") && (entries.adopted || !kept.hasOwn()) && !entries.hasEdited;
  if (!entries.own || entries.adopted) paint({ linked: linkNotice() });
  byId("linked").hidden = (entries.own && !entries.adopted) || isQuiet;
  byId("linked").toggleAttribute("data-adopted", entries.adopted);
  for (const button of document.querySelectorAll('[data-do="edited-link"]')) {
    button.hidden = !entries.hasEdited;
    button.disabled = !entries.own && Boolean(entries.stored);
  }
  showData(!view.hidden && byId("menu").open);
}

// One question at a time: whatever is typed meanwhile is asked next, in one go.
function refresh() {
  if (!opened) return;
  const form = readForm();
  drawFrame();
  if (remembered && remembered !== premises(form)) forgetResult();
  stale = Boolean(answering);
  if (stale) return;
  const { lang } = root;
  const unfolded = [...view.querySelectorAll("[open] > [id]")].map(({ id }) => id);
  if (framedIn !== lang) unfolded.push("frame");
  const situation = { today: today(), lang, unfolded, cursor: cursor(), origin: withOrigin({}) };
  const request = { ...form, ...situation, button: buttons[0] };
  const asked = premises(form);
  answering = Promise.all([call("pydwz.ui.calculator.view:reply", request), styled])
    .then(([answer]) => draw(answer, request, asked), fail)
    .finally(() => {
      answering = null;
      if (stale || buttons.length) return refresh();
      showGoal();
      kept.openStore(touched);
      rehearse();
    });
}

async function showGoal() {
  const asked = reply;
  if (!asked?.hasPending) return paint({ "goal-dwz": "", "goal-elo": "" });
  const keys = { ...asked.link, ...filled(later, /^outlook-/) };
  const request = { keys, lang: root.lang, today: today() };
  // The page shows a failure.
  const lines = await call("pydwz.ui.calculator.goal:answer", request).catch(() => ({}));
  if (asked === reply) paint(lines);
}

function forgetResult() {
  remembered = reply = null;
  clearResult();
}

function fail() {
  buttons.length = 0;
  if (reply) forgetResult();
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

/**
 * @param {Json} answer
 * @param {Form & {lang: string, button?: DOMStringMap}} request
 * @param {string} asked The request's premises.
 */
function draw(answer, { button, lang, pasted }, asked) {
  if (!opened || (stale && (answer.form || button))) return;
  if (button) buttons.shift();
  if (answer.form) {
    writeForm(answer.form, answer.cursor);
    if (answer.replaced) kept.save(["Zahlen ersetzt", "Ratings replaced"]);
    else if (touched || button) kept.save(null);
    showData(answer.replaced);
    if (answer.form.pasted && !same(answer.form.pasted, pasted))
      requestAnimationFrame(() => byId("pasted").scrollIntoView({ block: "nearest" }));
  }
  if (answer.gamesMissing && !reply?.gamesMissing && fields.first.checked) offerCarried();
  [reply, remembered] = [answer, null];
  drawResult(answer);
  if (answer.html.sheets) framedIn = lang;
  if (answer.form || answer.html.sheets) drawFrame();
  if (stale) return;
  markMistakes(answer);
  const result = {
    premises: answer.form ? premises(readForm()) : asked,
    html: painted(),
    notes: answer.notes,
  };
  if (answer.link && !document.hidden) setTimeout(() => kept.keepResult(result));
  if (touched && !answer.mistakes.length)
    writeAddress(answer.link ? withColours(withOrigin(answer.link)) : {});
  showFolds(answer.link, answer.link ? "" : answer.announcement, today());
}

function offerCarried() {
  byId("carried").hidden = false;
  arrange();
}

/**
 * Of the outlook, only the colours are facts of the event and belong in its link.
 * @param {Keys} keys
 */
const withColours = (keys) => ({ ...keys, ...filled(later, /^outlook-colours$/) });

/**
 * The season's link names its event, which gets the result back, and what is stored there.
 * @param {Keys} keys
 */
const withOrigin = (keys) => ({ ...keys, ...filled(entries.source, /^(from|since)$/) });

/** @param {Keys} keys */
function writeAddress(keys) {
  const { collection } = entries;
  writeLink("calculator", keys, () => {
    if (collection !== entries.collection || same(entries.source, viewKeys())) return;
    entries.source = viewKeys();
    if (entries.stored) kept.saveSource();
  });
}

// Waits for the answer to what was typed. If that is no result, the user hears why.
async function hasResult() {
  while (answering) await answering;
  if (reply && !reply.link) notify(byId("headline").textContent.trim());
  return Boolean(reply?.link);
}

function sharedLink() {
  const keys = withColours(reply.shared);
  if (reply.figure) keys.result = signed(keys, reply.figure);
  const page = root.lang === "en" ? { lang: "en" } : undefined;
  return new URL(fragment("calculator", keys, { ...page }), location.href).href;
}

/**
 * @param {string[]} label
 * @param {() => void} change
 */
function undoably(label, change) {
  // What a link shows is not stored until it is changed.
  kept.save();
  change();
  typed(label);
}

/** @type {Record<string, (button: any) => unknown>} */
const actions = {
  copy: async () => (await hasResult()) && copy(sharedLink()),
  async share() {
    if (!(await hasResult())) return;
    const request = { form: readForm(), lang: root.lang, today: today(), link: sharedLink() };
    // The page shows a failure.
    const offer = await call("pydwz.ui.result_card.view:offer", request).catch(() => null);
    if (offer) share(offer);
  },
  async "to-season"() {
    if (await hasResult())
      location.hash = fragment("season", { add: "1", ...withOrigin(reply.link) });
  },
  async "to-future"() {
    if (await hasResult()) location.hash = fragment("future", reply.future);
  },
  example() {
    if (!isBlank(readForm())) return;
    writeForm(formOfLink(keysOf(EXAMPLE)));
    typed();
  },
  add({ value }) {
    const row = lists.rows.lastElementChild;
    writeRow(row, { dwz: value });
    changed(row);
    row.querySelector(".results").focus();
  },
  carry() {
    offerCarried();
    fieldOf(lists.earlier, "dwz").focus();
  },
  unfold: (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")),
  clear() {
    if (!isBlank(readForm())) undoably(["Geleert", "Cleared"], () => writeForm(kept.EMPTY));
    // Nothing of the link is left to speak of.
    entries.adopted = false;
    drawFrame();
  },
  remove(button) {
    const row = button.closest("li");
    row.nextElementSibling.querySelector(".results").focus({ preventScroll: true });
    undoably(["Partie gelöscht", "Game removed"], () => row.remove());
  },
  own() {
    kept.backToOwn();
    edited();
  },
  "take-over"() {
    kept.takeOver();
    showData(Boolean(entries.step));
    edited();
  },
  "edited-link"() {
    kept.toEditedLink();
    edited();
    view.scrollIntoView();
  },
};

/** @param {string} name Of a field, or the id of a part. */
function lead(name) {
  const place = view.querySelector(`[name="${name}"]`) ?? byId(name);
  closeSheets();
  place.closest("[hidden]")?.removeAttribute("hidden");
  arrange();
  (place.querySelector("textarea, button") ?? place).focus();
}

/** @param {Event} event */
const ours = ({ target }) => opened && !target?.closest?.("#outlook, #data");

/** @param {Event} event */
function onClick(event) {
  const button = ours(event) && event.target?.closest?.("button");
  const { focus, action, do: order } = button?.dataset ?? {};
  if (focus) lead(focus);
  if (order) actions[order](button);
  if (!action) return;
  buttons.push({ ...button.dataset });
  edited();
}

for (const part of [view, byId("calculator-menu")]) part.addEventListener("click", onClick);
view.addEventListener("beforeinput", (event) => {
  const { inputType, data, target } = event;
  const isList = inputType === "insertFromPaste" || data?.includes("\n");
  isPasting = Boolean(opened && isList && target?.matches?.(".games textarea"));
  if (isPasting) kept.save();
});
view.addEventListener("input", (event) => {
  if (ours(event)) typed(isPasting ? ["Eingefügt", "Pasted"] : undefined);
  isPasting = false;
});
view.addEventListener("focusout", (event) => ours(event) && setTimeout(refresh));
for (const type of ["toggle", "pydwz-opened"])
  view.addEventListener(type, (event) => ours(event) && refresh(), true);
byId("menu").addEventListener("pydwz-opened", () => opened && drawFrame());
byId("outlook").addEventListener("pydwz-link", (/** @type {CustomEvent} */ { detail }) => {
  for (const name of ["outlook-scale", "outlook-colours"]) later[name] = detail[name];
  typed();
});
// Out of sight, the own fields can fold without moving under a finger. The date may change meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return refresh();
  byId("own").classList.add("known");
  arrange();
});
// The other tab may be in the middle of a word, so what this one spells out is not stored. Nor may
// the address go on naming games that are gone.
kept.followStore((isChosen) => {
  if (!isChosen) writeLink("calculator", {});
  edited(isChosen);
});
