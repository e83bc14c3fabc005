// embed.html: turns the choices into a snippet and shows it at work.

const byId = (id) => document.getElementById(id);
const form = byId("choices");
const NAMES = { "": "DWZ-Rechner", tournament: "Turnierauswertung", season: "Saison", simulator: "DWZ-Simulator" };
let timer;

const linkKeys = () => Object.fromEntries(new URLSearchParams(form.link.value.trim().split("#")[1]));

function frame() {
  const { link, fit, view, dwz, end, games, accent, ...look } = Object.fromEntries(new FormData(form));
  const typed = Object.entries(view ? {} : { dwz, end, games }).filter(([, value]) => value);
  const linked = (linkKeys().view ?? "") === view ? linkKeys() : {};
  const keys = { view, ...linked, ...Object.fromEntries(typed), embed: "1", ...look, accent: accent.slice(1) };
  const fragment = new URLSearchParams(Object.entries(keys).filter(([, value]) => value).map(([key, value]) => [key, String(value)]));
  const element = document.createElement("iframe");
  element.src = `${new URL("index.html", location.href)}#${fragment}`;
  element.title = NAMES[view];
  element.setAttribute("allow", "clipboard-write");
  element.setAttribute("style", "width:100%;height:900px;border:0");
  return element;
}

function update() {
  const script = `\n<script src="${new URL("fit.js", location.href)}" async></script>`;
  byId("code").value = frame().outerHTML + (form.fit.checked ? script : "");
  byId("calculator-values").hidden = Boolean(form.view.value);
  byId("copied").textContent = "";
  clearTimeout(timer);
  timer = setTimeout(() => byId("preview").replaceChildren(frame()), 250);
}

form.addEventListener("input", ({ target }) => {
  if (target === form.link && target.value.includes("#")) {
    form.view.value = Object.hasOwn(NAMES, linkKeys().view) ? linkKeys().view : "";
  }
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());

// Unlike the clipboard API, this also works over plain HTTP.
byId("copy").addEventListener("click", ({ target }) => {
  byId("code").select();
  const copied = document.execCommand("copy");
  byId("copied").textContent = copied ? "Kopiert." : "Bitte kopiere den markierten Code.";
  if (copied) target.focus();
});

// The zip does not contain itself, so a site that was unpacked from it has none to offer.
byId("archive").closest("details").addEventListener("toggle", async () => {
  const { ok, url } = await fetch("pydwz-site.zip", { method: "HEAD" }).catch(() => Response.error());
  if (ok) byId("archive").href = url;
}, { once: true });

byId("local").hidden = !["localhost", "127.0.0.1"].includes(location.hostname);
update();
