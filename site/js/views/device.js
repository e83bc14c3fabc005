// What Python may ask of the browser: clipboard, downloads, printing and notices.
import { currentAddress } from "../link.js";
import { element, say } from "../page.js";

// Made early: screen readers miss what is put into a region as it appears.
const [spoken, notice] = ["visually-hidden", "panel-notice"].map((className) =>
  document.body.appendChild(element("div", { className, role: "status" })),
);
let noticeTimer;

export function announce(text) {
  spoken.textContent = text;
}

export function notify(text) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 2500 + 60 * text.length);
}

export function go(fragment) {
  location.hash = fragment;
}

export function print() {
  window.print();
}

export function saveBlob(name, content, type = content.type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function download(name, base64, type) {
  saveBlob(
    name,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    type,
  );
}

// Plain HTTP has no clipboard API, and frames may be denied it. The older command works there.
function copyByCommand(forms) {
  let filled = false;
  const fill = (event) => {
    forms.forEach(([type, content]) => event.clipboardData.setData(type, content));
    event.preventDefault();
    filled = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return filled;
}

async function copyByApi(forms) {
  const blobs = forms.map(([type, content]) => [type, new Blob([content], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  return true;
}

// Resolves to whether the browser allowed it.
export async function toClipboard(text, html = "") {
  const forms = [["text/plain", text], ...(html ? [["text/html", html]] : [])];
  return copyByCommand(forms) || copyByApi(forms).catch(() => false);
}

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

export function copyLink() {
  const url = new URL(currentAddress());
  const keys = url.hash.slice(1).split("&");
  url.hash = keys.filter((key) => !key.startsWith("embed=")).join("&");
  return copy(url.href);
}

export const askToErase = async () => (await import("../storage/erase.js")).askToErase();
