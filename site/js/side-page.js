// The pages beside the calculator: their language, and the way back.
import { chosenLanguage, storedLanguage, translate } from "./language.js";

const root = document.documentElement;

export const say = (de, en) => (root.lang === "en" ? en : de);

function show() {
  translate(chosenLanguage());
  document.getElementById("back").hash = `lang=${root.lang}`;
}

document.getElementById("language").addEventListener("click", () => {
  const lang = say("en", "de");
  storedLanguage(lang);
  location.replace(`#lang=${lang}`);
});
addEventListener("hashchange", show);
show();
