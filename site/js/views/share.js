// Hands something to the device's share sheet, or else offers download and clipboard.
import { readLink } from "../link.js";
import { byId, element, linkStyles, say } from "../page.js";
import { closeSheets, openSheet } from "../sheets.js";
import { copy, notify, post, saveBlob } from "./output.js";
import { asPng, painted } from "./raster.js";

/**
 * A picture (`svg`) or a file (`content`, `type`) has a `name`. A `link` is also part of `text`.
 * @typedef {{title: string, text?: string, link?: string, name?: string, svg?: string,
 *   content?: string, type?: string}} Offer
 * @typedef {Offer & {file?: File, canvas?: HTMLCanvasElement}} Prepared
 */

const HINT_SECONDS = 8;
let isSharing = false;

/**
 * Resolves once the device's sheet has closed, or ours has opened.
 * @param {Offer} offer
 */
export async function share(offer) {
  if (isSharing) return;
  isSharing = true;
  try {
    const prepared = await prepare(offer);
    const { file, canvas } = prepared;
    // A file has nothing to preview, and one other way out.
    if (file && !canvas && !canShare(whole(prepared))) saveBlob(file.name, file);
    else if (!(await handOver(whole(prepared)))) await showSheet(prepared);
    else if (file) offerMore(prepared, file);
  } finally {
    isSharing = false;
  }
}

/**
 * @param {Offer} offer
 * @returns {Promise<Prepared>}
 */
async function prepare(offer) {
  const { svg, content, name = "", type } = offer;
  if (content !== undefined) return { ...offer, file: new File([content], name, { type }) };
  if (!svg) return offer;
  const accent = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(readLink().accent ?? "")?.[1];
  const canvas = await painted(accent ? svg.replace(/--club:#\w+/, `--club:#${accent}`) : svg);
  return { ...offer, canvas, file: new File([await asPng(canvas)], name, { type: "image/png" }) };
}

/**
 * @param {Prepared} offer
 * @returns {ShareData}
 */
const whole = ({ text, file }) => ({ ...(text && { text }), ...(file && { files: [file] }) });

/** @param {ShareData} data */
const canShare = (data) => Boolean(navigator.share) && (navigator.canShare?.(data) ?? !data.files);

/**
 * False if the browser cannot or will not: the tap is too long ago, or a frame forbids it.
 * @param {ShareData} data
 */
async function handOver(data) {
  if (!canShare(data)) return false;
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);

/**
 * Some messengers drop the text beside a picture, and some share sheets cannot save a file.
 * @param {Prepared} offer
 * @param {File} file
 */
function offerMore(offer, file) {
  const label = offer.canvas
    ? say("Lieber als Text?", "Rather as text?")
    : say("Datei speichern", "Save the file");
  const hint = button(label, () => (offer.canvas ? showSheet(offer) : saveBlob(file.name, file)));
  post(hint);
  // It must not lie in wait over whatever the user turns to.
  for (const type of ["click", "hashchange"])
    addEventListener(type, () => hint.remove(), { once: true });
  setTimeout(() => hint.matches(":focus-visible") || hint.remove(), 1000 * HINT_SECONDS);
}

/** @param {Prepared} offer */
async function showSheet(offer) {
  await linkStyles("css/share.css");
  const title = element("h2", { id: "share-title" }, say("Teilen", "Share"));
  const close = button("", closeSheets, "tool");
  close.ariaLabel = say("Schließen", "Close");
  close.innerHTML = '<svg class="icon" aria-hidden="true"><use href="#icon-x"/></svg>';
  const sheet = element(
    "dialog",
    { id: "share", className: "sheet" },
    element("div", { className: "bar" }, title, close),
    preview(offer),
    element("div", { className: "share-ways" }, ...ways(offer)),
  );
  sheet.setAttribute("aria-labelledby", title.id);
  byId("share")?.remove();
  document.body.append(sheet);
  await openSheet("share");
}

/** @param {Prepared} offer */
function preview({ title, text, canvas, file }) {
  const box = element("div", { className: "share-preview", tabIndex: 0, role: "group" });
  box.ariaLabel = say("Vorschau", "Preview");
  box.classList.toggle("brief", !canvas);
  if (canvas) box.append(Object.assign(canvas, { role: "img", ariaLabel: title }));
  else if (file) box.append(element("p", {}, `${file.name} · ${Math.ceil(file.size / 1000)} kB`));
  if (text) box.append(element("p", {}, text));
  return box;
}

/**
 * A tap here is a fresh one, so a browser that found the first too old now shares.
 * @param {Prepared} offer
 */
function ways(offer) {
  const { text, link, file, canvas } = offer;
  /** @param {ShareData} data */
  const send = (data) => async () => (await handOver(data)) || notify(refused());
  /** @type {[unknown, string, () => unknown][]} */
  const all = [
    [canShare(whole(offer)), say("Teilen", "Share"), send(whole(offer))],
    [canvas && canShare({ text }), say("Text teilen", "Share text"), send({ text })],
    [link, say("Link kopieren", "Copy the link"), () => copy(link ?? "")],
    [
      file,
      canvas ? say("Bild speichern", "Save picture") : say("Datei speichern", "Save the file"),
      () => file && saveBlob(file.name, file),
    ],
    [
      canvas && "ClipboardItem" in window,
      say("Bild kopieren", "Copy picture"),
      () => copyFile(file),
    ],
    [canvas, say("Text kopieren", "Copy text"), () => copy(text ?? "")],
  ];
  return all
    .filter(([isPossible]) => isPossible)
    .map(([, label, act], place) => button(label, act, place ? "" : "primary"));
}

const refused = () =>
  say("Das erlaubt der Browser hier nicht.", "The browser does not allow that here.");

/** @param {File} [file] */
async function copyFile(file) {
  try {
    if (file) await navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]);
    notify(say("Kopiert", "Copied"));
  } catch {
    notify(refused());
  }
}
