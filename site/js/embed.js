// Inside a club's page: Python waits for the first use, and the frame reports its height.
import { currentView, fragment } from "./link.js";

const root = document.documentElement;
const home = currentView();

document.getElementById("wake").prepend(`${document.querySelector("nav [aria-current]").textContent}: `);

export const firstUse = new Promise((resolve) => {
  for (const type of ["click", "keydown", "input", "dragenter"]) {
    addEventListener(type, resolve, { once: true, capture: true });
  }
}).then(() => (root.dataset.embed = ""));

// Whoever follows a link to another view needs a way back.
addEventListener("hashchange", () => root.toggleAttribute("data-roaming", currentView() !== home));

for (const link of document.querySelectorAll("#help, #licences")) link.target = "_blank";

// Another site's frame has storage of its own, so the entries travel in the link.
for (const type of ["pointerdown", "focus", "click"]) {
  const full = document.getElementById("full");
  full.addEventListener(type, () => (full.hash = fragment(currentView(), undefined, { lang: root.lang })));
}

function reportHeight() {
  parent.postMessage({ pydwz: "height", height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
}

new ResizeObserver(reportHeight).observe(document.body);
addEventListener("message", ({ source, data }) => source === parent && data === "pydwz-height?" && reportHeight());
