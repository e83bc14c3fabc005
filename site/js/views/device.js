// What Python may ask of the browser: sharing, clipboard, downloads, printing and notices.
import { currentAddress } from "../link.js";
import { say } from "../page.js";
import { copy, notify, saveBlob } from "./output.js";

export { closeSheets, openSheet } from "../sheets.js";
export * from "./output.js";

// Python hears through this element that its sheet has closed.
addEventListener(
  "close",
  ({ target }) => target instanceof Element && target.querySelector("[data-on-close]")?.click(),
  true,
);

// A browser shares only shortly after a tap, so this loads while Python draws the picture.
addEventListener("click", ({ target }) => {
  if (target?.closest?.("[data-action^=share_]")) import("./share.js").catch(() => {});
});

/**
 * Further orders do not wait until the user has left the device's sheet.
 * @param {import("./share.js").Offer} offer
 */
export function share(offer) {
  import("./share.js").then(
    ({ share }) => share(offer),
    () => notify(say("Ein Programmteil ließ sich nicht laden.", "A part could not be loaded.")),
  );
}

/** @param {string} fragment */
export function go(fragment) {
  // Back must not lead to keys that the view has just dropped.
  currentAddress();
  location.hash = fragment;
}

export function print() {
  window.print();
}

/**
 * @param {string} name
 * @param {string} base64
 * @param {string} type
 */
export function download(name, base64, type) {
  saveBlob(
    name,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    type,
  );
}

export function copyLink() {
  const url = new URL(currentAddress());
  const keys = url.hash.slice(1).split("&");
  url.hash = keys.filter((key) => !key.startsWith("embed=")).join("&");
  return copy(url.href);
}
