// embed.html: turns the choices into a snippet and shows it at work.
import "./archives.js";
import "../side-page.js";
import { toClipboard } from "../views/device.js";
import { keysOf } from "../link.js";
import { byId, element, root, say } from "../page.js";

const form = byId("choices");
/** @type {Record<string, Keys>} */
const NAMES = {
  de: {
    "": "DWZ-Rechner",
    tournament: "Turnierauswertung",
    season: "Personen",
    simulator: "DWZ-Simulator",
  },
  en: {
    "": "DWZ calculator",
    tournament: "Tournament evaluation",
    season: "People",
    simulator: "DWZ simulator",
  },
};
const SHORTCODE_KEYS = ["view", "lang", "theme", "accent"];
/** @type {number | undefined} */
let timer;

const linkKeys = () => keysOf(form.link.value.trim().split("#")[1]);

function chosenKeys() {
  const { link, fit, view, dwz, end, games, accent, ...look } = Object.fromEntries(
    new FormData(form),
  );
  const typed = Object.entries(view ? {} : { dwz, end, games }).filter(([, value]) => value);
  const linked = (linkKeys().view ?? "") === view ? linkKeys() : {};
  const keys = {
    view,
    ...linked,
    ...Object.fromEntries(typed),
    embed: "1",
    ...look,
    accent: accent.slice(1),
  };
  return Object.entries(keys)
    .filter(([, value]) => value)
    .map((pair) => pair.map(String));
}

const title = () => NAMES[form.elements.lang.value][form.view.value];

// What users typed goes in encoded, as a quote or bracket would end the shortcode.
function shortcode() {
  const keys = chosenKeys().filter(([key]) => key !== "embed");
  const link = String(new URLSearchParams(keys.filter(([key]) => !SHORTCODE_KEYS.includes(key))));
  const named = [
    ...keys.filter(([key]) => SHORTCODE_KEYS.includes(key)),
    ["title", title()],
    ["link", link],
  ];
  return `[pydwz ${named
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}="${value}"`)
    .join(" ")}]`;
}

function frame() {
  const made = element("iframe", {
    src: `${new URL("index.html", location.href)}#${new URLSearchParams(chosenKeys())}`,
    title: title(),
  });
  made.setAttribute("data-pydwz", "");
  made.setAttribute("allow", "clipboard-write; web-share");
  made.setAttribute("style", "width:100%;height:900px;border:0");
  return made;
}

function update() {
  const script = `\n<script src="${new URL("fit.js", location.href)}" async></script>`;
  byId("code").value = frame().outerHTML + (form.fit.checked ? script : "");
  byId("shortcode").value = shortcode();
  byId("calculator-values").hidden = Boolean(form.view.value);
  byId("copied").textContent = "";
  clearTimeout(timer);
  timer = setTimeout(() => byId("preview").replaceChildren(frame()), 250);
}

form.addEventListener("input", (/** @type {Event} */ { target }) => {
  if (target === form.link && form.link.value.includes("#")) {
    form.view.value = Object.hasOwn(NAMES.de, linkKeys().view) ? linkKeys().view : "";
  }
  update();
});
form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const code = byId(button.dataset.copy);
    const copied = await toClipboard(code.value);
    byId("copied").textContent = copied
      ? say("Kopiert.", "Copied.")
      : say("Bitte kopiere den markierten Code.", "Please copy the selected code.");
    if (!copied) code.select();
  });
}

form.elements.lang.value = root.lang;
byId("local").hidden = !["localhost", "127.0.0.1"].includes(location.hostname);
update();
