// The pages beside the calculator: their language, and the way back.
import { chosenLanguage, storedLanguage, translate } from "./language.js";

const root = document.documentElement;

export const say = (de, en) => (root.lang === "en" ? en : de);

function show() {
  translate(chosenLanguage());
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a.button"))) {
    const keys = new URLSearchParams(link.hash.slice(1));
    keys.set("lang", root.lang);
    link.hash = String(keys);
  }
}

document.getElementById("language").addEventListener("click", () => {
  const lang = say("en", "de");
  storedLanguage(lang);
  location.replace(`#lang=${lang}`);
});
addEventListener("hashchange", show);
show();
