// Notices, downloads and the clipboard.
import { element, say } from "../page.js";

// Made early: screen readers miss what is put into a region as it appears.
const spoken = element("div", { id: "spoken", className: "visually-hidden", role: "status" });
const notices = element("div", { id: "notices", role: "status" });
document.body.append(spoken, notices);

// All else is inert, and dimmed, while a sheet is open.
/** @param {HTMLElement} region */
function inFront(region) {
  const front = document.querySelector(".sheet[open]") ?? document.body;
  if (region.parentNode !== front) front.append(region);
  return region;
}
addEventListener("close", () => [spoken, notices].forEach(inFront), true);

/** @param {string} text */
export function announce(text) {
  inFront(spoken).textContent = text;
}

/** @param {HTMLElement} notice */
export function post(notice) {
  const others = [...notices.children].filter((each) => each.textContent !== notice.textContent);
  inFront(notices).replaceChildren(...others.slice(-1), notice);
}

/** @param {string} text */
export function notify(text) {
  const notice = element("div", {}, text);
  post(notice);
  setTimeout(() => notice.remove(), 2500 + 60 * text.length);
}

/** @param {any[]} file A name, a text or a Blob, and for a text its media type. */
export function saveBlob(...file) {
  const [name, content, type = content.type] = file;
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Plain HTTP has no clipboard API, and frames may be denied it. The older command works there.
 * @param {string[][]} forms
 */
function copyByCommand(forms) {
  let filled = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    for (const [type, content] of forms) event.clipboardData?.setData(type, content);
    event.preventDefault();
    filled = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return filled;
}

/** @param {string[][]} forms */
async function copyByApi(forms) {
  const blobs = forms.map(([type, content]) => [type, new Blob([content], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  return true;
}

/**
 * Resolves to whether the browser allowed it.
 * @param {string} text
 */
export async function toClipboard(text, html = "") {
  const forms = [["text/plain", text], ...(html ? [["text/html", html]] : [])];
  return copyByCommand(forms) || copyByApi(forms).catch(() => false);
}

/** @param {string} text */
export async function copy(text, html = "") {
  const copied = await toClipboard(text, html);
  notify(
    copied
      ? say("Kopiert", "Copied")
      : say(
          "Der Browser erlaubt das Kopieren hier nicht.",
          "The browser does not allow copying here.",
        ),
  );
}
