// Brings elements in line with new markup, and keeps what the user has typed, opened and focused.
import { Idiomorph } from "./idiomorph.js";

/** @typedef {any} Control A field or a form, of whose kinds the checker knows too little. */

export const FIELD = "input, select, textarea";
// For each field that the user has changed: whose it was, and the refusal that it met.
const drafts = new WeakMap();
let refusals = 0;

/** @param {Control} field */
const isSwitch = (field) => field.type === "checkbox" || field.type === "radio";
/** @param {Control} field */
export const entered = (field) => (isSwitch(field) ? field.checked : field.value);

/**
 * @param {Control} field
 * @param {string | boolean} value
 */
function enter(field, value) {
  if (field.type !== "file" && entered(field) !== value)
    field[isSwitch(field) ? "checked" : "value"] = value;
}

/** @param {Control} field */
function declared(field) {
  if (field.localName !== "select")
    return isSwitch(field) ? field.defaultChecked : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

/**
 * What was typed for one person must not stay in the field when it becomes another's.
 * @param {Control} field
 */
const ownerOf = (field) =>
  JSON.stringify([
    field.getAttribute("name"),
    { ...field.closest("form")?.dataset, ...field.dataset },
  ]);

/** @param {Control} field */
export function noteTyping(field) {
  drafts.set(field, { ...drafts.get(field), owner: ownerOf(field) });
}

/** @param {Control} element */
function showRefusal(element) {
  const { note } = drafts.get(element);
  if (element.localName === "form") return element.append(note);
  element.setAttribute("aria-invalid", "true");
  element.setAttribute("aria-describedby", note.id);
  (element.closest("label") ?? element).after(note);
}

/** @param {Element | null} element */
export function unfoldTo(element) {
  for (let inner = element; inner?.parentElement; inner = inner.parentElement) {
    if (inner.parentElement instanceof HTMLDetailsElement && inner.localName !== "summary")
      inner.parentElement.open = true;
  }
}

/**
 * Puts a message beside a field, or at the end of a form, until it is next accepted.
 * @param {Control} element
 * @param {string} text
 */
export function refuse(element, text) {
  withdraw(element);
  const note = Object.assign(document.createElement("small"), {
    id: `refusal-${++refusals}`,
    className: "error refusal",
    textContent: text,
  });
  const described = element.getAttribute("aria-describedby");
  drafts.set(element, { owner: ownerOf(element), note, described });
  showRefusal(element);
  unfoldTo(note);
  note.scrollIntoView({ block: "nearest" });
}

/** @param {Control} element */
export function withdraw(element) {
  const { note, described, owner } = drafts.get(element) ?? {};
  if (!note) return;
  note.remove();
  element.removeAttribute("aria-invalid");
  if (described) element.setAttribute("aria-describedby", described);
  else element.removeAttribute("aria-describedby");
  drafts.set(element, { owner });
}

/**
 * Python has accepted `sent`. Unless the user has typed on, the field follows its markup again.
 * @param {Control} field
 * @param {string | boolean} sent
 */
export function settle(field, sent) {
  const isTyping = "live" in field.dataset && field.matches(":focus");
  if (entered(field) !== sent || isTyping) return;
  drafts.delete(field);
  enter(field, declared(field));
}

/**
 * @param {Control} field
 * @param {Control} fresh
 */
function keepsDraft(field, fresh) {
  const draft = drafts.get(field);
  if (draft?.owner !== ownerOf(fresh)) return false;
  if (field.localName === "form" || declared(field) === declared(fresh)) return true;
  return Boolean(draft.note || (field.dataset.action && field.matches(":focus")));
}

/**
 * @param {Element} old
 * @param {Element} next
 */
function copyAttributes(old, next) {
  for (const name of old.getAttributeNames())
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** @param {string} markup */
export const parse = (markup) =>
  Object.assign(document.createElement("div"), { innerHTML: markup });

/**
 * @param {any} container
 * @param {Element} fresh
 */
export function morph(container, fresh) {
  for (const details of fresh.querySelectorAll("details[open]")) details.dataset.opened = "";
  const root = container.getRootNode();
  const focused = root.activeElement;
  const drafted = [...container.querySelectorAll(`${FIELD}, form`)].filter((each) =>
    drafts.has(each),
  );
  const chosen = new Map();
  for (const each of drafted) drafts.get(each).note?.remove();
  // Chromium 156 crashes when it moves a field after the field's list, so the lists sit this out.
  const lists = [...fresh.querySelectorAll("datalist")];
  for (const list of [...container.querySelectorAll("datalist"), ...lists]) list.remove();

  /**
   * @param {Node} old
   * @param {any} next
   */
  function beforeNodeMorphed(old, next) {
    if (!(old instanceof Element)) return true;
    if (drafts.has(old) && !keepsDraft(old, next)) drafts.delete(old);
    if (drafts.has(old) && old.localName === "select") chosen.set(old, entered(old));
    const isTyped = drafts.has(old) && old.matches("input, textarea");
    if (isTyped || old.firstElementChild?.matches(`[data-part="${next.dataset.slot}"]`)) {
      copyAttributes(old, next);
      if (old instanceof HTMLTextAreaElement) old.defaultValue = next.defaultValue;
      return false;
    }
    if (old instanceof HTMLDialogElement) next.open = old.open;
    // A <details> stays as the user left it, unless the markup itself changes its mind.
    if (old instanceof HTMLDetailsElement && old.dataset.opened === next.dataset.opened)
      next.open = old.open;
    return !old.isEqualNode(next) || drafted.some((each) => old.contains(each));
  }
  // The notices move into an open sheet.
  /** @param {Node} old */
  const beforeNodeRemoved = (old) => !(old instanceof Element && old.matches("#notices, #spoken"));
  Idiomorph.morph(container, [...fresh.childNodes], {
    morphStyle: "innerHTML",
    restoreFocus: false,
    callbacks: { beforeNodeMorphed, beforeNodeRemoved },
  });

  container.append(...lists);
  // Where there is no `moveBefore`, a sheet that was moved is no longer in front.
  for (const sheet of container.querySelectorAll("dialog[open]:not(:modal)")) {
    sheet.open = false;
    if (sheet.isConnected) sheet.showModal();
  }
  for (const [field, value] of chosen) enter(field, value);
  for (const each of drafted) if (each.isConnected && drafts.get(each)?.note) showRefusal(each);
  if (focused && root.activeElement !== focused) {
    const heir = focused.isConnected ? focused : root.getElementById(focused.id);
    // With no heir, the keyboard at least stays where it was in the page.
    if (!heir) container.tabIndex = -1;
    (heir ?? container).focus({ preventScroll: true });
  }
}

/**
 * Like querySelector, but also looks into Bokeh's shadow roots.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {any}
 */
export function findDeep(root, selector) {
  const found = root.querySelector(selector);
  if (found) return found;
  for (const host of root.querySelectorAll('[class*="bk-"]')) {
    const inner = host.shadowRoot && findDeep(host.shadowRoot, selector);
    if (inner) return inner;
  }
  return null;
}
