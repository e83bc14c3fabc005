// Which language a page is in.
import { readLink } from "./link.js";

const root = document.documentElement;

export function storedLanguage(chosen) {
  try {
    if (chosen) localStorage.setItem("pydwz-lang", chosen);
    return localStorage.getItem("pydwz-lang");
  } catch {
    return null;
  }
}

// An element holds the other language in data-en…, so switching is a swap.
export function translate(lang) {
  if (lang === root.lang) return;
  root.lang = lang;
  for (const name of ["", "aria-label", "placeholder", "lang"]) {
    const other = name ? `data-en-${name}` : "data-en";
    for (const element of document.querySelectorAll(`[${other}]`)) {
      const words = element.getAttribute(other);
      element.setAttribute(other, name ? element.getAttribute(name) : element.textContent);
      if (name) element.setAttribute(name, words);
      else element.textContent = words;
    }
  }
}

export const chosenLanguage = () => ((readLink().lang ?? storedLanguage()) === "en" ? "en" : "de");
