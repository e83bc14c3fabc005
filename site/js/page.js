// What the modules of every page share: its elements and its language.
import { readLink } from "./link.js";

export const root = document.documentElement;
/** @param {string} id */
export const byId = (id) => document.getElementById(id);
/** @type {<T>(de: T, en: T) => T} */
export const say = (de, en) => (root.lang === "en" ? en : de);
/** @param {() => void} listener */
export const onLanguage = (listener) =>
  new MutationObserver(listener).observe(root, { attributeFilter: ["lang"] });
/** @type {Record<string, Promise<unknown>>} */
const linked = {};

/** @type {(tag: string, properties?: object, ...children: (Node | string)[]) => any} */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Adds a stylesheet, once.
 * @param {string} path Written out, as in "css/x.css": the build looks for it.
 */
export const linkStyles = (path) =>
  (linked[path] ??= new Promise((done) => {
    const href = import.meta.resolve?.(`../${path}`) ?? path;
    document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  }));

// A waiting embed does without these styles and icons.
export function addComponents() {
  import("./icons.js").catch(() => {});
  return linkStyles("css/components.css");
}

// Null if `use` throws, as it does at any touch of what the browser forbids.
/** @type {<T>(use: () => T) => T | null} */
export function orNull(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * `choose` puts the other language into the address.
 * @param {(lang: string) => void} choose
 */
export const onLanguageButton = (choose) =>
  byId("language").addEventListener("click", () => {
    const lang = say("en", "de");
    orNull(() => localStorage.setItem("pydwz-lang", lang));
    choose(lang);
  });

// An element holds the other language in data-en…, so switching is a swap.
export function translate() {
  const lang =
    (readLink().lang ?? orNull(() => localStorage.getItem("pydwz-lang"))) === "en" ? "en" : "de";
  if (lang === root.lang) return;
  root.lang = lang;
  for (const name of ["", "aria-label", "placeholder", "lang"]) {
    const other = name ? `data-en-${name}` : "data-en";
    for (const each of document.querySelectorAll(`[${other}]`)) {
      const words = each.getAttribute(other);
      each.setAttribute(other, name ? each.getAttribute(name) : each.textContent);
      if (name) each.setAttribute(name, words);
      else each.textContent = words;
    }
  }
}
