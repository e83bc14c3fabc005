// The pages beside the calculator: their language, and the way back.
import { onLanguageButton, root, translate } from "./page.js";

function show() {
  translate();
  for (const link of document.querySelectorAll("a.button")) {
    const keys = new URLSearchParams(link.hash.slice(1));
    keys.set("lang", root.lang);
    link.hash = String(keys);
  }
}

onLanguageButton((lang) => location.replace(`#lang=${lang}`));
addEventListener("hashchange", show);
show();
