// Inside a club's page: Python waits for the first use, and the frame reports its height.
import { linkOfForm } from "../calculator/form.js";
import { currentView, fragment, viewKeys } from "../link.js";
import { byId, root } from "../page.js";

const home = currentView();
byId("way-back").hash = "from" in viewKeys() ? fragment("season", {}) : location.hash;
let above = 0;

byId("wake").prepend(`${document.querySelector("#views [aria-current]").textContent.trim()}: `);

export const firstUse = new Promise((resolve) => {
  for (const type of ["click", "keydown", "input", "dragenter"]) {
    addEventListener(type, resolve, { once: true, capture: true });
  }
}).then(() => Object.assign(root.dataset, { embed: "", used: "" }));

// Whoever follows a link to another view needs a way back.
const markRoaming = () =>
  root.toggleAttribute("data-roaming", currentView() !== home || "from" in viewKeys());
markRoaming();
addEventListener("hashchange", () => {
  markRoaming();
  if (above) root.scrollIntoView();
});

for (const link of document.querySelectorAll("#help, #licences")) link.target = "_blank";

// Another site's frame has storage of its own, so the entries travel in the link.
for (const type of ["pointerdown", "focus", "click"]) {
  const full = byId("full");
  const keys = () => (currentView() === "calculator" ? linkOfForm() : undefined);
  full.addEventListener(
    type,
    () => (full.hash = fragment(currentView(), keys(), { lang: root.lang })),
  );
}

function reportHeight() {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (height) parent.postMessage({ pydwz: "height", height }, "*");
  else setTimeout(reportHeight, 200);
}

// Off the screen, Chromium calls no ResizeObserver, and may lay the frame out late.
reportHeight();
new ResizeObserver(reportHeight).observe(document.body);
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data === "pydwz-height?") reportHeight();
  // A fitted frame does not scroll, so what should stay in view must know how much is off the screen.
  if (data?.pydwz !== "hidden") return;
  above = Number(data.above);
  root.style.setProperty("--above", `${above}px`);
  root.style.setProperty("--below", `${Number(data.below)}px`);
});
